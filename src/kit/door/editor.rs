//! Reading an answer: one key, or a line with editing that works on any terminal.

use super::Door;
use crate::Result;
use crate::bios::keyboard::Key;
use crate::kit::Colour;

/// The rest of the row. Less is shown from then on, but all of it tells one caller from another.
const TYPED_NAME_LIMIT: usize = 60;

/// What a line of input may hold.
///
/// ```
/// use beigebox::kit::door::{Door, Field};
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     let pin = Field::new(4).filter(|key| key.is_ascii_digit().then_some(key)).secret();
///     Door::run(&pc, "Bank", async |door| {
///         // The caller types 1x23456.
///         assert_eq!(door.read_line(pin).await?, "1234");
///         Ok(())
///     })
///     .await?;
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.type_text("1x23456\n").script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    limit: usize,
    filter: fn(char) -> Option<char>,
    secret: bool,
    text: String,
}

impl Field {
    /// Up to `limit` printable characters.
    pub fn new(limit: usize) -> Self {
        Self { limit, filter: Some, secret: false, text: String::new() }
    }

    /// Passes each character through `filter`, which may change or refuse it.
    pub fn filter(self, filter: fn(char) -> Option<char>) -> Self {
        Self { filter, ..self }
    }

    /// Echoes stars.
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// Starts with `text` already typed.
    pub fn starting_with(self, text: &str) -> Self {
        Self { text: text.into(), ..self }
    }
}

impl Door {
    /// The caller's name, which is asked for if nobody has given it yet.
    ///
    /// It is [`harmless`](crate::kit::text::harmless) and never empty, and [`Door::caller`] has it
    /// from then on. A game that keeps scores by name should use [`Door::sign_in`].
    pub async fn ask_name(&mut self) -> Result<String> {
        while self.caller.name.is_empty() {
            self.out.ink(Colour::Grey).text("What is your name? ").ink(Colour::White);
            let typed = self.read_line(Field::new(TYPED_NAME_LIMIT)).await?;
            self.caller.set_name(&typed);
            self.out.ink(Colour::Grey);
            self.status_minutes = None;
        }
        Ok(self.caller.name.clone())
    }

    /// Waits for one of `keys`, which are capitals or signs, and returns it without an echo.
    ///
    /// `\n` among them is Enter, and Esc stands for the last, so `"\nYN"` asks for yes or no.
    pub async fn key_among(&mut self, keys: &str) -> Result<char> {
        loop {
            let key = match self.key().await? {
                Key::Enter => Some('\n'),
                Key::Esc => keys.chars().last(),
                key => key.upper(),
            };
            if let Some(key) = key.filter(|&key| keys.contains(key)) {
                return Ok(key);
            }
        }
    }

    /// Reads up to Enter, then starts a new line.
    ///
    /// Backspace rubs out a character, Ctrl-W a word, and Ctrl-U, Ctrl-X or Esc the whole line.
    pub async fn read_line(&mut self, field: Field) -> Result<String> {
        let mut typed = Vec::new();
        let mut preset = field.text.chars().map(Key::Char);
        loop {
            let key = match preset.next() {
                Some(key) => key,
                None => self.key().await?,
            };
            let keep = match key {
                Key::Enter => break,
                Key::Char(character) if typed.len() < field.limit => {
                    if let Some(character) = (field.filter)(character) {
                        typed.push(character);
                        self.out.text(&if field.secret { '*' } else { character }.to_string());
                    }
                    continue;
                }
                Key::Backspace | Key::Delete => typed.len().saturating_sub(1),
                Key::Ctrl('W') => {
                    let word_end = typed.iter().rposition(|&c| c != ' ').unwrap_or(0);
                    typed[..word_end].iter().rposition(|&c| c == ' ').map_or(0, |space| space + 1)
                }
                Key::Ctrl('U' | 'X') | Key::Esc => 0,
                _ => continue,
            };
            self.out.rub_out(typed.len() - keep);
            typed.truncate(keep);
        }
        self.out.text("\n");
        Ok(typed.into_iter().collect())
    }
}
