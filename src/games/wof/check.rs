//! The game's text files, for `beigebox check`.

use beigebox::kit::text::TextFile;
use beigebox::{Fact, Files, Format, Report};

use super::config::{self, Config};
use super::rules::deck::{self, Deck};

pub struct PuzzleFile;
pub struct ConfigFile;

impl Format for PuzzleFile {
    fn kind(&self) -> &'static str {
        "puzzles"
    }

    fn claims_name(&self, name: &str) -> bool {
        name.ends_with(".PUZ") || name.contains("PUZ") && name.ends_with(".TXT")
    }

    /// Most of its lines must be puzzles, or any note with a colon in it would pass.
    fn claims_content(&self, bytes: &[u8]) -> bool {
        TextFile::decode("", bytes, deck::TEXT_LIMIT).is_ok_and(|file| {
            let lines = file.lines().filter_map(|(_, line)| deck::parse_line(line)).take(100);
            let (good, bad): (Vec<_>, Vec<_>) = lines.partition(Result::is_ok);
            good.len() > bad.len()
        })
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        let (deck, problems) = match TextFile::decode(name, bytes, deck::TEXT_LIMIT) {
            Ok(file) => Deck::parse(&file),
            Err(problem) => (Deck::default(), vec![problem]),
        };
        Report::new(problems).with("puzzles", Fact::Number(deck.puzzles.len()))
    }
}

impl Format for ConfigFile {
    fn kind(&self) -> &'static str {
        "wof-config"
    }

    fn claims_name(&self, name: &str) -> bool {
        name == config::FILE
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        let file = TextFile::decode(name, bytes, config::SIZE_LIMIT);
        Report::new(file.map_or_else(|problem| vec![problem], |file| Config::parse(&file).1))
    }
}
