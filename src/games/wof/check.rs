//! The game's files, for `beigebox check`.

use beigebox::kit::save;
use beigebox::kit::text::TextFile;
use beigebox::{Files, Format, Problem, Report};

use super::config::{self, Config};
use super::rules::deck::{self, Deck};
use super::rules::game::Game;
use super::store::{DECK_FILE, GAME_FILE};

pub const PUZZLES: Format =
    Format::new("puzzles", is_named_for_puzzles, puzzles).or_by_content(is_mostly_puzzles);
pub const CONFIG: Format = Format::new("wof-config", |name| name == config::FILE, config);
pub const GAME: Format = Format::new("wof-game", |name| name == GAME_FILE, game);
pub const DECK: Format = Format::new("wof-deck", |name| name == DECK_FILE, deck);

fn is_named_for_puzzles(name: &str) -> bool {
    name.ends_with(".PUZ") || name.contains("PUZ") && name.ends_with(".TXT")
}

/// With less, any note with a colon in it would pass.
fn is_mostly_puzzles(bytes: &[u8]) -> bool {
    TextFile::decode("", bytes, deck::TEXT_LIMIT).is_ok_and(|file| {
        let lines = file.lines().filter_map(|(_, line)| deck::parse_line(line)).take(100);
        let (good, bad): (Vec<_>, Vec<_>) = lines.partition(Result::is_ok);
        good.len() > bad.len()
    })
}

/// The report has its count even if the file cannot be read.
fn puzzles(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let (deck, problems) = match TextFile::decode(name, bytes, deck::TEXT_LIMIT) {
        Ok(file) => Deck::parse(&file),
        Err(problem) => (Deck::default(), vec![problem]),
    };
    Ok(Report::new(problems).number("puzzles", deck.puzzles.len()))
}

fn config(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    Ok(Report::new(Config::parse(&TextFile::decode(name, bytes, config::SIZE_LIMIT)?).1))
}

fn game(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let Game { players, owed, .. } = save::decode(name, bytes)?;
    Ok(Report::new([]).number("players", players.len()).number("prizes_owed", owed.len()))
}

fn deck(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    Ok(Report::new([]).number("puzzles", save::decode::<Deck>(name, bytes)?.puzzles.len()))
}
