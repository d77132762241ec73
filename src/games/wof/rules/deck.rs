//! The puzzles in the order of play, and the plain text that they come and go as.

use std::collections::HashMap;

use beigebox::kit::save::Saved;
use beigebox::kit::text::TextFile;
use beigebox::{Chance, Problem};
use serde::{Deserialize, Serialize};

use super::puzzle::Puzzle;

pub const SHUFFLES: usize = 7;
pub const MOST_PUZZLES: usize = 20_000;
pub const TEXT_LIMIT: usize = 2 << 20;
/// A category can hold none of these, so the first on a line ends it.
const SEPARATORS: [char; 5] = [':', '|', '\t', ',', ';'];
/// Compiled in and never installed, so that the answers are not on the disk to be read.
pub const SHIPPED: &str = include_str!("../../../../content/WOF/PUZZLES.TXT");

/// The file PUZDATA.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deck {
    pub puzzles: Vec<Puzzle>,
}

impl Saved for Deck {
    const MAGIC: [u8; 4] = *b"WOFP";
    const VERSION: u16 = 1;

    fn is_sound(&self) -> bool {
        !self.puzzles.is_empty() && self.puzzles.iter().all(Puzzle::is_sound)
    }
}

impl Deck {
    pub fn shipped() -> Self {
        Self { puzzles: SHIPPED.lines().filter_map(|line| parse_line(line)?.ok()).collect() }
    }

    /// Rearranges half of the puzzles. A cut then brings the ends within reach of the next shuffle.
    pub fn shuffle(&mut self, chance: &mut Chance) {
        let count = self.puzzles.len();
        // Starting at a varying place mixes the quarters, which fixed halves never would.
        let start = chance.below(count / 2 + 1);
        chance.shuffle(&mut self.puzzles[start..start + count.div_ceil(2)]);
    }

    pub fn cut(&mut self) {
        let half = self.puzzles.len() / 2;
        self.puzzles.rotate_left(half);
    }

    /// The good puzzles of a text file, and what is wrong with the others.
    pub fn parse(file: &TextFile) -> (Self, Vec<Problem>) {
        let (mut deck, mut problems, mut seen) = (Self::default(), Vec::new(), HashMap::new());
        for (number, line) in file.lines() {
            match parse_line(line) {
                None => {}
                Some(Err(cause)) => problems.push(file.problem(number, cause)),
                Some(Ok(_)) if deck.puzzles.len() == MOST_PUZZLES => {
                    let cause = format!("there can be {MOST_PUZZLES} puzzles at most");
                    problems.push(file.problem(number, cause));
                    break;
                }
                Some(Ok(puzzle)) => match *seen.entry(puzzle.text.clone()).or_insert(number) {
                    first if first == number => deck.puzzles.push(puzzle),
                    first => {
                        problems.push(file.problem(number, format!("it repeats line {first}")))
                    }
                },
            }
        }
        if deck.puzzles.is_empty() && problems.is_empty() {
            problems.push(file.problem(1, "there are no puzzles"));
        }
        (deck, problems)
    }

    pub fn to_text(&self) -> String {
        let line = |puzzle: &Puzzle| format!("{}: {}\r\n", puzzle.category, puzzle.text);
        self.puzzles.iter().map(line).collect()
    }
}

/// `None` for a line that is not meant as a puzzle: blank, a comment or a spreadsheet's heading.
pub fn parse_line(line: &str) -> Option<Result<Puzzle, String>> {
    let is_padding = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let line = line.trim_end_matches(is_padding).trim_start_matches(' ');
    if line.is_empty() || line.trim_start().starts_with('#') {
        return None;
    }
    let Some((category, text)) = line.split_once(SEPARATORS) else {
        return Some(Err("a line is a category, a colon and a puzzle".into()));
    };
    let [category, text] = [category, text].map(|field| field.trim().trim_matches('"'));
    let is_heading = category.eq_ignore_ascii_case("category");
    (!is_heading).then(|| Puzzle::new(category, text))
}
