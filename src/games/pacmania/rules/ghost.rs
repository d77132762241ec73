//! The four ghosts, and how each hunts.
//!
//! A ghost has no map. At each tile it takes the exit that lies nearest its target as the crow
//! flies, and it turns back only when the hunt's mood changes.

use beigebox::Chance;

use super::SECOND;
use super::grid::{COLUMNS, Direction, ROWS, Tile};
use super::level::Level;
use super::maze::{DEN, DOORSTEP, Ground, Maze};
use super::mover::{Mover, Speed};

const EYES_SPEED: Speed = Speed(200);
const DEN_SPEED: Speed = Speed(50);
const SLOWED_PERCENT: u32 = 58;
const FURY_PERCENT: u32 = 108;
/// Wisp notices the pacmaniac within this many tiles.
const WISP_SIGHT: isize = 7;

/// In tiles, and perhaps outside the maze.
type Target = (isize, isize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    /// Goes straight for him.
    Ember,
    /// Makes for where he is going.
    Moss,
    /// Comes from the side that Ember is not on.
    Amber,
    /// Drifts at random, until he comes near.
    Wisp,
}

impl Character {
    pub const ALL: [Self; 4] = [Self::Ember, Self::Moss, Self::Amber, Self::Wisp];

    pub fn name(self) -> &'static str {
        ["Ember", "Moss", "Amber", "Wisp"][self as usize]
    }

    /// `None` to wander.
    pub(super) fn target(self, own: Tile, hunt: &Hunt) -> Option<Target> {
        let ahead = |tiles: isize| {
            let ((x, y), (dx, dy)) = (signed(hunt.prey.tile()), hunt.prey.heading.delta());
            (x + tiles * dx, y + tiles * dy)
        };
        let (right, bottom) = (COLUMNS as isize, ROWS as isize);
        match (self, hunt.scatter) {
            (Self::Ember, true) if !hunt.fury => Some((right, 0)),
            (Self::Moss, true) => Some((0, 0)),
            (Self::Amber, true) => Some((right, bottom)),
            (Self::Wisp, true) => Some((0, bottom)),
            (Self::Ember, _) => Some(ahead(0)),
            (Self::Moss, _) => Some(ahead(4)),
            (Self::Amber, _) => {
                let ((x, y), (ember_x, ember_y)) = (ahead(2), signed(hunt.ember));
                Some((2 * x - ember_x, 2 * y - ember_y))
            }
            (Self::Wisp, _) => {
                Some(ahead(0)).filter(|&prey| squared(own, prey) <= WISP_SIGHT.pow(2))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Healthy,
    Weak,
    /// Eaten, and running home.
    Eyes,
}

/// What the ghosts know in one frame.
pub(super) struct Hunt {
    pub level: Level,
    pub prey: Mover,
    pub ember: Tile,
    pub scatter: bool,
    pub fury: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ghost {
    pub character: Character,
    pub mover: Mover,
    pub mood: Mood,
    /// Frames until it starts out of the den.
    pub wait: u32,
    pub(super) turning_back: bool,
}

impl Ghost {
    pub(super) fn new(character: Character, level: Level) -> Self {
        let (tile, heading) = match character {
            Character::Ember => (DOORSTEP, Direction::Left),
            Character::Moss => (DEN, Direction::Down),
            Character::Amber => (Tile { x: DEN.x - 2, ..DEN }, Direction::Right),
            Character::Wisp => (Tile { x: DEN.x + 2, ..DEN }, Direction::Left),
        };
        let wait = (character as u32 * level.den_wait()).saturating_sub(level.den_wait() / 2);
        let mover = Mover::new(tile, heading);
        Self { character, mover, mood: Mood::Healthy, wait, turning_back: false }
    }

    pub(super) fn step(&mut self, hunt: &Hunt, chance: &mut Chance) {
        if self.wait > 0 {
            self.wait -= 1;
            return;
        }
        let maze = hunt.level.maze();
        for _ in 0..self.mover.allowance(self.speed(maze, hunt)) {
            if self.mover.progress == 0 {
                if self.mood == Mood::Eyes && self.mover.from == DEN {
                    (self.mood, self.wait) = (Mood::Healthy, SECOND);
                    return;
                }
                self.mover.heading = self.choose(maze, hunt, chance);
            }
            self.mover.advance();
        }
    }

    fn speed(&self, maze: &Maze, hunt: &Hunt) -> Speed {
        let full = hunt.level.ghost_speed();
        match (self.mood, maze.ground[self.mover.tile()]) {
            (Mood::Eyes, _) => EYES_SPEED,
            (_, Ground::Den) => DEN_SPEED,
            (Mood::Weak, _) | (_, Ground::Tunnel) => full.percent(SLOWED_PERCENT),
            _ if hunt.fury && self.character == Character::Ember => full.percent(FURY_PERCENT),
            _ => full,
        }
    }

    fn choose(&mut self, maze: &Maze, hunt: &Hunt, chance: &mut Chance) -> Direction {
        let (tile, back) = (self.mover.from, self.mover.heading.reverse());
        let turning_back = std::mem::take(&mut self.turning_back);
        if self.mood == Mood::Eyes || maze.ground[tile] == Ground::Den {
            let leaving = self.mood != Mood::Eyes && tile.x == DEN.x;
            return maze.way_home[tile].filter(|_| !leaving).unwrap_or(Direction::Up);
        }
        if turning_back && maze.is_open(tile.next(back)) {
            return back;
        }
        let mut exits: Vec<_> = maze.exits(tile).filter(|&way| way != back).collect();
        // Ties fall by chance, so that no route through a maze can be learnt by heart.
        chance.shuffle(&mut exits);
        if self.mood == Mood::Weak {
            let prey = signed(hunt.prey.tile());
            exits.sort_by_key(|&way| squared(tile.next(way), prey) < squared(tile, prey));
        } else if let Some(target) = self.character.target(tile, hunt) {
            exits.sort_by_key(|&way| squared(tile.next(way), target));
        }
        exits.first().copied().unwrap_or(back)
    }
}

fn signed(tile: Tile) -> Target {
    (tile.x as isize, tile.y as isize)
}

/// The square of the distance.
fn squared(tile: Tile, (x, y): Target) -> isize {
    (tile.x as isize - x).pow(2) + (tile.y as isize - y).pow(2)
}
