//! From switching on to the end of a round.

use std::time::Duration;

use beigebox::bios::keyboard::{self, Key};
use beigebox::bios::video::{self, Adapter};
use beigebox::kit::Screen;
use beigebox::kit::save::{self, Saved};
use beigebox::{Error, Pc, Problem, Result};

use super::art::{Art, Mood};
use super::colour::ColourVersion;
use super::menu::Menu;
use super::mono::MonoVersion;
use super::question::{Card, Question};
use super::rules::{self, FULL_TIME, Level, Round, Verdict};
use super::saves::{AnswerKey, CONFIG_FILE, Config, HIGH_SCORE_FILE, HighScore};
use super::setup;
use super::stage::{Board, Cue, Stage, Summary, Version};

/// From here down the machine frets, and ticks at every fifth count.
const HURRY: u8 = 25;
const APPLAUSE: Duration = Duration::from_millis(1200);
/// Long enough to find and read the right answer.
const CORRECTION: Duration = Duration::from_millis(2800);

/// Why the title page was left for good.
enum Exit {
    Quit,
    Reconfigure,
    Missing(Problem),
}

pub async fn main(pc: Pc) -> Result<()> {
    let home = video::adapter(&pc);
    run(&pc).await?;
    Screen::open(&pc);
    video::switch_to(&pc, home);
    Ok(())
}

async fn run(pc: &Pc) -> Result<()> {
    let mut config = match load(pc, CONFIG_FILE).await? {
        Some(config) => config,
        None => match configure(pc, &Config::default()).await? {
            Some(config) => config,
            None => return Ok(()),
        },
    };
    let mut high = load(pc, HIGH_SCORE_FILE).await?.unwrap_or_default();
    loop {
        match play(pc, &config, &mut high).await? {
            Exit::Quit => return Ok(()),
            Exit::Missing(problem) if !setup::offer_menu(pc, &problem).await? => return Ok(()),
            Exit::Missing(_) | Exit::Reconfigure => {}
        }
        config = configure(pc, &config).await?.unwrap_or(config);
    }
}

/// A save that cannot be used is reported, and the game goes on without it.
async fn load<T: Saved + Send + 'static>(pc: &Pc, path: &'static str) -> Result<Option<T>> {
    let (value, problem) = match pc.files(move |files| save::load(files, path)).await {
        Ok(outcome) => (outcome.value, outcome.damage),
        Err(problem) => (None, Some(problem)),
    };
    if let Some(problem) = problem {
        setup::warn(pc, &problem).await?;
    }
    Ok(value)
}

/// `None` if the menu was left with Esc.
async fn configure(pc: &Pc, old: &Config) -> Result<Option<Config>> {
    let Some(config) = setup::configure(pc, old.clone()).await? else { return Ok(None) };
    let new = config.clone();
    let saved = pc.files(move |files| save::update(files, CONFIG_FILE, |old| *old = new)).await;
    if let Some(problem) = saved.map_or_else(Some, |outcome| outcome.damage) {
        setup::warn(pc, &problem).await?;
    }
    Ok(Some(config))
}

async fn play(pc: &Pc, config: &Config, high: &mut HighScore) -> Result<Exit> {
    let drive = config.program;
    let art = match pc.files(move |files| drive.font(files)).await {
        Ok(font) => Art::new(font)?,
        Err(problem) => return Ok(Exit::Missing(problem)),
    };
    setup::move_to(pc, if config.colour { Adapter::Cga } else { Adapter::Mda });
    let stage = open(pc, &art, config)?;
    Game { pc, config, art, high, stage, category: 0, level: 0 }.title().await
}

/// Starts the version that suits the adapter in use.
fn open(pc: &Pc, art: &Art, config: &Config) -> Result<Stage> {
    let version: Box<dyn Version> = match video::adapter(pc) {
        Adapter::Mda => Box::new(MonoVersion::new(pc, art.clone())),
        _ => {
            let version = ColourVersion::new(pc, art.clone());
            Box::new(version.ok_or(Error::Other("the colour adapter does not answer".into()))?)
        }
    };
    Ok(Stage::new(pc, version, config.sound))
}

struct Game<'a> {
    pc: &'a Pc,
    config: &'a Config,
    art: Art,
    high: &'a mut HighScore,
    stage: Stage,
    /// Where the bar was left in each menu.
    category: usize,
    level: usize,
}

