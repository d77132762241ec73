//! The adventure's files, for `beigebox check`.

use beigebox::kit::text::TextFile;
use beigebox::{Fact, Files, Format, Report};

use super::library::{MENU_FILE, Menu, SIZE_LIMIT};
use super::story;

pub struct GameFile;
pub struct MenuFile;
pub struct ScreenFile;

/// Whether a name is `stem`, a dot and a number.
fn is_numbered(name: &str, stem: &str) -> bool {
    name.split_once('.').is_some_and(|(start, end)| start == stem && end.parse::<u32>().is_ok())
}

fn report(name: &str, bytes: &[u8], read: impl FnOnce(TextFile) -> Report) -> Report {
    TextFile::decode(name, bytes, SIZE_LIMIT).map_or_else(|problem| Report::new([problem]), read)
}

impl Format for GameFile {
    fn kind(&self) -> &'static str {
        "adventure"
    }

    fn claims_name(&self, name: &str) -> bool {
        is_numbered(name, "GAME")
    }

    fn claims_content(&self, bytes: &[u8]) -> bool {
        let file = TextFile::decode("", bytes, SIZE_LIMIT);
        file.is_ok_and(|file| file.lines().any(|(_, line)| story::starts_a_question(line)))
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        report(name, bytes, |file| {
            let (questions, problems) = story::parse(&file);
            Report::new(problems).with("questions", Fact::Number(questions.len()))
        })
    }
}

impl Format for MenuFile {
    fn kind(&self) -> &'static str {
        "adventure-menu"
    }

    fn claims_name(&self, name: &str) -> bool {
        name == MENU_FILE
    }

    fn check(&self, name: &str, bytes: &[u8], folder: &Files) -> Report {
        report(name, bytes, |file| {
            let menu = Menu::new(file);
            let games = menu.titles().len();
            let missing = (1..=games).filter(|number| !folder.exists(&format!("GAME.{number}")));
            let problems = missing.map(|number| menu.missing(number)).chain(menu.problem());
            Report::new(problems).with("games", Fact::Number(games))
        })
    }
}

impl Format for ScreenFile {
    fn kind(&self) -> &'static str {
        "adventure-screen"
    }

    fn claims_name(&self, name: &str) -> bool {
        is_numbered(name, "INTRO") || is_numbered(name, "WINNER")
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        report(name, bytes, |file| {
            Report::default().with("lines", Fact::Number(file.lines().count()))
        })
    }
}
