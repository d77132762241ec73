//! Makes sound of the speaker's edges, for a file or for the host's own speakers.

#[cfg(feature = "sound")]
mod device;
mod kernel;
#[cfg(feature = "sound")]
mod live;
#[cfg(feature = "sound")]
mod queue;
mod synth;
mod wav;

#[cfg(feature = "sound")]
pub(crate) use self::live::Loudspeaker;
pub(crate) use self::wav::Wav;

/// A build without sound has nothing to play on, and nothing to say about it.
#[cfg(not(feature = "sound"))]
pub(crate) struct Loudspeaker;

#[cfg(not(feature = "sound"))]
impl Loudspeaker {
    pub fn open() -> Self {
        Self
    }

    pub fn play(&mut self, _: &mut super::session::Session, _: std::time::Duration) {}

    pub fn take_notice(&mut self) -> Option<String> {
        None
    }
}
