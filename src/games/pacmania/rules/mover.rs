//! Travel from tile to tile, a pixel at a time.

use super::grid::{Direction, LAP, TILE_WIDTH, Tile};

/// Hundredths of a pixel a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(pub u32);

impl Speed {
    pub fn percent(self, percent: u32) -> Self {
        Self(self.0 * percent / 100)
    }
}

/// Something that is `progress` pixels on from the centre of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    pub(super) from: Tile,
    pub heading: Direction,
    pub(super) progress: usize,
    /// Hundredths of a pixel, carried from frame to frame.
    owed: u32,
}

impl Mover {
    pub(super) fn new(from: Tile, heading: Direction) -> Self {
        Self { from, heading, progress: 0, owed: 0 }
    }

    /// The tile that it is most in.
    pub fn tile(&self) -> Tile {
        if 2 * self.progress < self.heading.span() {
            self.from
        } else {
            self.from.next(self.heading)
        }
    }

    pub fn centre(&self) -> (usize, usize) {
        let ((x, y), (dx, dy)) = (self.from.centre(), self.heading.delta());
        let (lap, progress) = (LAP * TILE_WIDTH, self.progress as isize);
        ((x + lap).wrapping_add_signed(dx * progress) % lap, y.wrapping_add_signed(dy * progress))
    }

    /// Whether the two overlap by about half.
    pub(super) fn touches(&self, other: &Self) -> bool {
        let ((x, y), (other_x, other_y)) = (self.centre(), other.centre());
        let across = x.abs_diff(other_x).min(LAP * TILE_WIDTH - x.abs_diff(other_x));
        across + y.abs_diff(other_y) < TILE_WIDTH
    }

    /// How many pixels it may go in this frame.
    pub(super) fn allowance(&mut self, speed: Speed) -> u32 {
        let due = self.owed + speed.0;
        self.owed = due % 100;
        due / 100
    }

    pub(super) fn advance(&mut self) {
        self.progress += 1;
        if self.progress == self.heading.span() {
            (self.from, self.progress) = (self.from.next(self.heading), 0);
        }
    }

    /// Turns round on the spot. It must be between two tiles.
    pub(super) fn turn_back(&mut self) {
        (self.from, self.progress) =
            (self.from.next(self.heading), self.heading.span() - self.progress);
        self.heading = self.heading.reverse();
    }
}
