//! How a program teaches `beigebox check` to read its files.

use serde_json::Value;

use super::problems::Problems;
use crate::{Files, Problem};

/// A kind of file that a program reads.
///
/// ```
/// use beigebox::kit::text::TextFile;
/// use beigebox::{Files, Format, Problem, Program, Report};
///
/// fn check(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
///     let file = TextFile::decode(name, bytes, 64 << 10)?;
///     let exits = file.lines().filter(|(_, row)| row.contains('X')).count();
///     let problem = (exits == 0).then(|| Problem::new(name, "there is no way out"));
///     Ok(Report::new(problem).number("exits", exits))
/// }
///
/// # async fn play(_: beigebox::Pc) -> beigebox::Result<()> { Ok(()) }
/// let mazes = Format::new("maze", |name| name.ends_with(".MAZ"), check);
/// let program = Program::new("maze", play).format(mazes);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub(crate) kind: &'static str,
    pub(crate) by_name: fn(&str) -> bool,
    by_content: fn(&[u8]) -> bool,
    read: fn(&str, &[u8], &Files) -> Result<Report, Problem>,
}

impl Format {
    /// The kind that reports call `kind`, and that a file is if `by_name` accepts its name, which
    /// is given in capitals.
    ///
    /// `read` gets a file's name, its bytes, and drives on which its neighbours are at the root of
    /// C. It fails if the file cannot be read at all.
    pub const fn new(
        kind: &'static str,
        by_name: fn(&str) -> bool,
        read: fn(&str, &[u8], &Files) -> Result<Report, Problem>,
    ) -> Self {
        Self { kind, by_name, by_content: |_| false, read }
    }

    /// A file whose name is of no kind is of this one if `by_content` accepts its bytes.
    pub const fn or_by_content(self, by_content: fn(&[u8]) -> bool) -> Self {
        Self { by_content, ..self }
    }

    pub(crate) fn claims_name(&self, name: &str) -> bool {
        (self.by_name)(name)
    }

    pub(crate) fn claims_content(&self, bytes: &[u8]) -> bool {
        (self.by_content)(bytes)
    }

    pub(crate) fn check(&self, name: &str, bytes: &[u8], folder: &Files) -> Report {
        (self.read)(name, bytes, folder).unwrap_or_else(|problem| Report::new([problem]))
    }
}

/// How a file was understood, and what is wrong with it.
///
/// Each fact is a field of `check --json`, so it cannot be called `path`, `kind`, `ok`,
/// `problems` or `unlisted`. One that the file does not give is `None`.
///
/// ```
/// let report = beigebox::Report::new([]).number("rooms", 12).text("author", None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) facts: Vec<(&'static str, Value)>,
    pub(crate) problems: Vec<Problem>,
    /// How many more problems there are.
    pub(crate) unlisted: usize,
}

impl From<Problems> for Report {
    fn from(Problems { listed, unlisted }: Problems) -> Self {
        Self { facts: Vec::new(), problems: listed, unlisted }
    }
}

impl Report {
    /// The file is good if there are no `problems`. The first hundred are listed, and the rest
    /// counted.
    pub fn new(problems: impl IntoIterator<Item = Problem>) -> Self {
        let mut problems = problems.into_iter().fuse();
        let listed = problems.by_ref().take(Problems::MOST_LISTED).collect();
        Problems { listed, unlisted: problems.count() }.into()
    }

    /// Adds a count, or another whole number.
    pub fn number(self, name: &'static str, number: impl Into<Option<usize>>) -> Self {
        self.with(name, number.into())
    }

    /// Adds a name or a title.
    pub fn text(self, name: &'static str, text: impl Into<Option<String>>) -> Self {
        self.with(name, text.into())
    }

    /// Adds a yes or no.
    pub fn flag(self, name: &'static str, flag: impl Into<Option<bool>>) -> Self {
        self.with(name, flag.into())
    }

    fn with(mut self, name: &'static str, fact: impl Into<Value>) -> Self {
        self.facts.push((name, fact.into()));
        self
    }
}
