//! Text attributes that suit either adapter.

use super::Colour;

/// The looks that the MDA can give to text.
///
/// ```
/// use beigebox::kit::{Attr, Colour, Mono};
///
/// const LINK: Attr = Attr::ink(Colour::LightBlue).mono(Mono::Underline);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mono {
    /// Lit on black.
    Normal,
    /// Brightly lit on black.
    Bright,
    /// Normal, with a line under it.
    Underline,
    /// Black on lit.
    Reverse,
}

/// How text looks: its colours, and what stands for them on a monochrome display.
///
/// ```
/// use beigebox::kit::{Attr, Colour, Mono};
///
/// const CHOSEN: Attr = Attr::ink(Colour::White).on(Colour::Red).mono(Mono::Reverse);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attr {
    byte: u8,
    mono: Option<Mono>,
}

const BLINK: u8 = 0x80;

impl Attr {
    /// Grey on black.
    pub const PLAIN: Self = Self::ink(Colour::Grey);

    /// A colour on black.
    pub const fn ink(ink: Colour) -> Self {
        Self::from_byte(ink as u8)
    }

    /// The same on another paper. Only the eight dark colours can be paper; a light one is taken
    /// as its dark twin.
    pub const fn on(self, paper: Colour) -> Self {
        Self { byte: self.byte & 0x8F | (paper as u8 & 7) << 4, ..self }
    }

    /// The same, blinking.
    pub const fn blinking(self) -> Self {
        Self { byte: self.byte | BLINK, ..self }
    }

    /// Says how it looks on the MDA. Unless told, light inks are bright, and dark ink on a paper
    /// other than black is reversed.
    pub const fn mono(self, look: Mono) -> Self {
        Self { mono: Some(look), ..self }
    }

    pub(crate) const fn from_byte(byte: u8) -> Self {
        Self { byte, mono: None }
    }

    pub(crate) fn is_underlined(self) -> bool {
        self.mono == Some(Mono::Underline)
    }

    /// The attribute byte for the CGA.
    pub(crate) const fn byte(self) -> u8 {
        self.byte
    }

    /// The attribute byte for the MDA, where the CGA's would underline blue and lose most papers.
    pub(crate) fn mono_byte(self) -> u8 {
        let look = match (self.mono, self.byte & 0x0F, self.byte >> 4 & 7) {
            (Some(look), ..) => look,
            (None, 0, 0) => return 0,
            (None, 0, _) | (None, 1..=8, 7) => Mono::Reverse,
            (None, 9.., _) => Mono::Bright,
            (None, ..) => Mono::Normal,
        };
        let byte = match look {
            Mono::Normal => 0x07,
            Mono::Bright => 0x0F,
            Mono::Underline => 0x01,
            Mono::Reverse => 0x70,
        };
        byte | self.byte & BLINK
    }
}
