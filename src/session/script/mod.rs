//! Scripts: reading them, and playing them. `docs/scripts.md` is the language's manual.

mod check;
mod parse;
mod player;

use std::time::Duration;

pub(crate) use self::player::Player;
use super::command::Command;

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Do(Command),
    Wait(Duration),
    Expect(String, Duration),
    /// Waits for the end of the call.
    Offline(Duration),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Script {
    /// For messages.
    name: String,
    /// The `set` lines that come before any other: they say what machine to switch on.
    pub preamble: Vec<(String, String)>,
    /// Each with the line that it came from.
    steps: Vec<(usize, Step)>,
    /// How many characters it types.
    typed: usize,
}

impl Script {
    /// Whether it saves any picture, so that frames must be kept.
    pub fn takes_pictures(&self) -> bool {
        let is_picture =
            |step: &Step| matches!(step, Step::Do(Command::Screenshot(_) | Command::Photo(_)));
        self.steps.iter().any(|(_, step)| is_picture(step))
    }
}
