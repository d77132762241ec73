//! Faults in files.

use std::fmt;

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

/// The bytes of the file called `name`, unless there are more than `limit`.
pub(crate) fn within<'a>(name: &str, bytes: &'a [u8], limit: usize) -> Result<&'a [u8], Problem> {
    if bytes.len() > limit { Err(Problem::new(name, too_large(limit))) } else { Ok(bytes) }
}

pub(crate) fn too_large(limit: usize) -> String {
    format!("the file is larger than the limit of {} KiB", limit.div_ceil(1024))
}
