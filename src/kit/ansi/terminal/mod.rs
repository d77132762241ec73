//! What ANSI-BBS bytes do to a screen of 80 columns.
//!
//! It follows ANSI.SYS and SyncTERM, not the VT100: clearing the screen homes the cursor, a form
//! feed clears, and the cursor wraps as soon as column 80 is written. Fonts, palettes, bitmaps,
//! macros and the mouse are left out.

mod reports;
mod sequences;

use super::grid::{Area, COLUMNS, Cell, Direction, Grid, Row};
use super::modes::{Mode, Modes};
use super::pen::Pen;
use super::splitter::{MusicStart, Piece, Splitter};

/// A bit for every eighth column.
const USUAL_TAB_STOPS: u128 = u128::MAX / 0xFF;

#[derive(Clone, Debug)]
pub(crate) struct Terminal {
    pub(super) grid: Grid,
    /// The column at which lines wrap. What lies past the screen's edge is not kept.
    width: usize,
    /// A line feed returns the carriage too.
    new_line_mode: bool,
    /// What a reset goes back to.
    first_modes: Modes,
    first_music_start: MusicStart,

    pub splitter: Splitter,
    modes: Modes,
    saved_modes: Modes,
    region: Area,
    tab_stops: u128,
    pen: Pen,
    cursor: (usize, usize),
    /// The last column has been written, and the wrap is waiting for another character.
    is_wrap_due: bool,
    saved: Option<((usize, usize), Pen)>,
    last_glyph: Option<u8>,

    rang: bool,
    music: Option<Vec<u8>>,
    replies: Vec<u8>,
}

impl Terminal {
    /// Answers that nobody collects stop at this many bytes.
    pub const MOST_REPLY_BYTES: usize = 256;

    /// A blank screen of 1 to 64 rows.
    pub fn new(rows: usize) -> Self {
        Self::with_grid(Grid::new(rows, 0), COLUMNS)
    }

    /// A screen for a file, which may be of any width and may end its lines with LF alone.
    pub fn for_art(rows: usize, width: usize, history_limit: usize) -> Self {
        Self {
            new_line_mode: true,
            ..Self::with_grid(Grid::new(rows, history_limit), width.max(1))
        }
    }

    /// The same, with a mode set otherwise from the start and after each reset.
    pub fn with_mode(mut self, mode: Mode, on: bool) -> Self {
        self.first_modes.set(mode, on);
        self.forget_host();
        self
    }

    pub fn with_music_start(mut self, start: MusicStart) -> Self {
        self.first_music_start = start;
        self.forget_host();
        self
    }

    fn with_grid(grid: Grid, width: usize) -> Self {
        Self {
            region: Area { columns: 0..width, rows: 0..grid.rows().len() },
            grid,
            width,
            new_line_mode: false,
            first_modes: Modes::USUAL,
            first_music_start: MusicStart::default(),
            splitter: Splitter::default(),
            modes: Modes::USUAL,
            saved_modes: Modes::USUAL,
            tab_stops: USUAL_TAB_STOPS,
            pen: Pen::PLAIN,
            cursor: (0, 0),
            is_wrap_due: false,
            saved: None,
            last_glyph: None,
            rang: false,
            music: None,
            replies: Vec::new(),
        }
    }

    /// Undoes all that a host has set or left unfinished. The screen and the cursor stay.
    pub fn forget_host(&mut self) {
        self.splitter = Splitter::default();
        self.splitter.music_start = self.first_music_start;
        (self.modes, self.saved_modes) = (self.first_modes, self.first_modes);
        (self.region, self.tab_stops, self.pen) = (self.screen(), USUAL_TAB_STOPS, Pen::PLAIN);
        (self.is_wrap_due, self.saved, self.last_glyph) = (false, None, None);
    }

    pub fn feed(&mut self, byte: u8) {
        if let Some(piece) = self.splitter.feed(byte) {
            self.obey(piece);
        }
    }

