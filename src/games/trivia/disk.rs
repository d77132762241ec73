//! Where the game's files are, on whichever drive.

use beigebox::kit::{Font, squeeze};
use beigebox::{Files, Problem};
use serde::{Deserialize, Serialize};

use super::category::{Category, SIZE_LIMIT};

pub const FONT_FILE: &str = "TM.FNT";
pub const SQUEEZED_FONT_FILE: &str = "TM.FQT";
/// The screens are laid out for lines of this height.
pub const FONT_HEIGHT: usize = 10;

/// The rows of a line that its capitals and digits stand in.
pub const CAPITALS: std::ops::Range<usize> = 1..8;
pub const SHIPPED_FONT: &[u8] = include_bytes!("../../../fonts/trivia.txt");
/// The first marks a drive as stocked, so any of the others may be deleted and will be missed.
pub const SHIPPED: &[(&str, &[u8])] = &[
    ("README.TXT", include_bytes!("../../../content/TRIVIA/README.TXT")),
    (FONT_FILE, SHIPPED_FONT),
    ("CATEGORY.A", include_bytes!("../../../content/TRIVIA/CATEGORY.A")),
    ("CATEGORY.B", include_bytes!("../../../content/TRIVIA/CATEGORY.B")),
    ("CATEGORY.C", include_bytes!("../../../content/TRIVIA/CATEGORY.C")),
    ("CATEGORY.D", include_bytes!("../../../content/TRIVIA/CATEGORY.D")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drive {
    A,
    B,
    C,
}

/// One of the files from CATEGORY.A to CATEGORY.Z.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub letter: char,
    pub category: Result<Category, Problem>,
}

/// What a drive has to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelf {
    pub entries: Vec<Entry>,
    /// Names any shipped category that the drive once had.
    pub missing: Option<String>,
}

impl Drive {
    pub const ALL: [Self; 3] = [Self::A, Self::B, Self::C];

    /// A floppy has the files at its root.
    pub fn folder(self) -> &'static str {
        match self {
            Self::A => "A:",
            Self::B => "B:",
            Self::C => r"C:\TRIVIA",
        }
    }

    pub fn path(self, name: &str) -> String {
        format!("{}\\{name}", self.folder())
    }

    pub fn font(self, files: &Files) -> Result<Font, Problem> {
        self.ready(files)?;
        let (path, bytes) = self
            .either(files, [FONT_FILE, SQUEEZED_FONT_FILE])?
            .ok_or_else(|| Problem::new(self.path(FONT_FILE), "the file is missing"))?;
        read_font(&path, &bytes)
    }

    pub fn shelf(self, files: &Files) -> Result<Shelf, Problem> {
        self.ready(files)?;
        let entry = |letter| {
            let found = self.either(files, category_names(letter).each_ref().map(String::as_str));
            let category =
                found.transpose()?.and_then(|(path, bytes)| Category::read(&path, &bytes));
            Some(Entry { letter, category })
        };
        let entries: Vec<_> = ('A'..='Z').filter_map(entry).collect();
        if entries.is_empty() {
            let cause = "the file is missing, and so is every other up to CATEGORY.Z";
            return Err(Problem::new(self.path("CATEGORY.A"), cause));
        }
        let listed =
            |name: &str| entries.iter().any(|entry| category_letter(name) == Some(entry.letter));
        let shipped =
            SHIPPED.iter().map(|file| file.0).filter(|name| category_letter(name).is_some());
        let gone: Vec<_> = shipped.filter(|name| !listed(name)).collect();
        let was_stocked = files.exists(&self.path(SHIPPED[0].0));
        let missing = (was_stocked && !gone.is_empty())
            .then(|| format!("Missing from {}: {}", self.path(""), gone.join(", ")));
        Ok(Shelf { entries, missing })
    }

    fn ready(self, files: &Files) -> Result<(), Problem> {
        let not_ready = |_| {
            Problem::new(self.path(""), format!("drive {self:?}: is missing or cannot be read"))
        };
        files.list(self.folder()).map(drop).map_err(not_ready)
    }

    /// The path and bytes of a file that may have either name. The plain name wins, unless that
    /// file is only the one that was shipped.
    fn either(self, files: &Files, names: [&str; 2]) -> Result<Option<(String, Vec<u8>)>, Problem> {
        let read = |name| {
            let path = self.path(name);
            Ok(files.read(&path, SIZE_LIMIT)?.map(|bytes| (path, bytes)))
        };
        match read(names[0])? {
            Some(plain) if !SHIPPED.contains(&(names[0], &plain.1)) => Ok(Some(plain)),
            plain => Ok(read(names[1])?.or(plain)),
        }
    }
}

pub fn read_font(name: &str, bytes: &[u8]) -> Result<Font, Problem> {
    let font = Font::decode(name, &squeeze::expand(name, bytes, SIZE_LIMIT)?)?;
    match font.height() {
        FONT_HEIGHT => Ok(font),
        other => {
            Err(Problem::new(name, format!("the font is {other} dots high, not {FONT_HEIGHT}")))
        }
    }
}

/// Its name, and its name when squeezed.
pub fn category_names(letter: char) -> [String; 2] {
    [format!("CATEGORY.{letter}"), format!("CATEGORY.{letter}Q")]
}

/// The letter in either name of a category, given in capitals.
pub fn category_letter(name: &str) -> Option<char> {
    match name.strip_prefix("CATEGORY.")?.as_bytes() {
        [letter @ b'A'..=b'Z'] | [letter @ b'A'..=b'Z', b'Q'] => Some(char::from(*letter)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_categories_are_whole_and_share_no_question() {
        let mut seen = std::collections::HashSet::new();
        let titles = SHIPPED[2..].iter().map(|(name, bytes)| {
            let category = Category::read(name, bytes).unwrap();
            assert_eq!(category.problems.listed(), []);
            assert!(category.questions.len() >= 150, "{name}");
            assert!(category.questions.iter().all(|question| seen.insert(question.identity().0)));
            category.title.unwrap()
        });
        assert!(titles.eq([
            "Entertainment",
            "Sports and Recreation",
            "Science and Nature",
            "Mixed Bag"
        ]));
    }
}
