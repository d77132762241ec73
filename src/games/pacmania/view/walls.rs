//! A maze's walls, worked out from its tiles.
//!
//! A wall runs between the centres of its tiles, not round their edges. That leaves a corridor
//! two tiles wide, with room for sprites that are larger than a tile.

use std::sync::OnceLock;

use beigebox::kit::graphics::{Bitmap, Ink};

use super::super::rules::{
    COLUMNS, DOOR, Level, MAZE_COUNT, Maze, ROWS, TILE_HEIGHT, TILE_WIDTH, Tile,
};
use super::{BLACK, GREEN, RED, YELLOW};

pub const WIDTH: usize = COLUMNS * TILE_WIDTH;
/// The odd pixel makes the bottom wall as thick as the top.
const HEIGHT: usize = ROWS * TILE_HEIGHT + 1;
/// Corners are rounded by a vote among the pixels this near.
const REACH: usize = 2;
const SIDE: usize = 2 * REACH + 1;

struct Style {
    edge: Ink,
    fill: Ink,
    pattern: fn(usize, usize) -> bool,
}

const STYLES: [Style; MAZE_COUNT] = [
    Style { edge: GREEN, fill: GREEN, pattern: |x, y| y % 2 == 0 && (x + y) % 4 == 0 },
    Style { edge: RED, fill: RED, pattern: |_, y| y % 2 == 0 },
    Style { edge: GREEN, fill: GREEN, pattern: |x, y| x % 4 == 2 || y % 4 == 3 },
    Style { edge: RED, fill: GREEN, pattern: |x, y| (x + y) % 4 == 0 },
    Style { edge: YELLOW, fill: GREEN, pattern: |x, y| (x + y) % 2 == 0 },
    Style { edge: RED, fill: RED, pattern: |x, y| y % 4 == 0 || (x + y / 4 * 4) % 8 == 0 },
];

/// Whether each pixel is wall, with a blank margin of [`REACH`] all round.
type Mask = Vec<[u8; WIDTH + 2 * REACH]>;

/// The empty maze, with no clear pixels.
pub fn backdrop(level: Level) -> &'static Bitmap {
    static DRAWN: [OnceLock<Bitmap>; MAZE_COUNT] = [const { OnceLock::new() }; MAZE_COUNT];
    let index = level.0 as usize % MAZE_COUNT;
    DRAWN[index].get_or_init(|| draw(level.maze(), &STYLES[index]))
}

fn draw(maze: &Maze, style: &Style) -> Bitmap {
    let square = mask(|x, y| is_between_walls(maze, x, y));
    let wall = rounded(&rounded(&square));
    let (door_x, door_y) = DOOR.centre();
    Bitmap::from_fn(WIDTH, HEIGHT, |x, y| {
        let (row, at) = (y + REACH, x + REACH);
        let beside = wall[row - 1][at] + wall[row + 1][at] + wall[row][at - 1] + wall[row][at + 1];
        let in_door = (door_x - TILE_WIDTH..door_x + TILE_WIDTH).contains(&x) && y == door_y + 3;
        Some(match (wall[row][at], beside) {
            (0, _) if in_door => YELLOW,
            (0, _) => BLACK,
            (_, ..4) => style.edge,
            _ if (style.pattern)(x, y) => style.fill,
            _ => BLACK,
        })
    })
}

/// Whether the four tile centres round a pixel are all wall.
fn is_between_walls(maze: &Maze, x: usize, y: usize) -> bool {
    let (right, below) = ((x + TILE_WIDTH / 2) / TILE_WIDTH, (y + TILE_HEIGHT / 2) / TILE_HEIGHT);
    let (left, above) = (right.saturating_sub(1), below.saturating_sub(1));
    let wall = |x: usize, y: usize| maze.is_wall(Tile::new(x, y.min(ROWS - 1)));
    wall(left, above) && wall(right, above) && wall(left, below) && wall(right, below)
}

fn rounded(wall: &Mask) -> Mask {
    let across: Vec<Vec<u8>> =
        wall.iter().map(|row| row.windows(SIDE).map(|run| run.iter().sum()).collect()).collect();
    let votes =
        |x: usize, y| across[y..y + SIDE].iter().map(|row| usize::from(row[x])).sum::<usize>();
    // A corner is only ever cut away, since filling one in would narrow a corridor.
    mask(|x, y| wall[y + REACH][x + REACH] == 1 && 2 * votes(x, y) > SIDE * SIDE)
}

fn mask(is_wall: impl Fn(usize, usize) -> bool) -> Mask {
    let mut mask = vec![[0; WIDTH + 2 * REACH]; HEIGHT + 2 * REACH];
    for y in 0..HEIGHT {
        for x in 0..WIDTH {
            mask[y + REACH][x + REACH] = is_wall(x, y).into();
        }
    }
    mask
}
