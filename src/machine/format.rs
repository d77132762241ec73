//! How a program teaches `beigebox check` to read its files.

use super::error::Problem;
use super::files::Files;

/// A kind of file that people write for a program.
///
/// ```
/// use beigebox::{Fact, Files, Format, Problem, Program, Report};
///
/// struct MazeFile;
///
/// impl Format for MazeFile {
///     fn kind(&self) -> &'static str {
///         "maze"
///     }
///
///     fn claims_name(&self, name: &str) -> bool {
///         name.ends_with(".MAZ")
///     }
///
///     fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
///         let exits = bytes.iter().filter(|&&byte| byte == b'X').count();
///         let problem = (exits == 0).then(|| Problem::new(name, "there is no way out"));
///         Report::new(problem).with("exits", Fact::Number(exits))
///     }
/// }
///
/// # async fn play(_: beigebox::Pc) -> beigebox::Result<()> { Ok(()) }
/// let program = Program::new("maze", play).format(&MazeFile);
/// ```
pub trait Format: Sync {
    /// Its name in reports, such as `adventure`.
    fn kind(&self) -> &'static str;

    /// Whether a file name, given in capitals, marks a file as this kind.
    fn claims_name(&self, name: &str) -> bool;

    /// Whether a file with a name that no format claims looks like this kind.
    fn claims_content(&self, _bytes: &[u8]) -> bool {
        false
    }

    /// Reads one file. Its neighbours are at the root of `folder`.
    fn check(&self, name: &str, bytes: &[u8], folder: &Files) -> Report;
}

/// How a file was understood, and what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub(crate) facts: Vec<(&'static str, Fact)>,
    pub(crate) problems: Vec<Problem>,
}

impl Report {
    /// The file is good if there are no `problems`.
    pub fn new(problems: impl IntoIterator<Item = Problem>) -> Self {
        Self { facts: Vec::new(), problems: problems.into_iter().collect() }
    }

    /// Adds something that was read, such as the number of questions.
    pub fn with(mut self, name: &'static str, fact: Fact) -> Self {
        self.facts.push((name, fact));
        self
    }
}

/// A value in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fact {
    /// A count or other whole number.
    Number(usize),
    /// A name or title.
    Text(String),
    /// Yes or no.
    Flag(bool),
    /// The file does not say.
    Absent,
}
