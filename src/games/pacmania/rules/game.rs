//! Scores, lives and turns.

use beigebox::Chance;

use super::board::{Board, Event, Steering};
use super::level::Level;

const LIVES: usize = 3;
const EXTRA_LIFE_SCORE: u32 = 10_000;
/// All that the screen has room for.
const SCORE_LIMIT: u32 = 9_999_999;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub score: u32,
    /// With the one in play.
    pub lives: usize,
    pub board: Board,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub players: Vec<Player>,
    /// Whose turn it is, as an index of `players`.
    pub turn: usize,
    chance: Chance,
}

impl Game {
    pub fn new(players: usize, chance: Chance) -> Self {
        let player = Player { score: 0, lives: LIVES, board: Board::new(Level::default()) };
        Self { players: vec![player; players], turn: 0, chance }
    }

    pub fn player(&self) -> &Player {
        &self.players[self.turn]
    }

    pub fn board(&self) -> &Board {
        &self.player().board
    }

    /// Plays one frame. If the last event is [`Event::Caught`], call [`Game::pass_turn`] next; if
    /// it is [`Event::Cleared`], [`Game::next_maze`].
    pub fn step(&mut self, steering: Steering) -> Vec<Event> {
        let player = &mut self.players[self.turn];
        let (before, mut events) = (player.score, player.board.step(steering, &mut self.chance));
        let points: u32 = events.iter().map(|event| event.points()).sum();
        player.score = (before + points).min(SCORE_LIMIT);
        if before < EXTRA_LIFE_SCORE && player.score >= EXTRA_LIFE_SCORE {
            player.lives += 1;
            events.insert(0, Event::ExtraLife);
        }
        if events.last() == Some(&Event::Caught) {
            player.lives = player.lives.saturating_sub(1);
        }
        events
    }

    pub fn next_maze(&mut self) {
        let board = &mut self.players[self.turn].board;
        *board = Board::new(Level(board.level.0 + 1));
    }

    /// To the next player who has a life left. False if nobody has.
    pub fn pass_turn(&mut self) -> bool {
        self.players[self.turn].board.restart();
        let count = self.players.len();
        let mut order = (1..=count).map(|step| (self.turn + step) % count);
        let next = order.find(|&index| self.players[index].lives > 0);
        self.turn = next.unwrap_or(self.turn);
        next.is_some()
    }
}
