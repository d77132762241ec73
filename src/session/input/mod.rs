//! What the user does with the host's keyboard, mouse and pads, and how that reaches the PC's.

mod sticks;
mod typist;

pub(crate) use self::sticks::Sticks;
#[cfg(all(test, feature = "pads"))]
pub(crate) use self::sticks::pad::Pad;
#[cfg(feature = "pads")]
pub(crate) use self::sticks::pad::{Arrow, PadEvent, PadId};
pub(crate) use self::typist::Typist;
use crate::bios::keyboard::layout;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    not(any(feature = "window", test)),
    expect(dead_code, reason = "only a window sees keys held")
)]
pub(crate) enum Input {
    /// A key has gone down. The number names it until it comes up.
    Press(u16, Stroke),
    Release(u16),
    /// A key whose release will not be seen, with the modifiers that go with it.
    Tap(Stroke, Modifiers),
    /// No more releases will be seen, as when the window loses focus.
    ReleaseAll,
    /// F11.
    SwitchScreen,
    /// F12.
    Menu,
    Quit,
}

/// What the user means by a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    /// The PC's key with this scan code, under whatever modifiers are held.
    Key(u8),
    /// This character, by whatever keys give it on the PC.
    Char(char),
    /// A key of the keypad, as its digit or as its cursor key, whatever Num Lock says.
    Keypad { code: u8, digit: bool },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
}

impl Stroke {
    /// The key with a name in `rom/keys.txt`.
    pub fn named(name: &str) -> Option<Self> {
        let code = layout::code_named(name)?;
        let has_digit = code >= layout::KEYPAD && !name.starts_with("Grey");
        Some(if has_digit { Self::Keypad { code, digit: false } } else { Self::Key(code) })
    }
}
