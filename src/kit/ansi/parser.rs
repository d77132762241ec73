//! Splits a stream of code page 437 into bytes and `ESC [` sequences.

use super::ESC;

/// Parameters past this many are dropped.
const MOST_PARAMETERS: usize = 16;
/// A sequence longer than this is line noise, and is given up.
const LONGEST_SEQUENCE: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    /// A character or a control.
    Byte(u8),
    Sequence(Sequence),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sequence {
    pub command: u8,
    /// The `?`, `=` or other mark of a private sequence.
    pub mark: Option<u8>,
    values: [u16; MOST_PARAMETERS],
    /// The index of the last parameter.
    last: usize,
}

impl Sequence {
    /// There is always one. An empty parameter is 0.
    pub fn parameters(&self) -> &[u16] {
        &self.values[..=self.last.min(MOST_PARAMETERS - 1)]
    }

    /// A parameter that counts from 1, for which 0 and nothing also mean 1.
    pub fn count(&self, index: usize) -> usize {
        self.values[index].max(1).into()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Parser {
    #[default]
    Ground,
    Escape,
    Within(Sequence, u8),
}

impl Parser {
    pub fn feed(&mut self, byte: u8) -> Option<Token> {
        match (&mut *self, byte) {
            (_, ESC) => *self = Self::Escape,
            (Self::Escape, b'[') => *self = Self::Within(Sequence::default(), 0),
            (Self::Within(sequence, _), 0x40..=0x7E) => {
                let sequence = Sequence { command: byte, ..*sequence };
                *self = Self::Ground;
                return Some(Token::Sequence(sequence));
            }
            (Self::Within(sequence, length), 0x20..=0x3F) if *length < LONGEST_SEQUENCE => {
                *length += 1;
                match (byte, sequence.values.get_mut(sequence.last)) {
                    (b'0'..=b'9', Some(value)) => {
                        *value = value.saturating_mul(10).saturating_add((byte - b'0').into());
                    }
                    (b'0'..=b'9', None) => {}
                    (b';', _) => sequence.last += 1,
                    _ => sequence.mark = Some(byte),
                }
            }
            _ => {
                *self = Self::Ground;
                return Some(Token::Byte(byte));
            }
        }
        None
    }

    pub fn is_between_tokens(&self) -> bool {
        *self == Self::Ground
    }
}
