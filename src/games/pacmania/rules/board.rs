//! One maze in play: who is where, and what is left to eat.

use beigebox::Chance;

use super::SECOND;
use super::ghost::{Character, Ghost, Hunt, Mood};
use super::grid::{Direction, Grid, Tile};
use super::level::{DOT_POINTS, LARGE_DOT_POINTS, Level, Prize, ghost_points};
use super::maze::{Dot, PRIZE_TILE};
use super::mover::Mover;

/// A prize appears when this many dots have been eaten.
const PRIZE_DOTS: [usize; 2] = [70, 170];
const PRIZE_TIME: u32 = 10 * SECOND;
const FLASH_TIME: u32 = 2 * SECOND;
/// A turn still counts when it comes this many pixels too late.
const LATE_TURN: usize = 2;

/// What the player asks for in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Steering {
    /// Newly pressed. It is remembered until it can be obeyed, or another replaces it.
    pub pressed: Option<Direction>,
    /// The newest of those that are being held.
    pub held: Option<Direction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Ate(Dot),
    AtePrize(Prize),
    AteGhost { character: Character, points: u32 },
    ExtraLife,
    Caught,
    Cleared,
}

impl Event {
    pub fn points(self) -> u32 {
        match self {
            Self::Ate(Dot::Small) => DOT_POINTS,
            Self::Ate(Dot::Large) => LARGE_DOT_POINTS,
            Self::AtePrize(prize) => prize.points(),
            Self::AteGhost { points, .. } => points,
            Self::ExtraLife | Self::Caught | Self::Cleared => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub level: Level,
    pub pacmaniac: Mover,
    pub ghosts: [Ghost; 4],
    /// The pixels that he has come, which time his bite.
    pub stride: usize,
    pub(super) dots: Grid<Option<Dot>>,
    pub(super) dots_left: usize,
    /// Frames until the ghosts recover.
    pub(super) weakness: u32,
    ghosts_eaten: u32,
    prize_time: u32,
    /// Frames of hunting in this life. It stands still while the ghosts are weak.
    clock: u32,
    queued: Option<Direction>,
}

impl Board {
    pub fn new(level: Level) -> Self {
        let maze = level.maze();
        Self {
            level,
            pacmaniac: Mover::new(maze.start, Direction::Left),
            ghosts: Character::ALL.map(|character| Ghost::new(character, level)),
            stride: 0,
            dots: maze.dots.clone(),
            dots_left: maze.dot_count,
            weakness: 0,
            ghosts_eaten: 0,
            prize_time: 0,
            clock: 0,
            queued: None,
        }
    }

    pub fn dot(&self, tile: Tile) -> Option<Dot> {
        self.dots[tile]
    }

    /// From 0 in a fresh maze to 100 in a cleared one.
    pub fn percent_eaten(&self) -> usize {
        100 - 100 * self.dots_left / self.level.maze().dot_count
    }

    /// Whether a wall has stopped him.
    pub fn is_at_wall(&self) -> bool {
        !self.level.maze().is_open(self.pacmaniac.from.next(self.pacmaniac.heading))
    }

    pub fn prize(&self) -> Option<Prize> {
        (self.prize_time > 0).then(|| self.level.prize())
    }

    pub fn has(&self, mood: Mood) -> bool {
        self.ghosts.iter().any(|ghost| ghost.mood == mood)
    }

    /// The frames left, if the weak ghosts are about to recover.
    pub fn warning(&self) -> Option<u32> {
        (1..=FLASH_TIME).contains(&self.weakness).then_some(self.weakness)
    }

    /// Everyone goes back to the start; the dots stay eaten.
    pub(super) fn restart(&mut self) {
        *self =
            Self { dots: self.dots.clone(), dots_left: self.dots_left, ..Self::new(self.level) };
    }

    /// Plays one frame. [`Event::Caught`] or [`Event::Cleared`], if either happens, comes last.
    pub(super) fn step(&mut self, steering: Steering, chance: &mut Chance) -> Vec<Event> {
        let mut events = Vec::new();
        self.keep_time();
        self.queued = steering.pressed.or(self.queued);
        for _ in 0..self.pacmaniac.allowance(self.level.pacmaniac_speed()) {
            self.move_pacmaniac(steering.held);
            self.eat(&mut events);
        }
        if self.dots_left == 0 {
            events.push(Event::Cleared);
            return events;
        }
        let hunt = self.hunt();
        self.ghosts.iter_mut().for_each(|ghost| ghost.step(&hunt, chance));
        events.extend(self.collide());
        events
    }

    pub(super) fn hunt(&self) -> Hunt {
        Hunt {
            level: self.level,
            prey: self.pacmaniac,
            ember: self.ghosts[Character::Ember as usize].mover.tile(),
            scatter: self.level.is_scatter(self.clock),
            fury: self.dots_left <= self.level.fury_dots(),
        }
    }

    fn keep_time(&mut self) {
        self.prize_time = self.prize_time.saturating_sub(1);
        if self.weakness > 0 {
            self.weakness -= 1;
            for ghost in &mut self.ghosts {
                if self.weakness == 0 && ghost.mood == Mood::Weak {
                    ghost.mood = Mood::Healthy;
                }
            }
            return;
        }
        self.clock += 1;
        if self.level.is_scatter(self.clock) != self.level.is_scatter(self.clock - 1) {
            self.ghosts.iter_mut().for_each(|ghost| ghost.turning_back = true);
        }
    }

    fn move_pacmaniac(&mut self, held: Option<Direction>) {
        if self.queued.is_some_and(|way| self.turn(way)) {
            self.queued = None;
        } else if let Some(way) = held {
            self.turn(way);
        }
        if !self.is_at_wall() {
            self.pacmaniac.advance();
            self.stride += 1;
        }
    }

    /// Whether he could take that way, and now has.
    fn turn(&mut self, way: Direction) -> bool {
        let mover = &mut self.pacmaniac;
        if mover.progress > 0 && way == mover.heading.reverse() {
            mover.turn_back();
        } else if way != mover.heading
            && mover.progress <= LATE_TURN
            && self.level.maze().is_open(mover.from.next(way))
        {
            (mover.heading, mover.progress) = (way, 0);
        }
        mover.heading == way
    }

    fn eat(&mut self, events: &mut Vec<Event>) {
        let tile = self.pacmaniac.tile();
        if let Some(prize) = self.prize().filter(|_| tile == PRIZE_TILE) {
            self.prize_time = 0;
            events.push(Event::AtePrize(prize));
        }
        let Some(dot) = self.dots[tile].take() else { return };
        events.push(Event::Ate(dot));
        self.dots_left -= 1;
        if PRIZE_DOTS.contains(&(self.level.maze().dot_count - self.dots_left)) {
            self.prize_time = PRIZE_TIME;
        }
        if dot == Dot::Large {
            (self.weakness, self.ghosts_eaten) = (self.level.weakness(), 0);
            for ghost in self.ghosts.iter_mut().filter(|ghost| ghost.mood != Mood::Eyes) {
                (ghost.mood, ghost.turning_back) = (Mood::Weak, true);
            }
        }
    }

    /// One ghost a frame, so that each has its moment on the screen.
    fn collide(&mut self) -> Option<Event> {
        let meets =
            |ghost: &&mut Ghost| ghost.mood != Mood::Eyes && ghost.mover.touches(&self.pacmaniac);
        let ghost = self.ghosts.iter_mut().find(meets)?;
        if ghost.mood == Mood::Healthy {
            return Some(Event::Caught);
        }
        ghost.mood = Mood::Eyes;
        let points = ghost_points(self.ghosts_eaten);
        self.ghosts_eaten += 1;
        Some(Event::AteGhost { character: ghost.character, points })
    }
}
