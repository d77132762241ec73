//! Why a guest stops early.

use std::fmt;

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

impl Error {
    /// Whether something went wrong, as opposed to a session just coming to an end.
    pub(crate) fn is_failure(&self) -> bool {
        matches!(self, Self::File(_) | Self::Other(_))
    }
}

/// What is wrong with a file, and where.
///
/// ```
/// let problem = beigebox::Problem::at("MAZE.TXT", 3, "the wall has a gap");
/// assert_eq!(problem.to_string(), "MAZE.TXT, line 3: the wall has a gap");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Problem {
    /// The file's name, as its reader knew it.
    pub file: String,
    /// Counted from 1; `None` if the fault is with the file as a whole.
    pub line: Option<usize>,
    /// The cause, as a clause with no full stop.
    pub message: String,
}

impl Problem {
    /// A fault with a whole file.
    pub fn new(file: impl Into<String>, message: impl fmt::Display) -> Self {
        Self { file: file.into(), line: None, message: message.to_string() }
    }

    /// A fault on one line of a file.
    pub fn at(file: impl Into<String>, line: usize, message: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(file, message) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}
