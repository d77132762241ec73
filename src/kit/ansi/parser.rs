//! Splits a stream into bytes and `ESC [` sequences, which is all that keys and answers need.

use super::ESC;

/// Parameters past this many are dropped.
const MOST_PARAMETERS: usize = 64;
/// The `intermediate` of a sequence whose form nothing here has a meaning for.
pub(super) const UNKNOWN_FORM: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// A character or a control.
    Byte(u8),
    Sequence(Sequence),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sequence {
    pub command: u8,
    /// The `?`, `=` or other mark of a private sequence.
    pub mark: Option<u8>,
    /// The space, `*` or the like before the command, which makes it another command.
    pub intermediate: Option<u8>,
    values: [u16; MOST_PARAMETERS],
    /// How many parameters have been begun.
    given: usize,
    /// A bit for each parameter that a colon joins to the one before.
    joined: u64,
}

impl Sequence {
    const EMPTY: Self = Self {
        command: 0,
        mark: None,
        intermediate: None,
        values: [0; MOST_PARAMETERS],
        given: 0,
        joined: 0,
    };

    /// There is always one. An empty parameter is 0.
    pub fn parameters(&self) -> &[u16] {
        &self.values[..self.given.clamp(1, MOST_PARAMETERS)]
    }

    pub fn has_parameters(&self) -> bool {
        self.given > 0
    }

    /// A parameter that counts from 1, for which 0 and nothing also mean 1.
    pub fn count(&self, index: usize) -> usize {
        self.values[index].max(1).into()
    }

    /// A parameter, unless it is 0 or missing.
    pub fn given(&self, index: usize) -> Option<usize> {
        Some(self.values[index].into()).filter(|&value| value != 0)
    }

    /// How many parameters after this one are joined to it by colons.
    pub fn joined_to(&self, index: usize) -> usize {
        self.joined.unbounded_shr(index as u32 + 1).trailing_ones() as usize
    }

    fn extend(&mut self, byte: u8) {
        match byte {
            _ if self.intermediate.is_some() => self.intermediate = Some(UNKNOWN_FORM),
            b'0'..=b'9' => {
                self.given = self.given.max(1);
                if let Some(value) = self.values.get_mut(self.given - 1) {
                    *value = value.saturating_mul(10).saturating_add((byte - b'0').into());
                }
            }
            b';' | b':' => {
                let index = self.given.clamp(1, MOST_PARAMETERS);
                self.joined |= u64::from(byte == b':').unbounded_shl(index as u32);
                self.given = index + 1;
            }
            b'<'..=b'?' if self.given == 0 && self.mark.is_none() => self.mark = Some(byte),
            b'<'..=b'?' => self.intermediate = Some(UNKNOWN_FORM),
            _ => self.intermediate = Some(byte),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Parser {
    #[default]
    Ground,
    Escape,
    Within(Sequence),
}

impl Parser {
    /// A byte that cannot be part of the sequence under way ends it, and counts as itself.
    pub fn feed(&mut self, byte: u8) -> Option<Token> {
        match (&mut *self, byte) {
            (_, ESC) => *self = Self::Escape,
            (Self::Escape, b'[') => *self = Self::Within(Sequence::EMPTY),
            (Self::Within(sequence), 0x40..=0x7E) => {
                let sequence = Sequence { command: byte, ..*sequence };
                *self = Self::Ground;
                return Some(Token::Sequence(sequence));
            }
            (Self::Within(sequence), 0x20..=0x3F) => sequence.extend(byte),
            _ => {
                *self = Self::Ground;
                return Some(Token::Byte(byte));
            }
        }
        None
    }
}