impl Game<'_> {
    async fn title(mut self) -> Result<Exit> {
        self.stage.sound(Cue::Theme)?;
        loop {
            self.stage.show(Mood::Calm, |version| version.title(self.high));
            match self.stage.key().await? {
                Key::Esc => return Ok(Exit::Quit),
                Key::Char('r' | 'R') => return Ok(Exit::Reconfigure),
                Key::Char(' ') | Key::Enter => {
                    if let Some(problem) = self.rounds().await? {
                        return Ok(Exit::Missing(problem));
                    }
                }
                _ => {}
            }
        }
    }

    /// Plays until the player goes back to the title page, or the questions cannot be found.
    async fn rounds(&mut self) -> Result<Option<Problem>> {
        loop {
            let drive = self.config.questions;
            let shelf = match self.pc.files(move |files| drive.shelf(files)).await {
                Ok(shelf) => shelf,
                Err(problem) => return Ok(Some(problem)),
            };
            let mut categories = Menu::of_categories(&shelf, self.category);
            if !self.choose(&mut categories).await? {
                return Ok(None);
            }
            self.category = categories.current;
            let Ok(category) = &shelf.entries[self.category].category else { continue };
            let subject = categories.items[self.category].name.clone();
            let mut levels = Menu::of_levels(&subject, self.level);
            if !self.choose(&mut levels).await? {
                continue;
            }
            self.level = levels.current;
            let mut round = Round { subject, level: Level::ALL[self.level], verdicts: Vec::new() };
            if self.round(&mut round, &category.questions).await? && !self.result(&round).await? {
                return Ok(None);
            }
        }
    }

    /// False if the player goes back.
    async fn choose(&mut self, menu: &mut Menu) -> Result<bool> {
        loop {
            let mood = if menu.items[menu.current].playable { Mood::Calm } else { Mood::Sorry };
            self.stage.show(mood, |version| version.menu(menu, self.high));
            match self.stage.key().await? {
                Key::Esc => return Ok(false),
                key if !menu.press(key) => {}
                _ if menu.items[menu.current].playable => {
                    return self.stage.sound(Cue::Choose).map(|()| true);
                }
                _ => self.stage.sound(Cue::Refuse)?,
            }
        }
    }

    /// False if the player gives up.
    async fn round(&mut self, round: &mut Round, questions: &[Question]) -> Result<bool> {
        let keys = self.config.keys;
        for (index, card) in rules::deal(questions, &mut self.pc.chance()).iter().enumerate() {
            self.stage.show(Mood::Curious, |version| {
                version.question(&Board { round, index, card, keys }, self.high);
                version.timer(FULL_TIME);
            });
            let Some(verdict) = self.answer(card, round.level).await? else { return Ok(false) };
            round.verdicts.push(verdict);
            let (mood, cue, pause) = match verdict {
                Verdict::Right(_) => (Mood::Glad, Cue::Right, APPLAUSE),
                _ => (Mood::Sorry, Cue::Wrong, CORRECTION),
            };
            let board = Board { round, index, card, keys };
            self.stage.show(mood, |version| version.question(&board, self.high));
            self.stage.sound(cue)?;
            let lingered = self.linger(pause).await;
            // A finished round counts, even if the player leaves or the power fails just then.
            if round.verdicts.len() < rules::ROUND_LENGTH && !lingered? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `None` if the player gives up.
    async fn answer(&mut self, card: &Card, level: Level) -> Result<Option<Verdict>> {
        // A key pressed before the question showed is no answer to it.
        keyboard::discard(self.pc);
        let read_by = self.pc.uptime() + rules::reading_time(&card.text);
        let (mut started, mut shown) = (self.stage.ticks(), FULL_TIME);
        loop {
            let key = self.stage.poll().await?;
            if self.pc.uptime() <= read_by {
                started = self.stage.ticks();
            }
            let time_left = level.time_left(self.stage.ticks() - started);
            if std::mem::replace(&mut shown, time_left) != time_left {
                let mood = if time_left <= HURRY { Mood::Anxious } else { Mood::Curious };
                self.stage.show(mood, |version| version.timer(time_left));
                if mood == Mood::Anxious && time_left.is_multiple_of(5) {
                    self.stage.sound(Cue::Hurry)?;
                }
            }
            let pressed = key.and_then(AnswerKey::of);
            match self.config.keys.iter().position(|&key| Some(key) == pressed) {
                _ if time_left == 0 => return Ok(Some(Verdict::OutOfTime)),
                Some(choice) => return Ok(Some(Verdict::of(card, choice, time_left))),
                None if key == Some(Key::Esc) => return Ok(None),
                None => {}
            }
        }
    }

    /// Leaves a page up until it is waved on, or for `pause` at most. False if the player leaves.
    async fn linger(&mut self, pause: Duration) -> Result<bool> {
        let end = self.pc.uptime().saturating_add(pause);
        while self.pc.uptime() < end {
            match self.stage.poll().await? {
                Some(Key::Esc) => return Ok(false),
                Some(Key::Char(' ') | Key::Enter) => break,
                _ => {}
            }
        }
        Ok(true)
    }

    /// False if the player has had enough.
    async fn result(&mut self, round: &Round) -> Result<bool> {
        let summary = Summary { round, is_record: self.record(round).await? };
        self.stage.show(summary.mood(), |version| version.result(&summary, self.high));
        self.stage.sound(if summary.is_record { Cue::Record } else { Cue::Finish })?;
        keyboard::discard(self.pc);
        self.linger(Duration::MAX).await
    }

    /// Offers the score to the file, which another PC may have changed. True if it is the highest.
    async fn record(&mut self, round: &Round) -> Result<bool> {
        let offered = round.clone();
        let offer = move |high: &mut HighScore| (high.offer(&offered), high.clone());
        let saved = self.pc.files(|files| save::update(files, HIGH_SCORE_FILE, offer)).await;
        let (is_record, problem) = match saved {
            Ok(outcome) => {
                *self.high = outcome.value.1;
                (outcome.value.0, outcome.damage)
            }
            Err(problem) => (self.high.offer(round), Some(problem)),
        };
        if let Some(problem) = problem {
            self.stage.hush();
            setup::warn(self.pc, &problem).await?;
            self.stage = open(self.pc, &self.art, self.config)?;
        }
        Ok(is_record)
    }
}
