//! From minifb's keys and characters to what the user meant.
//!
//! minifb reports a key going down and then, separately, the character that it typed. On some
//! layouts there is a character and no key. The character is the better witness; the key tells
//! when it is let go.

use std::mem::replace;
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
#[derive(Clone)]
pub(super) struct Listener {
    pub events: Sender<Event>,
    /// Whether Alt is down, where minifb does not report it.
    pub ask_alt: Option<fn() -> bool>,
}

impl Listener {
    pub fn report_alt(&self) {
        _ = self.ask_alt.map(|is_down| self.events.send(Event::Key(Key::LeftAlt, is_down())));
    }
}

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS gives each arrow and function key a character from this private range.
        let character = char::from_u32(code).filter(|_| !(0xF700..=0xF8FF).contains(&code));
        _ = character.map(|character| self.events.send(Event::Char(character)));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.report_alt();
        _ = self.events.send(Event::Key(key, down));
    }
}

#[derive(Default)]
pub(super) struct Translator {
    /// Whether Alt is a Mac's Option, which changes the character that a key types.
    pub has_option: bool,
    /// Whether the left and the right Alt are down.
    pub alts: [bool; 2],
}

impl Translator {
    pub fn translate(&mut self, events: impl Iterator<Item = Event>) -> Vec<Input> {
        let (mut events, mut inputs) = (events.peekable(), Vec::new());
        while let Some(event) = events.next() {
            // Windows and macOS tell of Alt again though it has not moved.
            if let Event::Key(key @ (Key::LeftAlt | Key::RightAlt), down) = event
                && replace(&mut self.alts[usize::from(key == Key::RightAlt)], down) == down
            {
                continue;
            }
            inputs.extend(match event {
                Event::Key(Key::F11, true) => Some(Input::SwitchScreen),
                Event::Key(Key::F12, true) => Some(Input::Menu),
                Event::Key(key, false) => Some(Input::Release(key as u16)),
                Event::Key(key, true) => {
                    let next =
                        events.next_if(|next| matches!(next, Event::Char(c) if can_type(key, *c)));
                    self.press(key, if let Some(Event::Char(c)) = next { Some(c) } else { None })
                }
                Event::Char(control @ '\x01'..='\x1A') => {
                    let ctrl = Modifiers { ctrl: true, ..Modifiers::default() };
                    layout::key_for(control as u8 + b'a' - 1)
                        .map(|(code, _)| Input::Tap(Stroke::Key(code), ctrl))
                }
                Event::Char(typed) => (!typed.is_control())
                    .then_some(Input::Tap(Stroke::Char(typed), Modifiers::default())),
            });
        }
        inputs
    }

    fn press(&self, key: Key, typed: Option<char>) -> Option<Input> {
        // With Option, `˙` stands for Alt-H. But many layouts need it for `@` or `[`, as AltGr.
        let with_option = self.has_option && self.alts.contains(&true);
        let typed = typed.filter(|typed| !typed.is_control() && (!with_option || typed.is_ascii()));
        Some(match stroke(key, typed)? {
            stroke @ Stroke::Char(_) if with_option => {
                Input::Tap(stroke, Modifiers { ctrl: true, alt: true, shift: false })
            }
            stroke => Input::Press(key as u16, stroke),
        })
    }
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
    use std::cell::Cell;
    use std::time::Duration;

    use super::*;
    use crate::session::input::Typist;

    fn strokes(events: &[Event]) -> Vec<Stroke> {
        let stroke = |input| match input {
            Input::Press(_, stroke) | Input::Tap(stroke, _) => Some(stroke),
            _ => None,
        };
        Translator::default()
            .translate(events.iter().copied())
            .into_iter()
            .filter_map(stroke)
            .collect()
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

    thread_local!(static ALT: Cell<bool> = const { Cell::new(false) });

    /// The PC's keys that move when minifb makes these calls on that system.
    fn moves(system: &str, calls: impl Fn(&mut Listener)) -> String {
        let (events, heard) = std::sync::mpsc::channel();
        let ask_alt = (system == "Windows").then_some((|| ALT.get()) as fn() -> bool);
        calls(&mut Listener { events, ask_alt });
        let mut translator = Translator { has_option: system == "macOS", alts: [false; 2] };
        let mut typist = Typist::default();
        for input in translator.translate(heard.try_iter()) {
            typist.accept(input, Duration::ZERO, 0);
        }
        let name = |(_, code, down)| {
            format!("{}{}", if down { '+' } else { '-' }, layout::cap(code).unwrap().name)
        };
        std::iter::from_fn(|| typist.take(Duration::MAX)).map(name).collect::<Vec<_>>().join(" ")
    }

    fn tap(listener: &mut Listener, key: Key, typed: char) {
        listener.set_key_state(key, true);
        listener.add_char(typed.into());
        listener.set_key_state(key, false);
    }

    #[test]
    fn windows_is_asked_for_alt_at_each_key_and_each_poll() {
        let alt_h_then_x = |listener: &mut Listener| {
            ALT.set(true);
            tap(listener, Key::H, 'h');
            ALT.set(false);
            tap(listener, Key::X, 'x');
        };
        assert_eq!(moves("Windows", alt_h_then_x), "+Alt +H -H -Alt +X -X");
        let alone = |listener: &mut Listener| {
            for is_down in [false, true, true, false] {
                ALT.set(is_down);
                listener.report_alt();
            }
        };
        assert_eq!(moves("Windows", alone), "+Alt -Alt");
    }

    #[test]
    fn a_macs_arrows_and_function_keys_type_nothing() {
        assert_eq!(moves("macOS", |listener| tap(listener, Key::Up, '\u{F700}')), "+Up -Up");
        assert_eq!(moves("macOS", |listener| tap(listener, Key::F1, '\u{F704}')), "+F1 -F1");
    }

    #[test]
    fn option_is_alt_unless_it_gives_an_ascii_character() {
        let with_option = |key, typed| {
            moves("macOS", |listener| {
                listener.set_key_state(Key::LeftAlt, true);
                listener.set_key_state(Key::RightAlt, false);
                tap(listener, key, typed);
                listener.set_key_state(Key::LeftAlt, false);
                tap(listener, Key::Key2, 'é');
            })
        };
        let e_acute = "+Alt +End -End +PageDown -PageDown +Insert -Insert -Alt";
        assert_eq!(with_option(Key::H, '˙'), format!("+Alt +H -H -Alt {e_acute}"));
        assert_eq!(with_option(Key::X, '≈'), format!("+Alt +X -X -Alt {e_acute}"));
        assert_eq!(with_option(Key::Key5, '['), format!("+Alt -Alt +[ -[ +Alt -Alt {e_acute}"));
    }
}
