//! The game's files, for `beigebox check`.

use beigebox::kit::squeeze;
use beigebox::kit::text::TextFile;
use beigebox::{Fact, Files, Format, Problem, Report};

use super::category::{self, Category, SIZE_LIMIT};
use super::disk::{self, FONT_FILE, SQUEEZED_FONT_FILE};

pub struct CategoryFile;
pub struct FontFile;

impl Format for CategoryFile {
    fn kind(&self) -> &'static str {
        "category"
    }

    fn claims_name(&self, name: &str) -> bool {
        disk::category_letter(name).is_some()
    }

    /// By how it starts, so that a page that only quotes a question is not taken for one.
    fn claims_content(&self, bytes: &[u8]) -> bool {
        let file = squeeze::expand("", bytes, SIZE_LIMIT)
            .and_then(|bytes| TextFile::decode("", &bytes, SIZE_LIMIT));
        file.is_ok_and(|file| {
            let lines = file.lines().map(|(_, line)| line.trim());
            let meant = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
            meant.take(2).any(category::starts_a_question)
        })
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        let (category, fault) = match Category::read(name, bytes) {
            Ok(category) => {
                let short =
                    category.shortfall().map(|cause| format!("it cannot be played: {cause}"));
                (category, short.map(|cause| Problem::new(name, cause)))
            }
            Err(problem) => (Category::default(), Some(problem)),
        };
        Report::new(category.problems.into_iter().chain(fault))
            .with("title", category.title.map_or(Fact::Absent, Fact::Text))
            .with("questions", Fact::Number(category.questions.len()))
    }
}

impl Format for FontFile {
    fn kind(&self) -> &'static str {
        "font"
    }

    fn claims_name(&self, name: &str) -> bool {
        [FONT_FILE, SQUEEZED_FONT_FILE].contains(&name)
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        Report::new(disk::read_font(name, bytes).err())
    }
}
