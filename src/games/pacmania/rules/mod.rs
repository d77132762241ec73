//! The rules, which know nothing of the screen, the speaker or the keys.
//!
//! Play moves on a frame at a time, and all of its times are counts of frames.

mod board;
mod game;
mod ghost;
mod grid;
mod layouts;
mod level;
mod maze;
mod mover;
mod pilot;

pub use board::{Board, Event, Steering};
pub use game::{Game, Player};
pub use ghost::{Character, Ghost, Mood};
pub use grid::{COLUMNS, Direction, LAP, ROWS, TILE_HEIGHT, TILE_WIDTH, Tile};
pub use level::{DOT_POINTS, LARGE_DOT_POINTS, Level, Prize, ghost_points};
pub use maze::{DOOR, Dot, MAZE_COUNT, Maze, PRIZE_TILE};
pub use pilot::Pilot;

/// Frames in a second, near enough.
pub const SECOND: u32 = 60;

#[cfg(test)]
mod tests;
