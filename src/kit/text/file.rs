//! Files that people type.

use super::encoding::{self, Decoded};
use super::{by_letter, lacking, spelling};
use crate::disk::within;
use crate::{Files, Problem, Problems};

/// The one reader for every text format.
///
/// It gives the same lines whether they end in CR LF, LF or CR; with or without a final line end,
/// a byte order mark or a Ctrl-Z; and in code page 437, Windows-1252, UTF-8, a mixture of those,
/// or UTF-16 with a mark. Apart from control characters, the lines hold only what the PC can show:
/// see [`plain`](super::plain).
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
    /// Every line ends in LF.
    text: String,
    doubts: Problems,
}

impl TextFile {
    /// Reads a file from the drives; `None` if there is none. `limit` is its largest size.
    pub fn read(files: &Files, path: &str, limit: usize) -> Result<Option<Self>, Problem> {
        files.read(path, limit)?.map(|bytes| Self::decode(path, &bytes, limit)).transpose()
    }

    /// Reads bytes already in hand. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8], limit: usize) -> Result<Self, Problem> {
        let (written, mut doubts) = unicode_and_doubts(name, within(name, bytes, limit)?)?;
        let mut text = String::new();
        for (number, line) in (1..).zip(written.lines()) {
            let spelt = spelling::spell(line);
            text.extend([&spelt.text, "\n"]);
            // Nobody is shown a comment, so it may be in any script.
            let lost = spelt.lost.filter(|_| !line.trim_start().starts_with(['#', ';']));
            doubts.extend(lost.map(|lost| Problem::at(name, number, lacking(lost))));
        }
        Ok(Self { name: name.into(), text, doubts })
    }

    /// Reads a file of people's names, which are spelt [`by_letter`].
    pub(crate) fn of_names(name: &str, bytes: &[u8], limit: usize) -> Result<Self, Problem> {
        let (written, doubts) = unicode_and_doubts(name, within(name, bytes, limit)?)?;
        let text = written.lines().map(|line| by_letter(line) + "\n").collect();
        Ok(Self { name: name.into(), text, doubts })
    }

    /// Each line with its number, from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(self.text.split_terminator('\n'))
    }

    /// The lines that may not read as their writer meant, for a [`Report`](crate::Report): those
    /// in another encoding than the rest, and those with a character that the PC cannot spell.
    ///
    /// ```
    /// let bytes = ["Café\n1914".as_bytes(), b"\x9618"].concat();
    /// let file = beigebox::kit::text::TextFile::decode("NOTE.TXT", &bytes, 1024)?;
    /// assert!(file.lines().eq([(1, "Café"), (2, "1914-18")]));
    /// assert_eq!(file.doubts().listed()[0].line, Some(2));
    /// # Ok::<(), beigebox::Problem>(())
    /// ```
    pub fn doubts(&self) -> Problems {
        self.doubts.clone()
    }

    /// A problem on one of its lines.
    pub fn problem(&self, line: usize, message: impl std::fmt::Display) -> Problem {
        Problem::at(&self.name, line, message)
    }
}

/// A text file's characters as they were written, with LF line ends: for formats such as CSV, in
/// which a curly quote must not become a plain one before the fields are found.
pub(crate) fn unicode(name: &str, bytes: &[u8]) -> Result<String, Problem> {
    unicode_and_doubts(name, bytes).map(|(text, _)| text)
}

/// With the lines that are in another encoding than the rest.
pub(crate) fn unicode_and_doubts(name: &str, bytes: &[u8]) -> Result<(String, Problems), Problem> {
    let is_modern = [".CSV", ".TSV", ".JSON"].iter().any(|end| name.to_uppercase().ends_with(end));
    let Decoded { text, fault, strays } = encoding::decode(bytes, is_modern);
    let nul = text.find('\0').map(|at| (at, "a NUL: this is not text, or is UTF-16 with no mark"));
    if let Some((at, cause)) = nul.or(fault.map(|cause| (text.len(), cause))) {
        return Err(Problem::at(name, 1 + text[..at].matches('\n').count(), cause));
    }
    let doubts = strays.into_iter().map(|(line, encoding)| {
        let cause = format!("the file mixes encodings; some of this line was read as {encoding}");
        Problem::at(name, line, cause)
    });
    Ok((text, doubts.collect()))
}
