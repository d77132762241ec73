//! Files that people type.

use super::{encoding, plain};
use crate::{Files, Problem};

/// The one reader for every text format.
///
/// It gives the same lines whether they end in CR LF, LF or CR; with or without a final line end,
/// a byte order mark or a Ctrl-Z; and in code page 437, UTF-8, or UTF-16 with a mark. Apart from
/// control characters, the lines hold only what the PC can show: see [`plain`].
///
/// ```
/// use beigebox::kit::text::TextFile;
///
/// let file = TextFile::decode("NOTE.TXT", "“Café”\r\nŁódź\r\n\x1A".as_bytes(), 1024)?;
/// assert!(file.lines().eq([(1, "\"Café\""), (2, "Lódz")]));
/// # Ok::<(), beigebox::Problem>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextFile {
    name: String,
    lines: Vec<String>,
}

impl TextFile {
    /// Reads a file from the drives; `None` if there is none. `limit` is its largest size.
    pub fn read(files: &Files, path: &str, limit: usize) -> Result<Option<Self>, Problem> {
        files.read(path, limit)?.map(|bytes| Self::decode(path, &bytes, limit)).transpose()
    }

    /// Reads bytes already in hand. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8], limit: usize) -> Result<Self, Problem> {
        if bytes.len() > limit {
            return Err(Problem::new(name, crate::machine::too_large(limit)));
        }
        let text = unicode(name, bytes)?;
        Ok(Self { name: name.into(), lines: text.lines().map(plain).collect() })
    }

    /// Each line with its number, from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.lines.iter().map(String::as_str))
    }

    /// A problem on one of its lines.
    pub fn problem(&self, line: usize, message: impl std::fmt::Display) -> Problem {
        Problem::at(&self.name, line, message)
    }
}

/// A text file's characters as they were written, with LF line ends: for formats such as CSV, in
/// which a curly quote must not become a plain one before the fields are found.
pub(crate) fn unicode(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (text, fault) = encoding::decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let nul = text.find('\0').map(|at| (at, "a NUL: this is not text, or is UTF-16 with no mark"));
    match nul.or(fault.map(|cause| (text.len(), cause))) {
        Some((at, cause)) => Err(Problem::at(name, 1 + text[..at].matches('\n').count(), cause)),
        None => Ok(text),
    }
}
