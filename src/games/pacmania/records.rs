//! PACMANIA.DAT.

use beigebox::kit::save::{self, Saved};
use beigebox::{Files, Format, Problem, Report};
use serde::{Deserialize, Serialize};

use super::input::{Keyset, Marks};

pub const FILE: &str = r"C:\PACMANIA\PACMANIA.DAT";
pub const FORMAT: Format = Format::new("pacmania-records", |name| name == "PACMANIA.DAT", check);
pub const PLACES: usize = 10;
pub const NAME_LIMIT: usize = 18;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub score: u32,
    /// The number of the maze in which the game ended.
    pub maze: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    /// Best first.
    pub scores: Vec<Entry>,
    pub alternate: Keyset,
    /// The last good calibration of each stick.
    pub sticks: [Option<Marks>; 2],
}

impl Records {
    /// Where a score would go, counted from 0. Of two that are equal, the older stays ahead.
    pub fn place(&self, score: u32) -> Option<usize> {
        let place = self.scores.partition_point(|entry| entry.score >= score);
        (score > 0 && place < PLACES).then_some(place)
    }

    pub fn add(&mut self, entry: Entry) {
        if let Some(place) = self.place(entry.score) {
            self.scores.insert(place, entry);
            self.scores.truncate(PLACES);
        }
    }
}

impl Saved for Records {
    const MAGIC: [u8; 4] = *b"PACM";
    const VERSION: u16 = 1;

    fn is_sound(&self) -> bool {
        self.scores.len() <= PLACES
            && self.scores.is_sorted_by(|a, b| a.score >= b.score)
            && self.scores.iter().all(|entry| entry.name.len() <= NAME_LIMIT)
            && Keyset::permits(&self.alternate.0)
    }
}

fn check(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    Ok(Report::new([]).number("scores", save::decode::<Records>(name, bytes)?.scores.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_ten_are_kept_and_a_tie_goes_to_the_older() {
        let mut records = Records::default();
        assert_eq!((records.place(0), records.place(10)), (None, Some(0)));
        for (maze, score) in (1..).zip([50, 90, 10, 70, 70, 20, 30, 40, 60, 80, 100, 20]) {
            records.add(Entry { name: String::new(), score, maze });
        }
        let mazes: Vec<_> = records.scores.iter().map(|entry| entry.maze).collect();
        assert_eq!(mazes, [11, 2, 10, 4, 5, 9, 1, 8, 7, 6]);
        assert!(records.is_sound());
        records.scores.swap(0, 1);
        assert!(!records.is_sound());
        assert!(!Records { alternate: Keyset([2, 2, 3, 4]), ..Records::default() }.is_sound());
    }
}
