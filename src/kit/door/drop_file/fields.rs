//! A drop file of one field to a line.

use super::{DropFile, DropKind};
use crate::Problem;
use crate::kit::text::{TextFile, unicode};

pub(super) struct Fields {
    file: TextFile,
    /// With the letters that the PC does not have.
    as_written: String,
}

impl Fields {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let file = TextFile::of_names(path, bytes, DropFile::SIZE_LIMIT)?;
        Ok(Self { file, as_written: unicode(path, bytes)? })
    }

    pub fn at_least(self, least: usize, kind: DropKind) -> Result<Self, Problem> {
        if self.count() >= least {
            return Ok(self);
        }
        let (line, name) = (self.count() + 1, kind.file_name());
        Err(self.problem(line, &format!("line {line} is missing; a {name} has at least {least}")))
    }

    pub fn count(&self) -> usize {
        self.file.lines().count()
    }

    /// Lines count from 1, and those past the end are blank.
    pub fn text(&self, line: usize) -> &str {
        self.file.lines().nth(line - 1).map_or("", |(_, text)| text.trim())
    }

    pub fn as_written(&self, line: usize) -> &str {
        self.as_written.lines().nth(line - 1).unwrap_or_default()
    }

    /// Whether a line's first word is one of `words`, in any case.
    pub fn says(&self, line: usize, words: &[&str]) -> bool {
        let word = self.text(line).split_whitespace().next().unwrap_or_default();
        words.iter().any(|other| word.eq_ignore_ascii_case(other))
    }

    pub fn number(&self, line: usize) -> Option<u32> {
        leading_number(self.text(line))
    }

    /// A number without which there can be no call; `what` names it.
    pub fn needed(&self, line: usize, what: &str) -> Result<u32, Problem> {
        self.number(line).ok_or_else(|| self.problem(line, &format!("{what} must be a number")))
    }

    /// The port in `COM2:`, `COM2` or `2`. Port 0 is local.
    pub fn port(&self, line: usize) -> Option<u32> {
        let text = self.text(line).to_ascii_uppercase();
        leading_number(text.trim_start_matches("COM")).or((text == "LOCAL").then_some(0))
    }

    pub fn problem(&self, line: usize, cause: &str) -> Problem {
        self.file.problem(line, cause)
    }
}

/// The number that `text` starts with, as in `9600 BAUD`. One below zero counts as zero.
pub(super) fn leading_number(text: &str) -> Option<u32> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let digits = unsigned.split(|c: char| !c.is_ascii_digit()).next().filter(|d| !d.is_empty())?;
    Some(if text.starts_with('-') { 0 } else { digits.parse().unwrap_or(u32::MAX) })
}
