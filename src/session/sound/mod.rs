//! Makes sound of the speaker's edges, for a file or for the host's own speakers.

mod kernel;
#[cfg(feature = "sound")]
pub(crate) mod queue;
pub(crate) mod synth;
mod wav;

pub(crate) use self::wav::Wav;
