//! Where a PC is shown and typed at: a window, or the user's terminal.

mod terminal;
mod typist;
#[cfg(feature = "window")]
mod window;

pub(crate) use self::terminal::restore_terminal;
pub(crate) use self::typist::Typist;
use super::monitor::Scene;
use super::session::Grip;

/// A front end. Dropping it puts back whatever it changed.
pub(crate) trait Front {
    /// What the user has done since the last call. It does not wait.
    fn poll(&mut self) -> Vec<Input>;

    /// The mouse as a joystick, as of the last poll, if this front end has one.
    fn mouse(&self) -> Option<Grip> {
        None
    }

    /// Shows a scene, at little cost if it looks like the last.
    fn show(&mut self, scene: &Scene) -> Result<(), String>;

    /// Whether it takes over standard output, and shows characters in place of dots.
    fn is_terminal(&self) -> bool;
}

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
        use crate::bios::keyboard::layout;
        let code = layout::code_named(name)?;
        let has_digit = code >= layout::KEYPAD && !name.starts_with("Grey");
        Some(if has_digit { Self::Keypad { code, digit: false } } else { Self::Key(code) })
    }
}

#[cfg(feature = "window")]
pub(crate) fn open_window(
    size: (usize, usize),
    borderless: bool,
) -> Result<Box<dyn Front>, String> {
    Ok(Box::new(window::Window::open(size, borderless)?))
}

#[cfg(not(feature = "window"))]
pub(crate) fn open_window(_: (usize, usize), _: bool) -> Result<Box<dyn Front>, String> {
    Err("this build has no window; use --ui terminal".into())
}

pub(crate) fn open_terminal() -> Result<Box<dyn Front>, String> {
    Ok(Box::new(terminal::Terminal::open()?))
}
