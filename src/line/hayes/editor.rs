//! Gathers a command line as it is typed.

use super::profile::{BACKSPACE, CR, Profile};

pub(super) const LONGEST_LINE: usize = 255;

#[derive(Default)]
enum State {
    #[default]
    Idle,
    AfterA,
    AfterAt(String),
    TooLong,
}

pub(super) enum Entry {
    Line(String),
    TooLong,
}

#[derive(Default)]
pub(super) struct Editor {
    state: State,
    /// For `A/`.
    last: String,
}

impl Editor {
    /// Adds what should be echoed to `echo`. Whatever comes before `AT` is ignored.
    pub fn take(&mut self, byte: u8, profile: &Profile, echo: &mut Vec<u8>) -> Option<Entry> {
        // The top bit may be parity.
        let key = byte & 0x7F;
        let ends = key == profile.registers[CR];
        if let State::AfterAt(line) = &mut self.state
            && !ends
            && (key == profile.registers[BACKSPACE] || key == 0x7F)
        {
            let back = profile.registers[BACKSPACE];
            echo.extend(line.pop().into_iter().flat_map(|_| [back, b' ', back]));
            return None;
        }
        echo.push(byte);
        self.state = match (std::mem::take(&mut self.state), key) {
            (State::TooLong, _) if ends => return Some(Entry::TooLong),
            (State::AfterAt(line), _) if ends => {
                self.last = line;
                return Some(Entry::Line(self.last.clone()));
            }
            (State::AfterA, b'/') => return Some(Entry::Line(self.last.clone())),
            (State::AfterAt(line), ..b' ') => State::AfterAt(line),
            (State::AfterAt(mut line), _) if line.len() < LONGEST_LINE => {
                line.push(key.into());
                State::AfterAt(line)
            }
            (State::AfterAt(_) | State::TooLong, _) => State::TooLong,
            (State::AfterA, b'T' | b't') => State::AfterAt(String::new()),
            (_, b'A' | b'a') => State::AfterA,
            _ => State::Idle,
        };
        None
    }

    pub fn abandon_line(&mut self) {
        self.state = State::Idle;
    }
}
