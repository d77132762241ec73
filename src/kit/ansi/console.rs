//! A terminal on the PC's own screen, above a status line.
//!
//! Copying the screen up a row takes an 8088 longer than a short line takes at 14,400 baud. So
//! bytes go to a [`Terminal`] at once and the screen follows, with only the cells that differ: any
//! scrolls that come while it is being painted cost one more painting between them.

use std::ops::Range;

use super::grid::{COLUMNS, Cell, Row};
use super::{Mode, Terminal};
use crate::Pc;
use crate::bios::video::{self, ROWS};
use crate::kit::{Attr, Colour, Screen};

const STATUS: Attr = Attr::ink(Colour::Black).on(Colour::Grey);
const STATUS_ROW: usize = ROWS - 1;
/// A cell that no terminal holds, for a place on the screen that must be painted again.
const UNKNOWN: Cell = Cell { code: 0, attr: 0 };

pub(crate) struct Console {
    pub terminal: Terminal,
    pc: Pc,
    screen: Screen,
    painted: Vec<Row>,
    /// Where painting goes on from, so that rapid scrolling cannot starve the lower rows.
    next_row: usize,
    /// How many rows the view is scrolled back into the terminal's history.
    back: usize,
    cursor: Option<(usize, usize)>,
    /// The card has been told to show bright paper for blinking.
    ice: bool,
    /// It covers the last row of a terminal that has all 25.
    status: String,
}

impl Console {
    /// A terminal of 24 rows.
    pub fn open(pc: &Pc) -> Self {
        Self::with(pc, Terminal::new(STATUS_ROW))
    }

    pub fn with(pc: &Pc, terminal: Terminal) -> Self {
        let (pc, screen, painted) = (pc.clone(), Screen::open(pc), terminal.rows().to_vec());
        Self {
            terminal,
            pc,
            screen,
            painted,
            next_row: 0,
            back: 0,
            cursor: None,
            ice: false,
            status: String::new(),
        }
    }

    /// Opens with what another program's console was showing, if there was one.
    pub fn resume(pc: &Pc, terminal: Option<Terminal>) -> Self {
        let mut console = Self::open(pc);
        if let Some(terminal) = terminal {
            console.terminal = terminal;
            console.terminal.grid.touch_all();
        }
        console
    }

    /// Any music is passed over.
    pub fn feed(&mut self, bytes: impl IntoIterator<Item = u8>) {
        let mut bytes = bytes.into_iter();
        while self.feed_until_music(&mut bytes).is_some() {}
    }

    /// Stops at the end of the first music, and returns its notes.
    pub fn feed_until_music(&mut self, bytes: &mut impl Iterator<Item = u8>) -> Option<Vec<u8>> {
        let history = self.terminal.grid.history_rows();
        let music = bytes.find_map(|byte| {
            self.terminal.feed(byte);
            self.terminal.take_music()
        });
        // What the reader has scrolled back to stays where it is.
        if self.back > 0 && self.terminal.grid.changed != 0 {
            self.scroll((self.terminal.grid.history_rows() - history) as isize);
        }
        music
    }

    /// Moves the view back into the history, or forward if `rows` is negative.
    pub fn scroll(&mut self, rows: isize) {
        self.back = self.back.saturating_add_signed(rows).min(self.terminal.grid.history_rows());
        self.terminal.grid.touch_all();
    }

    /// Brings the whole screen up to date.
    pub fn paint(&mut self) {
        while self.paint_row() {}
    }

    /// Paints one changed row, in under a millisecond. False if that left none to do.
    pub fn paint_row(&mut self) -> bool {
        if self.ice != self.terminal.has(Mode::Ice) {
            self.ice = !self.ice;
            video::set_blink(&self.pc, !self.ice);
        }
        let changed = self.terminal.grid.changed;
        let below = changed & u64::MAX.unbounded_shl(self.next_row as u32);
        if changed != 0 {
            let y = if below != 0 { below } else { changed }.trailing_zeros() as usize;
            self.terminal.grid.changed &= !(1 << y);
            let covered = y == STATUS_ROW && self.has_status();
            let (new, old) = (self.terminal.grid.row(y, self.back), &mut self.painted[y]);
            if let Some(span) = differing(new, old).filter(|_| !covered) {
                let cells = new[span.clone()].iter();
                let cells = cells.map(|cell| (cell.code, Attr::from_byte(cell.attr)));
                self.screen.put(span.start, y, cells);
                *old = *new;
            }
            self.next_row = y + 1;
        }
        if self.terminal.grid.changed != 0 {
            return true;
        }
        self.next_row = 0;
        self.place_cursor();
        false
    }

    /// Whether the screen is up to date.
    pub fn is_painted(&self) -> bool {
        self.terminal.grid.changed == 0
            && self.cursor == self.wanted_cursor()
            && self.ice == self.terminal.has(Mode::Ice)
    }

    pub fn is_last_row_blank(&self) -> bool {
        self.terminal.grid.row(self.painted.len() - 1, self.back).iter().all(Cell::is_blank)
    }

    pub fn has_status(&self) -> bool {
        !self.status.is_empty()
    }

    /// Gives the status line's row back to a terminal that has one under it.
    pub fn clear_status(&mut self) {
        if let Some(row) = self.painted.get_mut(STATUS_ROW).filter(|_| !self.status.is_empty()) {
            *row = [UNKNOWN; COLUMNS];
            self.status.clear();
            self.terminal.grid.changed |= 1 << STATUS_ROW;
        }
    }

    /// Sets the status line's text at its two ends.
    pub fn set_status(&mut self, left: &str, right: &str) {
        let room = (COLUMNS - 3).saturating_sub(right.chars().count());
        let status = format!(" {left:<room$.room$} {right} ");
        if status != self.status {
            self.screen.print(0, STATUS_ROW, &status, STATUS);
            self.status = status;
        }
    }

    fn wanted_cursor(&self) -> Option<(usize, usize)> {
        self.terminal.has(Mode::Cursor).then(|| self.terminal.cursor())
    }

    fn place_cursor(&mut self) {
        let cursor = self.wanted_cursor();
        match (std::mem::replace(&mut self.cursor, cursor), cursor) {
            (old, new) if old == new => {}
            (Some(_), Some((x, y))) => video::move_cursor(&self.pc, x, y),
            _ => self.screen.set_cursor(cursor),
        }
    }
}

/// The next program expects blinking.
impl Drop for Console {
    fn drop(&mut self) {
        if self.ice {
            video::set_blink(&self.pc, true);
        }
    }
}

/// From the first column at which two rows differ to the last.
fn differing(new: &Row, old: &Row) -> Option<Range<usize>> {
    // With no early way out, the compiler compares many cells at a time.
    let differs: [u8; COLUMNS] = std::array::from_fn(|x| {
        u8::from((new[x].code != old[x].code) | (new[x].attr != old[x].attr))
    });
    let words = differs.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
    let mut words = words.enumerate().filter(|&(_, word)| word != 0);
    let first = words.next()?;
    let last = words.next_back().unwrap_or(first);
    let start = first.0 * 8 + first.1.trailing_zeros() as usize / 8;
    Some(start..last.0 * 8 + 8 - last.1.leading_zeros() as usize / 8)
}
