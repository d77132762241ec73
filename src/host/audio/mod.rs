//! Makes sound of the speaker's edges, for a file or for the host's own speakers.

mod kernel;
mod synth;
mod wav;

pub(crate) use self::wav::Wav;
