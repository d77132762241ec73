//! Talking to the player on the stage.

use std::time::Duration;

use beigebox::Result;
use beigebox::bios::keyboard::Key;
use beigebox::kit::door::Reply;

use super::super::config::palette::Role::{self, Strong};
use super::super::prompts::{edit, yes_or_no};
use super::super::rules::game::{Game, same};
use super::super::rules::puzzle::Letter;
use super::super::rules::turn::VOWEL_PRICE;
use super::super::view::money;
use super::super::view::stage::Scene;
use super::super::view::wheel::Pose;
use super::super::visit::Visit;

const SECOND: Duration = Duration::from_secs(1);

impl Visit<'_> {
    /// Makes the stage show the game as it stands, at the player's turn or else at `rival`'s.
    pub(super) fn set_scene(&mut self, rival: Option<&str>) {
        let Game { round, wheel, .. } = &self.game;
        let mut purses = round.purses.clone();
        let is_listed = purses.iter().any(|purse| same(&purse.name, &self.name));
        if !is_listed && self.game.may_play(&self.name, &self.config).is_ok() {
            purses.push(round.purse_of(&self.name));
        }
        let vowel = format!("Vowel, {}", money(VOWEL_PRICE));
        let mut keys = vec![("S", "Spin"), ("V", &vowel), ("G", "Guess")];
        if !self.look.lean {
            keys.extend([("I", "How to play"), ("H", "Hall of fame")]);
        }
        keys.extend([("?", "More"), ("Q", "Quit")]);
        self.stage.scene = Scene {
            title: format!("Puzzle {}", round.number),
            category: round.puzzle.category.clone(),
            pattern: round.pattern(),
            called: round.called.clone(),
            purses,
            player: rival.unwrap_or(&self.name).into(),
            wheel: Some(Pose { place: *wheel, moving: false }),
            notes: keys.iter().map(|(key, meaning)| self.look.key(key, meaning)).collect(),
            banner: Vec::new(),
        };
    }

    pub(super) fn refresh(&mut self) {
        self.stage.refresh(self.door.out(), &self.look);
    }

    pub(super) fn say(&mut self, marked: &str) {
        self.stage.say(self.door.out(), &self.look, marked);
    }

    pub(super) fn hush(&mut self) {
        self.stage.hush(self.door.out(), &self.look);
    }

    pub(super) fn prompt(&mut self, marked: &str) {
        self.stage.prompt(self.door.out(), &self.look, marked);
    }

    /// Waits for one of `keys`, then clears what was said before.
    pub(super) async fn hot_key(&mut self, question: &str, keys: &str) -> Result<char> {
        self.prompt(question);
        let key = self.door.key_among(keys).await?;
        // Only ASC keeps a record on the screen; elsewhere the prompt is about to go.
        if !self.look.is_ansi() {
            self.door.out().text(key.to_string().trim());
        }
        self.hush();
        Ok(key)
    }

    /// The same for yes or no. `usual` is what Enter means.
    pub(super) async fn agree(&mut self, question: &str, usual: bool) -> Result<bool> {
        self.prompt(&yes_or_no(question, usual));
        let reply = if self.look.is_ansi() { Reply::Silent } else { Reply::Key };
        self.door.confirm(usual, reply).await.inspect(|_| self.hush())
    }

    /// `None` for Esc or Enter.
    pub(super) async fn letter(&mut self, question: &str) -> Result<Option<Letter>> {
        Ok(Letter::new(self.hot_key(question, "ABCDEFGHIJKLMNOPQRSTUVWXYZ\n").await?))
    }

    /// Reads a line. It is `None` if the player backs out, or the uptime `deadline` comes first.
    pub(super) async fn type_in(
        &mut self,
        question: &str,
        limit: usize,
        deadline: Option<Duration>,
    ) -> Result<Option<String>> {
        let mut typed = String::new();
        loop {
            let left = deadline.map(|deadline| deadline.saturating_sub(self.pc.uptime()));
            let wait = match left {
                Some(Duration::ZERO) => return Ok(None),
                Some(left) => self.show_clock(left),
                None => Duration::MAX,
            };
            self.prompt(&format!("{question}{}", Strong.on(&typed)));
            match self.door.key_within(wait).await? {
                Some(Key::Enter) if !typed.trim().is_empty() => return Ok(Some(typed)),
                Some(Key::Enter | Key::Esc) if deadline.is_none() => return Ok(None),
                Some(Key::Esc) => typed.clear(),
                Some(key) => edit(&mut typed, key, limit),
                None => {}
            }
        }
    }

    /// Puts the time on the stage, and returns how long that will be right for.
    pub(super) fn show_clock(&mut self, left: Duration) -> Duration {
        // At 300 baud a tick each second would keep the echo of typing waiting.
        let step = if self.look.lean { SECOND * 5 } else { SECOND };
        let steps = left.as_nanos().div_ceil(step.as_nanos()) as u32;
        let seconds = (step * steps).as_secs();
        let role = if seconds <= 5 { Role::Bad } else { Strong };
        self.stage.scene.notes =
            vec![String::new(), String::new(), role.on(format!("Time: {seconds:2}"))];
        left - step * steps.saturating_sub(1)
    }

    /// Waits at the sysop's second prompt. What was typed ahead was not meant for it.
    pub(super) async fn wait_for_key(&mut self) -> Result<()> {
        self.stage.pause(self.door.out(), &self.look);
        self.door.drain().await?;
        self.door.discard_keys();
        self.door.key().await?;
        self.stage.resume(self.door.out(), &self.look);
        self.hush();
        Ok(())
    }

    /// Lets the player take something in. True if they pressed a key to hurry on.
    pub(super) async fn linger(&mut self, time: Duration) -> Result<bool> {
        self.door.drain().await?;
        Ok(self.door.key_within(time).await?.is_some())
    }
}
