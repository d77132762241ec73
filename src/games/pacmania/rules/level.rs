//! What things are worth, and how the game hardens from maze to maze.

use super::SECOND;
use super::maze::Maze;
use super::mover::Speed;

pub const DOT_POINTS: u32 = 10;
pub const LARGE_DOT_POINTS: u32 = 100;

/// For a ghost, when `eaten` others have been since the last large dot.
pub fn ghost_points(eaten: u32) -> u32 {
    200 << eaten.min(3)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Cherry,
    Strawberry,
    Orange,
    Apple,
    Banana,
    Pear,
    Bell,
    Key,
}

impl Prize {
    pub const ALL: [Self; 8] = {
        use Prize::*;
        [Cherry, Strawberry, Orange, Apple, Banana, Pear, Bell, Key]
    };

    pub fn points(self) -> u32 {
        [100, 300, 500, 700, 1000, 2000, 3000, 5000][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Cherry", "Strawberry", "Orange", "Apple", "Banana", "Pear", "Bell", "Key"][self as usize]
    }
}

/// How many mazes a player has cleared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level(pub u32);

impl Level {
    /// As players count, from 1.
    pub fn number(self) -> u32 {
        self.0 + 1
    }

    pub fn maze(self) -> &'static Maze {
        Maze::get(self.0 as usize)
    }

    pub fn prize(self) -> Prize {
        Prize::ALL[(self.0 as usize).min(Prize::ALL.len() - 1)]
    }

    pub(super) fn pacmaniac_speed(self) -> Speed {
        Speed(100 + 3 * self.0.min(10))
    }

    /// The ghosts draw level with him in the tenth maze, and gain on him until the fortieth.
    pub(super) fn ghost_speed(self) -> Speed {
        let early = self.pacmaniac_speed().percent(82 + 2 * self.0.min(9));
        Speed(early.0 + self.0.clamp(10, 39) - 10)
    }

    /// How long a large dot lasts.
    pub(super) fn weakness(self) -> u32 {
        (8 * SECOND).saturating_sub(self.0.min(10) * SECOND * 6 / 10)
    }

    /// The time between one ghost's leaving the den and the next's.
    pub(super) fn den_wait(self) -> u32 {
        4 * SECOND - self.0.min(9) * SECOND / 3
    }

    /// Whether the ghosts make for their corners, after hunting for this many frames.
    pub(super) fn is_scatter(self, clock: u32) -> bool {
        let scatter = 7 * SECOND - self.0.min(10) * SECOND * 4 / 10;
        clock % (scatter + 20 * SECOND) < scatter
    }

    /// With this many dots left, Ember hurries and no longer scatters.
    pub(super) fn fury_dots(self) -> usize {
        15 + 5 * self.0.min(9) as usize
    }
}
