//! What the two versions have in common: what they are asked to show, and the wait for a key
//! during which pictures move and tunes play.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use beigebox::bios::keyboard::{self, Key};
use beigebox::kit::sound::{Speaker, Tune};
use beigebox::{Hook, Pc, Result};

use super::art::Mood;
use super::menu::Menu;
use super::question::{CHOICES, Card};
use super::rules::{ROUND_LENGTH, Round, Verdict};
use super::saves::{AnswerKey, HighScore};

pub const CREDIT: &str = "A re-creation of The Trivia Machine, by Bob Perez, 1984";
pub const TITLE_KEYS: [(&str, &str); 3] =
    [("Space", "plays"), ("R", "reconfigures"), ("Esc", "quits")];
pub const QUESTION_HINT: &str = "Esc gives up";
pub const RESULT_HINT: &str = "Space plays again   Esc leaves";

const TICK_VECTOR: u8 = 0x1C;
const TICKS_A_FRAME: usize = 2;

/// One of the two versions of the game's screens.
pub trait Version {
    fn title(&mut self, high: &HighScore);
    fn menu(&mut self, menu: &Menu, high: &HighScore);
    /// Called again once there is a verdict.
    fn question(&mut self, board: &Board, high: &HighScore);
    fn timer(&mut self, time_left: u8);
    fn result(&mut self, summary: &Summary, high: &HighScore);
    /// Moves whatever moves on the page that is showing, nine times a second.
    fn animate(&mut self, frame: usize, mood: Mood);
}

/// The page that a version is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Title,
    Menu(&'static str),
    Question(usize),
    Result,
}

pub struct Board<'a> {
    pub round: &'a Round,
    /// From 0.
    pub index: usize,
    pub card: &'a Card,
    pub keys: [AnswerKey; CHOICES],
}

/// How a choice is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Open,
    Right,
    Wrong,
    Passed,
}

impl Board<'_> {
    pub fn verdict(&self) -> Option<Verdict> {
        self.round.verdicts.get(self.index).copied()
    }

    pub fn mark(&self, choice: usize) -> Mark {
        match self.verdict() {
            None => Mark::Open,
            Some(_) if choice == self.card.right => Mark::Right,
            Some(verdict) if verdict == Verdict::Wrong(choice) => Mark::Wrong,
            Some(_) => Mark::Passed,
        }
    }

    pub fn progress(&self) -> String {
        format!("Question {} of {ROUND_LENGTH}", self.index + 1)
    }

    pub fn announcement(&self) -> Option<String> {
        let answer = self.keys[self.card.right];
        Some(match self.verdict()? {
            Verdict::Right(time_left) => format!("Right, with {time_left} on the timer!"),
            Verdict::Wrong(_) => format!("Wrong. It was choice {answer}"),
            Verdict::OutOfTime => format!("Out of time. It was choice {answer}"),
        })
    }
}

pub struct Summary<'a> {
    pub round: &'a Round,
    pub is_record: bool,
}

impl Summary<'_> {
    pub fn lines(&self) -> [String; 2] {
        let Round { level, .. } = self.round;
        [
            format!("Final score {}", self.round.score()),
            format!(
                "{} of {ROUND_LENGTH} right at {} level",
                self.round.right_answers(),
                level.name()
            ),
        ]
    }

    pub fn comment(&self) -> &'static str {
        let perfect = self.round.score() == self.round.level.best_score();
        match self.round.right_answers() {
            _ if perfect && self.is_record => "A perfect round, and a new high score!",
            _ if self.is_record => "A new high score!",
            _ if perfect => "A perfect round. My circuits salute you.",
            17.. => "Impressive. Are you sure you are not a machine?",
            12.. => "Not bad at all, for a human.",
            7.. => "Your memory banks could do with a dusting.",
            _ => "Does not compute. Try another category?",
        }
    }

    pub fn mood(&self) -> Mood {
        if self.is_record || self.round.right_answers() >= 12 { Mood::Glad } else { Mood::Sorry }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Theme,
    Choose,
    Refuse,
    Hurry,
    Right,
    Wrong,
    Finish,
    Record,
}

impl Cue {
    fn notes(self) -> &'static str {
        match self {
            Self::Theme => {
                "T168 D5/8 F#5 A5 F#5 G5 B5 A5/4 E5/8 G5 B5 G5 A5/16 B5 C#6/8 D6/4 R/8 A5/16 E6/8"
            }
            Self::Choose => "T240 A5/16 D6",
            Self::Refuse => "T240 D3/8",
            Self::Hurry => "T240 A6/32",
            Self::Right => "T200 D5/16 A5 D6 F#6/8",
            Self::Wrong => "T160 F3/8 C#3/4",
            Self::Finish => "T168 A5/8 F#5 G5 E5 D5/4",
            Self::Record => "T190 D5/12 F#5 A5 D6/6 A5/12 B5 C#6 D6 E6/6 C#6/12 F#6/2",
        }
    }
}

pub struct Stage {
    pc: Pc,
    version: Box<dyn Version>,
    mood: Mood,
    speaker: Option<Speaker>,
    /// Counted here because the BIOS's own count starts again each day.
    ticks: Rc<Cell<usize>>,
    _counter: Hook,
    drawn: Option<(usize, Mood)>,
}

impl Stage {
    pub fn new(pc: &Pc, version: Box<dyn Version>, sound: bool) -> Self {
        let ticks = Rc::new(Cell::new(0));
        let count = ticks.clone();
        let _counter = pc.hook(TICK_VECTOR, move |_| count.set(count.get() + 1));
        let speaker = sound.then(|| Speaker::new(pc));
        Self { pc: pc.clone(), version, mood: Mood::Calm, speaker, ticks, _counter, drawn: None }
    }

    pub fn ticks(&self) -> usize {
        self.ticks.get()
    }

    pub fn sound(&mut self, cue: Cue) -> Result<()> {
        if let Some(speaker) = &mut self.speaker {
            speaker.play(&Tune::parse(cue.notes())?, 0);
        }
        Ok(())
    }

    pub fn hush(&mut self) {
        self.speaker.iter_mut().for_each(Speaker::silence);
    }

    /// Draws a page or a part of one, and then its moving parts.
    pub fn show(&mut self, mood: Mood, draw: impl FnOnce(&mut dyn Version)) {
        draw(self.version.as_mut());
        (self.mood, self.drawn) = (mood, None);
        self.animate();
    }

    /// Waits for a key, but no longer than until the next BIOS tick.
    pub async fn poll(&mut self) -> Result<Option<Key>> {
        self.animate();
        let note_ends = self.speaker.as_mut().and_then(Speaker::update);
        if keyboard::peek(&self.pc).is_none() {
            self.pc.halt_within(note_ends.unwrap_or(Duration::from_secs(1))).await?;
        }
        keyboard::read_within(&self.pc, Duration::ZERO).await
    }

    pub async fn key(&mut self) -> Result<Key> {
        loop {
            if let Some(key) = self.poll().await? {
                return Ok(key);
            }
        }
    }

    fn animate(&mut self) {
        let due = (self.ticks() / TICKS_A_FRAME, self.mood);
        if self.drawn.replace(due) != Some(due) {
            self.version.animate(due.0, due.1);
        }
    }
}