    /// The second half of [`Terminal::feed`], for those who look at each piece before it is obeyed.
    pub fn obey(&mut self, piece: Piece) {
        let (x, y) = self.cursor;
        match piece {
            Piece::Glyph(code) => self.put(code),
            Piece::Control(0x07) => self.rang = true,
            Piece::Control(0x08) => self.step(Direction::Left, 1),
            Piece::Control(b'\t') => self.tab(),
            Piece::Control(b'\n') => self.line_feed(self.new_line_mode),
            Piece::Control(0x0C) => self.clear(),
            Piece::Control(b'\r') => self.step(Direction::Left, x),
            Piece::Escape(None, b'7') => self.save_cursor(),
            Piece::Escape(None, b'8') => self.restore_cursor(self.splitter.is_vt100),
            Piece::Escape(None, b'D') => self.line_feed(false),
            Piece::Escape(None, b'E') => self.line_feed(true),
            Piece::Escape(None, b'H') => self.set_tab_stop(x, true),
            Piece::Escape(None, b'M') if y == self.region.rows.start => {
                self.scroll(Direction::Down, 1);
                self.go(x, y);
            }
            Piece::Escape(None, b'M') => self.step(Direction::Up, 1),
            Piece::Escape(None, b'c') => self.reset(),
            Piece::Sequence(sequence) => self.obey_sequence(&sequence),
            Piece::Music(notes) => self.music = Some(notes),
            Piece::Control(_) | Piece::Escape(..) | Piece::String | Piece::Shift => {}
        }
    }

    pub fn rows(&self) -> &[Row] {
        self.grid.rows()
    }

    pub fn blank_rows_at_foot(&self) -> usize {
        self.rows().iter().rev().take_while(|row| row.iter().all(Cell::is_blank)).count()
    }

    /// Its column and row, from 0.
    pub fn cursor(&self) -> (usize, usize) {
        self.cursor
    }

    pub fn has(&self, mode: Mode) -> bool {
        self.modes.has(mode)
    }

    /// Whether less than the whole screen scrolls.
    pub fn has_margins(&self) -> bool {
        self.region != self.screen()
    }

    /// Whether the next glyph will begin a new row, though the cursor has not moved there yet.
    pub fn is_wrap_due(&self) -> bool {
        self.is_wrap_due
    }

    /// The attribute that the next character will get.
    pub fn attr(&self) -> u8 {
        self.pen.attr(self.modes)
    }

    /// What `ESC [ count b` draws. More than a screenful would only cost time.
    pub fn repeats(&self, count: usize) -> impl Iterator<Item = u8> + use<> {
        let count = count.min(self.rows().len() * COLUMNS);
        self.last_glyph.into_iter().cycle().take(count)
    }

