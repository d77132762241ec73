//! From a terminal's keys to the PC's, with stand-ins for those that a terminal cannot send.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::session::input::{Input, Modifiers, Stroke};

const HINT: &str = "A Alt  C Ctrl  S Shift  L Caps Lock  1-0 F1-F10  V F11  M F12  Q quit";

#[derive(Debug, Default)]
pub(super) struct Keys {
    /// Ctrl-] has been pressed, so the next key stands for another.
    prefixed: bool,
}

impl Keys {
    pub fn hint(&self) -> Option<&'static str> {
        self.prefixed.then_some(HINT)
    }

    pub fn translate(&mut self, event: KeyEvent) -> Option<Input> {
        let held = |modifier| event.modifiers.contains(modifier);
        let (ctrl, alt) = (held(KeyModifiers::CONTROL), held(KeyModifiers::ALT));
        let modifiers = Modifiers { shift: held(KeyModifiers::SHIFT), ctrl, alt };
        if event.kind == KeyEventKind::Release {
            return None;
        }
        if std::mem::take(&mut self.prefixed) {
            return stand_in(event.code.as_char()?.to_ascii_uppercase());
        }
        let stroke = match event.code {
            // Most terminals send the same byte for Ctrl-] and Ctrl-5.
            KeyCode::Char(']' | '5') if ctrl => {
                self.prefixed = true;
                return None;
            }
            KeyCode::F(11) => return Some(Input::SwitchScreen),
            KeyCode::F(12) => return Some(Input::Menu),
            KeyCode::F(number) => Stroke::named(&format!("F{number}"))?,
            KeyCode::Char(character) => Stroke::Char(character),
            KeyCode::BackTab => Stroke::named("Tab")?,
            named => Stroke::named(&format!("{named:?}"))?,
        };
        Some(Input::Tap(stroke, modifiers))
    }
}

fn stand_in(key: char) -> Option<Input> {
    let name = match key {
        'V' => return Some(Input::SwitchScreen),
        'M' => return Some(Input::Menu),
        'Q' => return Some(Input::Quit),
        'A' => "Alt".into(),
        'C' => "Ctrl".into(),
        'S' => "Shift".into(),
        'L' => "CapsLock".into(),
        '0' => "F10".into(),
        _ => format!("F{key}"),
    };
    Some(Input::Tap(Stroke::named(&name)?, Modifiers::default()))
}
