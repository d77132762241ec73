//! The ANSI-BBS terminal: a parser, the screen that it acts on, and that screen's painter.

mod console;
mod parser;
mod terminal;

pub(crate) use console::Console;
pub(crate) use parser::{Parser, Token};
pub(crate) use terminal::{COLUMNS, Cell, Terminal};

pub(crate) const ESC: u8 = 0x1B;

/// ANSI numbers colours red-green-blue from bit 0 and the PC blue-green-red; this converts either.
pub(crate) fn swap_red_and_blue(colour: u8) -> u8 {
    colour & 2 | (colour & 1) << 2 | colour >> 2 & 1
}