    /// Whether a bell has come since the last call.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.rang)
    }

    /// The last music to have come. Ask after each byte, to miss none.
    pub fn take_music(&mut self) -> Option<Vec<u8>> {
        self.music.take()
    }

    /// What the terminal has to send back.
    pub fn take_replies(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.replies)
    }

    fn screen(&self) -> Area {
        Area { columns: 0..self.width, rows: 0..self.rows().len() }
    }

    /// What positions are counted in.
    fn frame(&self) -> Area {
        if self.has(Mode::Origin) { self.region.clone() } else { self.screen() }
    }

    fn blank(&self) -> Cell {
        Cell { code: b' ', attr: self.attr() }
    }

    fn wraps_late(&self) -> bool {
        self.has(Mode::LateWrap) || self.has(Mode::ForcedLateWrap) || self.splitter.is_vt100
    }

    /// The last column that the cursor can reach from where it is.
    fn last_column(&self) -> usize {
        let margin = self.region.columns.end;
        (if self.cursor.0 < margin { margin } else { self.width }) - 1
    }

    fn put(&mut self, code: u8) {
        if self.is_wrap_due {
            self.line_feed(true);
        }
        if self.has(Mode::Insert) {
            self.scroll_rest_of_row(Direction::Right, 1);
        }
        self.grid.set(self.cursor, Cell { code, attr: self.attr() });
        self.last_glyph = Some(code);
        if self.cursor.0 < self.last_column() {
            self.cursor.0 += 1;
        } else if self.has(Mode::Wrap) && self.wraps_late() {
            self.is_wrap_due = true;
        } else if self.has(Mode::Wrap) {
            self.line_feed(true);
        }
    }

    fn go(&mut self, x: usize, y: usize) {
        let Area { columns, rows } = self.frame();
        self.cursor = (x.clamp(columns.start, columns.end - 1), y.clamp(rows.start, rows.end - 1));
        self.is_wrap_due = false;
    }

    /// Moves the cursor, but not out through a margin.
    fn step(&mut self, direction: Direction, count: usize) {
        let ((x, y), Area { columns, rows }) = (self.cursor, &self.region);
        let back = |from: usize, margin| {
            from.saturating_sub(count).max(if from >= margin { margin } else { 0 })
        };
        match direction {
            Direction::Up => self.go(x, back(y, rows.start)),
            Direction::Down if y < rows.end => self.go(x, (y + count).min(rows.end - 1)),
            Direction::Down => self.go(x, y + count),
            Direction::Left => self.go(back(x, columns.start), y),
            Direction::Right => self.go((x + count).min(self.last_column()), y),
        }
    }

    fn line_feed(&mut self, returns: bool) {
        self.step(Direction::Left, if returns { self.cursor.0 } else { 0 });
        if self.cursor.1 + 1 == self.region.rows.end {
            self.scroll(Direction::Up, 1);
        } else {
            self.step(Direction::Down, 1);
        }
    }

    fn scroll(&mut self, direction: Direction, count: usize) {
        let Area { columns, rows } = &self.region;
        if direction == Direction::Up && rows.start == 0 && columns.len() == self.width {
            self.grid.remember(count.min(rows.end));
        }
        self.grid.scroll(&self.region, direction, count, self.blank());
    }

    fn scroll_rest_of_row(&mut self, direction: Direction, count: usize) {
        let (x, y) = self.cursor;
        let rest = Area { columns: x..self.last_column() + 1, rows: y..y + 1 };
        self.grid.scroll(&rest, direction, count, self.blank());
    }

    fn is_tab_stop(&self, x: usize) -> bool {
        self.tab_stops.checked_shr(x as u32).map_or(x.is_multiple_of(8), |stops| stops & 1 != 0)
    }

    fn set_tab_stop(&mut self, x: usize, on: bool) {
        let bit = 1_u128.unbounded_shl(x as u32);
        self.tab_stops = if on { self.tab_stops | bit } else { self.tab_stops & !bit };
    }

    fn tab(&mut self) {
        let ((x, y), last) = (self.cursor, self.last_column());
        if x == last && self.has(Mode::Wrap) && !self.wraps_late() {
            self.line_feed(true);
        } else {
            self.go((x + 1..last).find(|&x| self.is_tab_stop(x)).unwrap_or(last), y);
        }
    }

    fn save_cursor(&mut self) {
        self.saved = Some((self.cursor, self.pen));
    }

    fn restore_cursor(&mut self, with_pen: bool) {
        if let Some(((x, y), pen)) = self.saved {
            self.go(x, y);
            self.pen = if with_pen { pen } else { self.pen };
        }
    }

    fn clear(&mut self) {
        self.grid.fill(&self.screen(), self.blank());
        self.go(0, 0);
    }

    fn reset(&mut self) {
        let is_forced = self.has(Mode::ForcedLateWrap);
        self.forget_host();
        self.modes.set(Mode::ForcedLateWrap, is_forced);
        self.clear();
    }
}

#[cfg(test)]
mod tests;
