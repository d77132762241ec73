//! The sysop's side of a call: the status line, and the keys that act on the caller.

use super::Door;
use crate::bios::keyboard::Key;

const TIME_STEP: i32 = 5;
const KEYS: &str = "Alt-C chat │ Alt-H hang up │ Alt-K caller's keys │ ↑↓ 5 minutes more or less";

/// What the sysop has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sysop {
    pub hangs_up: bool,
    pub chats: bool,
    /// The caller's keys are thrown away.
    pub has_the_keys: bool,
    shows_keys: bool,
}

impl Door {
    /// Acts on a key from the console, or gives it back if it is meant for the program.
    pub(super) fn obey_sysop(&mut self, key: Key) -> Option<Key> {
        let sysop = &mut self.sysop;
        match key {
            Key::Ctrl('S' | 'Q') => {}
            _ if self.serial.is_none() => return Some(key),
            Key::Alt('H') => sysop.hangs_up = true,
            Key::Alt('C') => sysop.chats ^= true,
            Key::Esc if sysop.chats => sysop.chats = false,
            Key::Alt('K') => sysop.has_the_keys ^= true,
            Key::F(9) => sysop.shows_keys ^= true,
            Key::Up => self.add_minutes(TIME_STEP),
            Key::Down => self.add_minutes(-TIME_STEP),
            _ => return Some(key),
        }
        self.status_minutes = None;
        None
    }

    pub(super) fn show_status(&mut self) {
        let minutes = self.minutes_left();
        if self.status_minutes.replace(minutes) == Some(minutes) {
            return;
        }
        if self.sysop.shows_keys {
            return self.console.set_status(KEYS, "");
        }
        let caller = &self.caller;
        let name = if caller.name.is_empty() { "Guest" } else { &caller.name };
        let doing = match self.sysop {
            Sysop { chats: true, .. } => "Chat: Esc ends it",
            Sysop { has_the_keys: true, .. } => "Caller's keys off",
            _ => &self.title,
        };
        let terminal = if caller.ansi { "ANSI" } else { "ASCII" };
        let details = match caller.baud {
            0 => "Local".into(),
            baud => {
                format!("Node {} │ {baud} baud │ {terminal} │ {minutes} min │ F9", caller.node)
            }
        };
        self.console.set_status(&format!("{name} │ {doing}"), &details);
    }
}
