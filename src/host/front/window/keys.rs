//! From minifb's keys and characters to what the user meant.
//!
//! minifb reports a key going down and then, separately, the character that it typed. On some
//! layouts there is a character and no key. The character is the better witness; the key tells
//! when it is let go.

use std::sync::mpsc::Sender;

use minifb::{InputCallback, Key};

use crate::bios::keyboard::layout;
use crate::session::input::{Input, Modifiers, Stroke};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    Key(Key, bool),
    Char(char),
}

/// A callback hears of taps that begin and end between two polls.
pub(super) struct Listener(pub Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        _ = char::from_u32(code).map(|character| self.0.send(Event::Char(character)));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        _ = self.0.send(Event::Key(key, down));
    }
}

pub(super) fn translate(events: impl Iterator<Item = Event>) -> Vec<Input> {
    let (mut events, mut inputs) = (events.peekable(), Vec::new());
    while let Some(event) = events.next() {
        inputs.extend(match event {
            Event::Key(Key::F11, true) => Some(Input::SwitchScreen),
            Event::Key(Key::F12, true) => Some(Input::Menu),
            Event::Key(key, false) => Some(Input::Release(key as u16)),
            Event::Key(key, true) => {
                let next = events
                    .next_if(|next| matches!(next, Event::Char(typed) if can_type(key, *typed)));
                let typed = if let Some(Event::Char(typed)) = next { Some(typed) } else { None };
                stroke(key, typed.filter(|typed| !typed.is_control()))
                    .map(|stroke| Input::Press(key as u16, stroke))
            }
            Event::Char(control @ '\x01'..='\x1A') => {
                let letter =
                    layout::key_for(control as u8 + b'a' - 1).map(|(code, _)| Stroke::Key(code));
                letter.map(|letter| {
                    Input::Tap(letter, Modifiers { ctrl: true, ..Modifiers::default() })
                })
            }
            Event::Char(typed) => (!typed.is_control())
                .then_some(Input::Tap(Stroke::Char(typed), Modifiers::default())),
        });
    }
    inputs
}

/// Whether a character can have come from a key, and not from a later one that went unreported.
fn can_type(key: Key, typed: char) -> bool {
    match key {
        Key::Enter | Key::NumPadEnter | Key::Escape | Key::Tab | Key::Backspace | Key::Delete => {
            typed.is_control()
        }
        Key::Space => true,
        _ => name(key).is_none(),
    }
}

fn stroke(key: Key, typed: Option<char>) -> Option<Stroke> {
    const KEYPAD: [(Key, u8); 11] = [
        (Key::NumPad0, 0x52),
        (Key::NumPad1, 0x4F),
        (Key::NumPad2, 0x50),
        (Key::NumPad3, 0x51),
        (Key::NumPad4, 0x4B),
        (Key::NumPad5, 0x4C),
        (Key::NumPad6, 0x4D),
        (Key::NumPad7, 0x47),
        (Key::NumPad8, 0x48),
        (Key::NumPad9, 0x49),
        (Key::NumPadDot, 0x53),
    ];
    if let Some(&(_, code)) = KEYPAD.iter().find(|pad| pad.0 == key) {
        return Some(Stroke::Keypad { code, digit: typed.is_some() });
    }
    match (key, name(key), typed) {
        (Key::NumPadMinus, ..) => Stroke::named("GreyMinus"),
        (Key::NumPadPlus, ..) => Stroke::named("GreyPlus"),
        (_, Some(name), _) => Stroke::named(&name),
        (_, None, Some(typed)) => Some(Stroke::Char(typed)),
        // With Ctrl held there is no character, and the letter on the key is all there is.
        (_, None, None) => Stroke::named(format!("{key:?}").trim_start_matches("Key")),
    }
}

/// The PC's name for a key that means the same on every layout. Those it lacks get a name too.
fn name(key: Key) -> Option<String> {
    use Key::*;
    Some(match key {
        LeftShift => "Shift".into(),
        LeftCtrl | RightCtrl => "Ctrl".into(),
        LeftAlt | RightAlt => "Alt".into(),
        Escape => "Esc".into(),
        NumPadEnter => "Enter".into(),
        RightShift | Enter | Space | Tab | Backspace | CapsLock | NumLock | ScrollLock | Up
        | Down | Left | Right | Home | End | PageUp | PageDown | Insert | Delete | F1 | F2 | F3
        | F4 | F5 | F6 | F7 | F8 | F9 | F10 | LeftSuper | RightSuper | Menu | Pause => {
            format!("{key:?}")
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strokes(events: &[Event]) -> Vec<Stroke> {
        let stroke = |input| match input {
            Input::Press(_, stroke) | Input::Tap(stroke, _) => Some(stroke),
            _ => None,
        };
        translate(events.iter().copied()).into_iter().filter_map(stroke).collect()
    }

    #[test]
    fn a_character_outranks_its_key_and_needs_none() {
        let (down, typed) = (|key| Event::Key(key, true), Event::Char);
        assert_eq!(strokes(&[down(Key::Key7), typed('/')]), [Stroke::Char('/')]);
        assert_eq!(
            strokes(&[down(Key::LeftShift), typed('1')]),
            [Stroke::Key(0x2A), Stroke::Char('1')]
        );
        assert_eq!(strokes(&[down(Key::Enter), typed('\r')]), [Stroke::Key(0x1C)]);
        assert_eq!(strokes(&[down(Key::S), typed('\x13')]), [Stroke::Key(0x1F)]);
        assert_eq!(
            strokes(&[down(Key::NumPad8), typed('8'), down(Key::NumPad2), down(Key::Up)]),
            [(0x48, true), (0x50, false), (0x48, false)]
                .map(|(code, digit)| Stroke::Keypad { code, digit })
        );
    }
}
