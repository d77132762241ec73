//! The computer's play, for the demonstration. It steers as a player does, under the same rules.
//!
//! At each tile it ranks the ways by their food, and takes the best in which it can imagine
//! staying alive. It knows the ghosts' habits, but has to guess at their luck.

use std::cmp::Reverse;
use std::collections::VecDeque;

use beigebox::Chance;

use super::SECOND;
use super::board::{Board, Event, Steering};
use super::ghost::Mood;
use super::grid::{Direction, Grid, Tile};
use super::maze::{Dot, PRIZE_TILE};

/// How many tiles ahead it imagines.
const FORESIGHT: u32 = 20;
/// How many steps out of its way it goes for a weak ghost or a prize.
const TREAT: i32 = 12;
/// What turning back costs, in steps, lest it dither between two meals.
const TURNING_BACK: i32 = 3;

#[derive(Debug)]
pub struct Pilot {
    /// The tile that it last thought at, and what it chose.
    plan: Option<(Tile, Direction)>,
    guesses: Chance,
}

impl Default for Pilot {
    fn default() -> Self {
        Self { plan: None, guesses: Chance::new(1990) }
    }
}

impl Pilot {
    /// The way to hold in this frame.
    pub fn steer(&mut self, board: &Board) -> Direction {
        let tile = board.pacmaniac.tile();
        let kept = self.plan.filter(|plan| plan.0 == tile);
        let plan = kept.unwrap_or_else(|| (tile, self.choose(board)));
        self.plan.insert(plan).1
    }

    fn choose(&mut self, board: &Board) -> Direction {
        let him = board.pacmaniac;
        let mut ways: Vec<_> = board.level.maze().exits(him.tile()).collect();
        let cost = |way| if way == him.heading.reverse() { TURNING_BACK } else { 0 };
        ways.sort_by_cached_key(|&way| Reverse(food(board, way) - cost(way)));
        self.safest(board, ways, FORESIGHT).0
    }

    /// The first of `ways` by which he lasts `tiles` tiles, or else the one by which he lasts
    /// longest; and how long that is.
    fn safest(
        &mut self,
        board: &Board,
        ways: impl IntoIterator<Item = Direction>,
        tiles: u32,
    ) -> (Direction, u32) {
        let mut best = (board.pacmaniac.heading, 0);
        for way in ways {
            let lasts = self.imagine(board.clone(), way, tiles);
            if lasts > best.1 {
                best = (way, lasts);
            }
            if lasts == tiles {
                break;
            }
        }
        best
    }

    /// For how many of `tiles` he can last if he starts that way, and never turns back.
    fn imagine(&mut self, mut board: Board, way: Direction, tiles: u32) -> u32 {
        let start = board.pacmaniac.tile();
        while board.pacmaniac.tile() == start {
            match board.step(Steering { pressed: None, held: Some(way) }, &mut self.guesses).last()
            {
                Some(Event::Caught) => return 0,
                Some(Event::Cleared) => return tiles,
                _ => {}
            }
        }
        let onward = board.level.maze().exits(board.pacmaniac.tile());
        let onward = onward.filter(|&next| next != way.reverse());
        1 + if tiles > 1 { self.safest(&board, onward, tiles - 1).1 } else { 0 }
    }
}

/// The worth of the best food by one way, less the steps to it.
fn food(board: &Board, first: Direction) -> i32 {
    let (maze, origin) = (board.level.maze(), board.pacmaniac.tile());
    let (mut seen, mut best) = (Grid::filled(false), i32::from(i16::MIN));
    seen[origin] = true;
    let mut frontier = VecDeque::from([(origin.next(first), 1)]);
    while let Some((tile, steps)) = frontier.pop_front().filter(|(_, steps)| TREAT - steps > best) {
        if !std::mem::replace(&mut seen[tile], true) {
            best = worth(board, tile).map_or(best, |worth| best.max(worth - steps));
            frontier.extend(maze.exits(tile).map(|way| (tile.next(way), steps + 1)));
        }
    }
    best
}

fn worth(board: &Board, tile: Tile) -> Option<i32> {
    let is_weak_ghost = board.weakness > 2 * SECOND
        && board.ghosts.iter().any(|ghost| ghost.mood == Mood::Weak && ghost.mover.tile() == tile);
    if is_weak_ghost || tile == PRIZE_TILE && board.prize().is_some() {
        return Some(TREAT);
    }
    // A large dot is wasted on ghosts that are weak already.
    board.dot(tile).map(|dot| if dot == Dot::Large && board.weakness > 0 { -TREAT } else { 0 })
}
