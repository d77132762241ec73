//! A maze as it is before anything in it has been eaten.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::grid::{COLUMNS, Direction, Grid, Tile};
use super::layouts::LAYOUTS;

pub const MAZE_COUNT: usize = LAYOUTS.len();
/// The middle of the den, where eyes grow a new body.
pub const DEN: Tile = Tile::new(15, 13);
pub const DOOR: Tile = Tile::new(15, 11);
pub const DOORSTEP: Tile = Tile::new(15, 10);
pub const PRIZE_TILE: Tile = Tile::new(15, 16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dot {
    Small,
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Wall,
    Corridor,
    Tunnel,
    Den,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Maze {
    pub name: &'static str,
    pub start: Tile,
    pub(super) ground: Grid<Ground>,
    pub(super) dots: Grid<Option<Dot>>,
    pub(super) dot_count: usize,
    /// The first step of the shortest way from each tile to [`DEN`].
    pub(super) way_home: Grid<Option<Direction>>,
}

impl Maze {
    /// The mazes come round again after the last.
    pub fn get(index: usize) -> &'static Self {
        static ALL: LazyLock<[Maze; MAZE_COUNT]> =
            LazyLock::new(|| LAYOUTS.map(|(name, rows)| Maze::new(name, &rows)));
        &ALL[index % MAZE_COUNT]
    }

    pub fn is_wall(&self, tile: Tile) -> bool {
        self.ground[tile] == Ground::Wall
    }

    /// Whether the pacmaniac, or a ghost on the hunt, may go there.
    pub fn is_open(&self, tile: Tile) -> bool {
        matches!(self.ground[tile], Ground::Corridor | Ground::Tunnel)
    }

    pub(super) fn exits(&self, tile: Tile) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&way| self.is_open(tile.next(way)))
    }

    fn new(name: &'static str, rows: &[&str]) -> Self {
        let (mut ground, mut dots, mut start) =
            (Grid::filled(Ground::Wall), Grid::filled(None), PRIZE_TILE);
        for tile in Tile::all() {
            let mark = rows[tile.y].as_bytes()[tile.x.min(COLUMNS - 1)];
            ground[tile] = match mark {
                b'#' => Ground::Wall,
                b'~' => Ground::Tunnel,
                b'=' => Ground::Den,
                _ => Ground::Corridor,
            };
            match mark {
                b'.' => dots[tile] = Some(Dot::Small),
                b'o' => dots[tile] = Some(Dot::Large),
                b'P' => start = tile,
                _ => {}
            }
        }
        let dot_count = Tile::all().filter(|&tile| dots[tile].is_some()).count();
        Self { name, start, way_home: way_home(&ground), ground, dots, dot_count }
    }
}

fn way_home(ground: &Grid<Ground>) -> Grid<Option<Direction>> {
    let (mut ways, mut frontier) = (Grid::filled(None), VecDeque::from([DEN]));
    while let Some(tile) = frontier.pop_front() {
        for way in Direction::ALL {
            let next = tile.next(way);
            if ground[next] != Ground::Wall && ways[next].is_none() && next != DEN {
                ways[next] = Some(way.reverse());
                frontier.push_back(next);
            }
        }
    }
    ways
}
