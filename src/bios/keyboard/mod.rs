//! `INT 16h`: keys, from the ring of fifteen that the keyboard's interrupt fills.
//!
//! Left out: Ctrl with the keypad, Ctrl-NumLock, PrtSc and Ctrl-Alt-Del.
//!
//! ```
//! use beigebox::bios::keyboard::{self, Key};
//! use beigebox::{Pc, Result};
//!
//! async fn guest(pc: Pc) -> Result<()> {
//!     assert_eq!(keyboard::read(&pc).await?.upper(), Some('Y'));
//!     assert_eq!(keyboard::read(&pc).await?, Key::F(1));
//!     Ok(())
//! }
//! # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
//! # pc.key("y").key("F1");
//! # assert_eq!(pc.ending(), Some(Ok(())));
//! ```

mod interrupt;
pub(crate) mod layout;

use std::time::Duration;

pub(crate) use self::interrupt::on_interrupt;
pub use self::interrupt::take_scan_code;
use super::{bda, cp437, timer};
use crate::hw::keyboard::swap_tandy_arrows;
use crate::{Pc, Result};

pub(crate) const NUM_LOCK_ON: u8 = 0x20;
pub(crate) const CAPS_LOCK_ON: u8 = 0x40;
const RING_WORDS: u16 = 16;

/// A key as a program wants it, whether from the keyboard or from a caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "most are the key of that name")]
pub enum Key {
    /// A printable character of code page 437, space included.
    Char(char),
    Enter,
    Esc,
    Backspace,
    Tab,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    Insert,
    Delete,
    /// F1 to F10.
    F(u8),
    /// Ctrl with a character, given as a capital.
    Ctrl(char),
    /// Alt with a letter, given as a capital.
    Alt(char),
    /// Any other, by its BIOS scan code.
    Other(u8),
}

impl Key {
    /// The character, if it is one, with letters as capitals: for menus.
    pub fn upper(self) -> Option<char> {
        match self {
            Self::Char(character) => Some(character.to_ascii_uppercase()),
            _ => None,
        }
    }

    /// The key that a byte of code page 437 stands for.
    pub(crate) fn from_byte(byte: u8) -> Self {
        match byte {
            b'\r' => Self::Enter,
            0x1B => Self::Esc,
            0x08 | 0x7F => Self::Backspace,
            b'\t' => Self::Tab,
            ..0x20 => Self::Ctrl(char::from(byte + b'@')),
            _ => Self::Char(cp437::to_char(byte)),
        }
    }

    fn from_word([character, scan]: [u8; 2]) -> Self {
        match scan {
            _ if character != 0 => Self::from_byte(character),
            layout::F1..=layout::F10 => Self::F(scan - layout::F1 + 1),
            0x47 => Self::Home,
            0x48 => Self::Up,
            0x49 => Self::PageUp,
            0x4B => Self::Left,
            0x4D => Self::Right,
            0x4F => Self::End,
            0x50 => Self::Down,
            0x51 => Self::PageDown,
            0x52 => Self::Insert,
            0x53 => Self::Delete,
            _ => match layout::cap(scan).and_then(|cap| cap.shifted) {
                Some(letter @ b'A'..=b'Z') => Self::Alt(letter.into()),
                _ => Self::Other(scan),
            },
        }
    }
}

/// Waits for a key.
pub async fn read(pc: &Pc) -> Result<Key> {
    loop {
        match take(pc) {
            Some(key) => return pc.sleep(Duration::ZERO).await.map(|()| key),
            None => pc.halt().await?,
        }
    }
}

/// Waits for a key, but for `limit` at most.
pub async fn read_within(pc: &Pc, limit: Duration) -> Result<Option<Key>> {
    let end = pc.uptime().saturating_add(limit);
    loop {
        let (key, left) = (take(pc), end.saturating_sub(pc.uptime()));
        if key.is_some() || left.is_zero() {
            return pc.sleep(Duration::ZERO).await.map(|()| key);
        }
        pc.halt_within(left).await?;
    }
}

/// The next key, if one is waiting.
pub fn take(pc: &Pc) -> Option<Key> {
    let head = pc.peek_word(bda::RING_HEAD);
    (head != pc.peek_word(bda::RING_TAIL)).then(|| {
        let word = pc.peek_word(bda::SEGMENT + u32::from(head));
        pc.poke_word(bda::RING_HEAD, after(pc, head));
        Key::from_word(word.to_le_bytes())
    })
}

/// The next key, if one is waiting, which is left there.
pub fn peek(pc: &Pc) -> Option<Key> {
    let head = pc.peek_word(bda::RING_HEAD);
    (head != pc.peek_word(bda::RING_TAIL))
        .then(|| Key::from_word(pc.peek_word(bda::SEGMENT + u32::from(head)).to_le_bytes()))
}

/// Forgets the keys that are waiting.
pub fn discard(pc: &Pc) {
    pc.poke_word(bda::RING_HEAD, pc.peek_word(bda::RING_TAIL));
}

/// From bit 0 up: right Shift, left Shift, Ctrl, Alt, Scroll Lock, Num Lock, Caps Lock, Insert.
pub(crate) fn shift_flags(pc: &Pc) -> u8 {
    pc.peek(bda::SHIFT_FLAGS)
}

/// The name on the key with an IBM scan code, such as `A` or `PageUp`.
pub fn key_name(scan_code: u8) -> Option<&'static str> {
    layout::cap(scan_code).map(|cap| cap.name)
}

/// The ASCII character on the key with an IBM scan code, if it has one.
pub fn key_character(scan_code: u8, shifted: bool) -> Option<char> {
    let cap = layout::cap(scan_code)?;
    let character = if shifted { cap.shifted } else { cap.plain };
    character.filter(|ascii| (b' '..=b'~').contains(ascii)).map(char::from)
}

/// Whether the keyboard is a Tandy 1000's, whose arrows send other scan codes than IBM's.
pub fn is_tandy(pc: &Pc) -> bool {
    pc.peek(0xF_C000) == 0x21
}

/// A Tandy's BIOS hands programs IBM's codes.
fn from_keyboard(pc: &Pc, code: u8) -> u8 {
    if is_tandy(pc) { swap_tandy_arrows(code) } else { code }
}

pub(super) fn start(pc: &Pc) {
    let first = (bda::RING - bda::SEGMENT) as u16;
    for pointer in [bda::RING_START, bda::RING_HEAD, bda::RING_TAIL] {
        pc.poke_word(pointer, first);
    }
    pc.poke_word(bda::RING_END, first + 2 * RING_WORDS);
}

fn push(pc: &Pc, word: [u8; 2]) {
    let tail = pc.peek_word(bda::RING_TAIL);
    let next = after(pc, tail);
    if next == pc.peek_word(bda::RING_HEAD) {
        return timer::beep(pc);
    }
    pc.write(bda::SEGMENT + u32::from(tail), &word);
    pc.poke_word(bda::RING_TAIL, next);
}

fn after(pc: &Pc, pointer: u16) -> u16 {
    let next = pointer.wrapping_add(2);
    if next == pc.peek_word(bda::RING_END) { pc.peek_word(bda::RING_START) } else { next }
}
