//! The puzzles in the order of play, and the plain text that they come and go as.

use std::collections::HashMap;

use beigebox::kit::save::Saved;
use beigebox::kit::text::TextFile;
use beigebox::{Chance, Problems};
use serde::{Deserialize, Serialize};

use super::puzzle::Puzzle;
use super::puzzle_text::{Row, rows};

pub const SHUFFLES: usize = 7;
pub const MOST_PUZZLES: usize = 20_000;
pub const TEXT_LIMIT: usize = 2 << 20;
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
        Self { puzzles: rows((1..).zip(SHIPPED.lines())).filter_map(|row| row.puzzle).collect() }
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
    pub fn parse(file: &TextFile) -> (Self, Problems) {
        let (mut deck, mut problems, mut seen) = (Self::default(), file.doubts(), HashMap::new());
        for Row { line, puzzle, fault } in rows(file.lines()) {
            problems.extend(fault.map(|cause| file.problem(line, cause)));
            let Some(puzzle) = puzzle else { continue };
            if deck.puzzles.len() == MOST_PUZZLES {
                let cause = format!("there can be {MOST_PUZZLES} puzzles at most");
                problems.push(file.problem(line, cause));
                break;
            }
            match *seen.entry(puzzle.text.clone()).or_insert(line) {
                first if first == line => deck.puzzles.push(puzzle),
                first => problems.push(file.problem(line, format!("it repeats line {first}"))),
            }
        }
        if deck.puzzles.is_empty() && problems.count() == 0 {
            problems.push(file.problem(1, "there are no puzzles"));
        }
        (deck, problems)
    }

    pub fn to_text(&self) -> String {
        let line = |puzzle: &Puzzle| format!("{}: {}\r\n", puzzle.category, puzzle.text);
        self.puzzles.iter().map(line).collect()
    }
}
