//! Text drawn straight into video memory, on either adapter.

use super::{Attr, Rect};
use crate::Pc;
use crate::bios::cp437;
use crate::bios::video::{self, Mode, ROWS};

/// The lines that a frame is drawn with.
///
/// ```
/// use beigebox::kit::{Attr, Border, Rect, Screen};
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     Screen::open(&pc).frame(Rect::new(0, 0, 4, 2), Border::Single, Attr::PLAIN);
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.expect("└──┘").script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Border {
    /// `┌─┐`
    Single,
    /// `╔═╗`
    Double,
}

/// The text screen. Columns and rows count from 0, and what falls off the edge is not drawn.
///
/// ```
/// use beigebox::kit::{Attr, Border, Colour, Rect, Screen};
///
/// # async fn draw(pc: beigebox::Pc) -> beigebox::Result<()> {
/// let screen = Screen::open(&pc);
/// screen.frame(Rect::new(20, 10, 40, 5), Border::Double, Attr::ink(Colour::Cyan));
/// screen.centre(12, "Hello", Attr::ink(Colour::Yellow));
/// # Ok(()) }
/// # beigebox::Harness::with([beigebox::Program::new("it", draw)], "run it").expect("Hello");
/// ```
#[derive(Clone, Debug)]
pub struct Screen {
    pc: Pc,
    base: u32,
    columns: usize,
    mono: bool,
}

impl Screen {
    /// A blank screen of 80×25, with the cursor hidden.
    pub fn open(pc: &Pc) -> Self {
        if matches!(video::mode(pc), Mode::Text80 | Mode::Mono) {
            Self::current(pc).clear(Attr::PLAIN);
        } else {
            video::set_mode(pc, Mode::Text80);
        }
        video::show_cursor(pc, false);
        Self::current(pc)
    }

    /// The page that is showing, as it is, in whichever text mode is set.
    pub fn current(pc: &Pc) -> Self {
        let (mode, base) = (video::mode(pc), video::page_address(pc));
        Self { pc: pc.clone(), base, columns: mode.columns(), mono: mode == Mode::Mono }
    }

    /// Whether this is the MDA.
    pub fn is_mono(&self) -> bool {
        self.mono
    }

    /// Blanks the whole screen.
    pub fn clear(&self, attr: Attr) {
        self.fill(Rect::new(0, 0, self.columns, ROWS), ' ', attr);
    }

    /// Writes one line of text, and returns the column after it.
    pub fn print(&self, x: usize, y: usize, text: &str, attr: Attr) -> usize {
        let cells = cp437::encode(text).map(|code| (code, attr));
        self.put(x, y, cells);
        x.saturating_add(text.chars().count())
    }

    /// Writes one line of text in the middle of a row.
    pub fn centre(&self, y: usize, text: &str, attr: Attr) {
        self.print(self.columns.saturating_sub(text.chars().count()) / 2, y, text, attr);
    }

    /// Fills a block with one character.
    pub fn fill(&self, rect: Rect, character: char, attr: Attr) {
        let cell = [cp437::from_char(character).unwrap_or(b'?'), self.byte(attr)];
        for y in (rect.y..ROWS).take(rect.height) {
            if let Some((address, room)) = self.locate(rect.x, y) {
                self.pc.fill(address, cell, 2 * rect.width.min(room));
            }
        }
    }

    /// Draws a frame on the edge of a block, and blanks its inside.
    pub fn frame(&self, rect: Rect, border: Border, attr: Attr) {
        let [top, side, bottom] = match border {
            Border::Single => [['┌', '─', '┐'], ['│', ' ', '│'], ['└', '─', '┘']],
            Border::Double => [['╔', '═', '╗'], ['║', ' ', '║'], ['╚', '═', '╝']],
        };
        for (index, y) in (rect.y..ROWS).take(rect.height).enumerate() {
            let [left, middle, right] = match index {
                0 => top,
                _ if index + 1 == rect.height => bottom,
                _ => side,
            };
            let inside =
                std::iter::repeat_n(middle, rect.width.saturating_sub(2).min(self.columns));
            let row: String = [left].into_iter().chain(inside).chain([right]).collect();
            self.print(rect.x, y, &row, attr);
        }
    }

    /// Shows the cursor at a column and row, or hides it.
    pub fn set_cursor(&self, position: Option<(usize, usize)>) {
        if let Some((x, y)) = position {
            video::move_cursor(&self.pc, x, y);
        }
        video::show_cursor(&self.pc, position.is_some());
    }

    /// Writes a run of cells, as (code, attribute).
    pub(super) fn put(&self, x: usize, y: usize, cells: impl Iterator<Item = (u8, Attr)>) {
        let Some((address, room)) = self.locate(x, y) else { return };
        let (mut bytes, mut length) = ([0; 160], 0);
        for (code, attr) in cells.take(room) {
            bytes[length..][..2].copy_from_slice(&[code, self.byte(attr)]);
            length += 2;
        }
        self.pc.write(address, &bytes[..length]);
    }

    /// A cell's address, and how many cells there are from it to the edge.
    fn locate(&self, x: usize, y: usize) -> Option<(u32, usize)> {
        (x < self.columns && y < ROWS)
            .then(|| (self.base + 2 * (y * self.columns + x) as u32, self.columns - x))
    }

    fn byte(&self, attr: Attr) -> u8 {
        if self.mono { attr.mono_byte() } else { attr.byte() }
    }
}
