//! The switches that a host sets with `ESC [ … h` and resets with `ESC [ … l`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// A character pushes the rest of its row to the right.
    Insert,
    /// The arrow keys send `ESC O` for `ESC [`.
    ApplicationKeys,
    /// Positions count from the corner of the scrolling region.
    Origin,
    Wrap,
    Cursor,
    NoBright,
    /// iCE colours: blinking means bright paper.
    Ice,
    NoBlink,
    /// The Backspace key sends 08, and not 7F.
    Backspace,
    /// `ESC [ s` sets the left and right margins, and does not save the cursor.
    SideMargins,
    /// The cursor stays in the last column until there is another character, as on a VT100.
    LateWrap,
    /// The same, and nothing undoes it.
    ForcedLateWrap,
}

impl Mode {
    /// Those with the mark `?`, by number.
    pub(super) const PRIVATE: [(u16, Self); 9] = [
        (1, Self::ApplicationKeys),
        (6, Self::Origin),
        (7, Self::Wrap),
        (25, Self::Cursor),
        (32, Self::NoBright),
        (33, Self::Ice),
        (35, Self::NoBlink),
        (67, Self::Backspace),
        (69, Self::SideMargins),
    ];

    pub(super) fn numbered(mark: Option<u8>, number: u16) -> Option<Self> {
        match (mark, number) {
            (None, 4) => Some(Self::Insert),
            (Some(b'='), 4) => Some(Self::LateWrap),
            (Some(b'='), 5) => Some(Self::ForcedLateWrap),
            (Some(b'='), 7) => Some(Self::Wrap),
            (Some(b'?'), _) => Self::PRIVATE.iter().find(|mode| mode.0 == number).map(|m| m.1),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Modes(u16);

impl Modes {
    pub const USUAL: Self =
        Self(1 << Mode::Wrap as u16 | 1 << Mode::Cursor as u16 | 1 << Mode::Backspace as u16);

    pub fn has(self, mode: Mode) -> bool {
        self.0 >> mode as u16 & 1 != 0
    }

    pub fn set(&mut self, mode: Mode, on: bool) {
        self.0 = self.0 & !(1 << mode as u16) | u16::from(on) << mode as u16;
    }
}
