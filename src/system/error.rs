//! Why a guest stops early.

use crate::disk::Problem;
use crate::machine::Fault;

/// The result of anything that a guest waits for.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a guest cannot go on. Pass it up with `?`, saving on the way: files still work.
///
/// ```
/// use beigebox::{Error, Harness, Pc, Program, Result, bios};
///
/// async fn patient(pc: Pc) -> Result<()> {
///     let played = bios::keyboard::read(&pc).await;
///     if played == Err(Error::PowerOff) {
///         pc.files(|files| files.write("SAVED.TXT", b"in time")).await?;
///     }
///     played.map(drop)
/// }
///
/// let mut pc = Harness::with([Program::new("patient", patient)], "run patient");
/// pc.script("wait 1s\nreset");
/// assert!(pc.disk().join("SAVED.TXT").exists());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine is being switched off or reset.
    #[error("the machine was switched off")]
    PowerOff,
    /// The caller has gone.
    #[error("the carrier was lost")]
    NoCarrier,
    /// The caller's time has run out.
    #[error("the caller's time ran out")]
    TimeUp,
    /// The caller has typed nothing for too long.
    #[error("the caller was idle for too long")]
    Idle,
    /// The sysop has ended the call.
    #[error("the sysop hung up")]
    SysopHangUp,
    /// A file cannot be used.
    #[error(transparent)]
    File(#[from] Problem),
    /// Anything else, in words for the user.
    #[error("{0}")]
    Other(String),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Other(fault.0)
    }
}

impl Error {
    /// Whether something went wrong, as opposed to a session just coming to an end.
    pub(crate) fn is_failure(&self) -> bool {
        matches!(self, Self::File(_) | Self::Other(_))
    }
}
