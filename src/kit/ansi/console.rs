//! A terminal on the PC's own screen, above a status line.
//!
//! Copying the screen up a row takes an 8088 longer than a short line takes at 14,400 baud. So
//! bytes go to a [`Terminal`] at once and the screen follows, with only the cells that differ: any
//! scrolls that come while it is being painted cost one more painting between them.

use super::terminal::{COLUMNS, Cell, Terminal};
use crate::Pc;
use crate::bios::video::{self, ROWS};
use crate::kit::{Attr, Colour, Screen};

const STATUS: Attr = Attr::ink(Colour::Black).on(Colour::Grey);

pub(crate) struct Console {
    pub terminal: Terminal,
    pc: Pc,
    screen: Screen,
    painted: Vec<[Cell; COLUMNS]>,
    /// Where painting goes on from, so that rapid scrolling cannot starve the lower rows.
    next_row: usize,
    cursor: Option<(usize, usize)>,
    status: String,
}

impl Console {
    pub const ROWS: usize = ROWS - 1;

    pub fn open(pc: &Pc) -> Self {
        let terminal = Terminal::new(Self::ROWS);
        let (pc, screen, painted) = (pc.clone(), Screen::open(pc), terminal.rows().to_vec());
        Self { terminal, pc, screen, painted, next_row: 0, cursor: None, status: String::new() }
    }

    /// Opens with what another program's console was showing, if there was one.
    pub fn resume(pc: &Pc, terminal: Option<Terminal>) -> Self {
        let mut console = Self::open(pc);
        if let Some(terminal) = terminal {
            console.terminal = terminal;
            console.terminal.changed = (1 << Self::ROWS) - 1;
        }
        console
    }

    pub fn feed(&mut self, bytes: impl IntoIterator<Item = u8>) {
        bytes.into_iter().for_each(|byte| self.terminal.feed(byte));
    }

    /// Brings the whole screen up to date.
    pub fn paint(&mut self) {
        while self.paint_row() {}
    }

    /// Paints one changed row, in under a millisecond. False if that left none to do.
    pub fn paint_row(&mut self) -> bool {
        let mut rows = (self.next_row..Self::ROWS).chain(0..self.next_row);
        if let Some(y) = rows.find(|y| self.terminal.changed & 1 << y != 0) {
            self.terminal.changed &= !(1 << y);
            let (new, old) = (&self.terminal.rows()[y], &mut self.painted[y]);
            let mut differing = (0..COLUMNS).filter(|&x| new[x] != old[x]);
            if let Some(first) = differing.next() {
                let cells = &new[first..=differing.next_back().unwrap_or(first)];
                let cells = cells.iter().map(|cell| (cell.code, Attr::from_byte(cell.attr)));
                self.screen.put(first, y, cells);
                *old = *new;
            }
            self.next_row = y + 1;
        }
        if self.terminal.changed != 0 {
            return true;
        }
        self.next_row = 0;
        self.place_cursor();
        false
    }

    /// Sets the status line's text at its two ends.
    pub fn set_status(&mut self, left: &str, right: &str) {
        let room = (COLUMNS - 3).saturating_sub(right.chars().count());
        let status = format!(" {left:<room$.room$} {right} ");
        if status != self.status {
            self.screen.print(0, Self::ROWS, &status, STATUS);
            self.status = status;
        }
    }

    fn place_cursor(&mut self) {
        let cursor = self.terminal.is_cursor_shown().then(|| self.terminal.cursor());
        match (std::mem::replace(&mut self.cursor, cursor), cursor) {
            (old, new) if old == new => {}
            (Some(_), Some((x, y))) => video::move_cursor(&self.pc, x, y),
            _ => self.screen.set_cursor(cursor),
        }
    }
}
