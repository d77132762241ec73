//! Tiles, and the ways between them.

use std::ops::{Index, IndexMut};

pub const COLUMNS: usize = 31;
pub const ROWS: usize = 28;
/// A row runs on unseen for two tiles and then wraps, so that a tunnel hides what is in it.
pub const LAP: usize = COLUMNS + 2;
/// In pixels. The CGA's are tall, which makes a tile nearly square.
pub const TILE_WIDTH: usize = 8;
pub const TILE_HEIGHT: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn reverse(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// One step, rightwards and downwards.
    pub fn delta(self) -> (isize, isize) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    /// The pixels from one tile to the next.
    pub fn span(self) -> usize {
        if matches!(self, Self::Up | Self::Down) { TILE_HEIGHT } else { TILE_WIDTH }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    pub x: usize,
    pub y: usize,
}

impl Tile {
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS).flat_map(|y| (0..LAP).map(move |x| Self { x, y }))
    }

    pub fn next(self, direction: Direction) -> Self {
        let Self { x, y } = self;
        match direction {
            Direction::Up => Self { x, y: (y + ROWS - 1) % ROWS },
            Direction::Down => Self { x, y: (y + 1) % ROWS },
            Direction::Left => Self { x: (x + LAP - 1) % LAP, y },
            Direction::Right => Self { x: (x + 1) % LAP, y },
        }
    }

    /// The pixel just right of and below its middle.
    pub fn centre(self) -> (usize, usize) {
        (self.x * TILE_WIDTH + TILE_WIDTH / 2, self.y * TILE_HEIGHT + TILE_HEIGHT.div_ceil(2))
    }
}

/// A value for every tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T>([[T; LAP]; ROWS]);

impl<T: Copy> Grid<T> {
    pub fn filled(value: T) -> Self {
        Self([[value; LAP]; ROWS])
    }
}

impl<T> Index<Tile> for Grid<T> {
    type Output = T;
    fn index(&self, tile: Tile) -> &T {
        &self.0[tile.y][tile.x]
    }
}

impl<T> IndexMut<Tile> for Grid<T> {
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.0[tile.y][tile.x]
    }
}
