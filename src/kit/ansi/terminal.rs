//! What ANSI-BBS bytes do to a screen of 80 columns.
//!
//! It follows ANSI.SYS, not the VT100: clearing the screen homes the cursor, a form feed clears,
//! and the cursor wraps as soon as column 80 is written.

use std::collections::VecDeque;

use super::parser::{Parser, Sequence, Token};
use super::swap_red_and_blue;

pub(crate) const COLUMNS: usize = 80;
/// Answers that nobody collects stop at this many bytes.
const MOST_REPLY_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub code: u8,
    pub attr: u8,
}

pub(super) type Row = [Cell; COLUMNS];

impl Cell {
    pub const BLANK: Self = Self { code: b' ', attr: 0x07 };

    pub fn is_blank(&self) -> bool {
        self.code == b' ' && self.attr & 0xF0 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pen {
    ink: u8,
    paper: u8,
    bright: bool,
    blink: bool,
    reversed: bool,
    hidden: bool,
}

impl Pen {
    const PLAIN: Self =
        Self { ink: 7, paper: 0, bright: false, blink: false, reversed: false, hidden: false };

    fn attr(self) -> u8 {
        let (ink, paper) =
            if self.reversed { (self.paper, self.ink) } else { (self.ink, self.paper) };
        let ink = if self.hidden { paper } else { ink | u8::from(self.bright) << 3 };
        ink | paper << 4 | u8::from(self.blink) << 7
    }

    fn select(&mut self, parameters: &[u16]) {
        let mut parameters = parameters.iter();
        while let Some(&parameter) = parameters.next() {
            match parameter {
                0 => *self = Self::PLAIN,
                1 | 2 | 22 => self.bright = parameter == 1,
                5 | 6 | 25 => self.blink = parameter != 25,
                7 | 27 => self.reversed = parameter == 7,
                8 | 28 => self.hidden = parameter == 8,
                30..=37 => self.ink = swap_red_and_blue(parameter as u8 - 30),
                40..=47 => self.paper = swap_red_and_blue(parameter as u8 - 40),
                39 => self.ink = Self::PLAIN.ink,
                49 => self.paper = Self::PLAIN.paper,
                // A colour that the PC lacks. Its numbers must not be taken for more settings.
                38 | 48 => {
                    let more = if parameters.next() == Some(&2) { 2 } else { 0 };
                    parameters.nth(more);
                }
                _ => {}
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Terminal {
    parser: Parser,
    rows: Vec<Row>,
    /// Rows that have scrolled off the top, oldest first, and how many to keep.
    history: VecDeque<Row>,
    history_limit: usize,
    /// The column at which lines wrap. What lies past the screen's edge is not kept.
    width: usize,
    /// A line feed returns the carriage too.
    new_line_mode: bool,
    /// A bit for each row that has changed since it was last painted.
    pub(super) changed: u64,
    cursor: (usize, usize),
    saved: (usize, usize),
    pen: Pen,
    wraps: bool,
    cursor_shown: bool,
    rang: bool,
    replies: Vec<u8>,
}

impl Terminal {
    /// A blank screen of 1 to 64 rows.
    pub fn new(rows: usize) -> Self {
        Self {
            parser: Parser::default(),
            rows: vec![[Cell::BLANK; COLUMNS]; rows.clamp(1, 64)],
            history: VecDeque::new(),
            history_limit: 0,
            width: COLUMNS,
            new_line_mode: false,
            changed: 0,
            cursor: (0, 0),
            saved: (0, 0),
            pen: Pen::PLAIN,
            wraps: true,
            cursor_shown: true,
            rang: false,
            replies: Vec::new(),
        }
    }

    /// A screen for a file, which may be of any width and may end its lines with LF alone.
    pub fn for_art(rows: usize, width: usize, history_limit: usize) -> Self {
        let width = width.max(1);
        Self { width, history_limit, new_line_mode: true, cursor_shown: false, ..Self::new(rows) }
    }

    pub fn feed(&mut self, byte: u8) {
        let (x, y) = self.cursor;
        match self.parser.feed(byte) {
            None | Some(Token::Byte(0x00)) => {}
            Some(Token::Byte(0x07)) => self.rang = true,
            Some(Token::Byte(0x08)) => self.go(x.saturating_sub(1), y),
            Some(Token::Byte(b'\t')) => self.go(x / 8 * 8 + 8, y),
            Some(Token::Byte(b'\n')) => self.line_feed(self.new_line_mode),
            Some(Token::Byte(0x0C)) => self.clear(),
            Some(Token::Byte(b'\r')) => self.go(0, y),
            Some(Token::Byte(code)) => self.put(code),
            Some(Token::Sequence(sequence)) => self.obey(&sequence),
        }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(super) fn history_rows(&self) -> usize {
        self.history.len()
    }

    /// Row `y` of the screen as it would be, scrolled `back` rows into its history.
    pub(super) fn row(&self, y: usize, back: usize) -> &Row {
        match y.checked_sub(back) {
            Some(y) => &self.rows[y],
            None => &self.history[self.history.len() + y - back],
        }
    }

    pub fn blank_rows_at_foot(&self) -> usize {
        self.rows.iter().rev().take_while(|row| row.iter().all(Cell::is_blank)).count()
    }

    /// Its column and row, from 0.
    pub fn cursor(&self) -> (usize, usize) {
        self.cursor
    }

    pub fn is_cursor_shown(&self) -> bool {
        self.cursor_shown
    }

    /// The attribute that the next character will get.
    pub fn attr(&self) -> u8 {
        self.pen.attr()
    }

    pub fn parser(&self) -> Parser {
        self.parser
    }

    /// Whether a bell has come since the last call.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.rang)
    }

    /// What the terminal has to send back.
    pub fn take_replies(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.replies)
    }

    fn obey(&mut self, sequence: &Sequence) {
        let ((x, y), count) = (self.cursor, sequence.count(0));
        let (here, row_start) = (y * COLUMNS + x.min(COLUMNS - 1), y * COLUMNS);
        match (sequence.mark, sequence.command, sequence.parameters()[0]) {
            (None, b'A', _) => self.go(x, y.saturating_sub(count)),
            (None, b'B', _) => self.go(x, y + count),
            (None, b'C', _) => self.go(x + count, y),
            (None, b'D', _) => self.go(x.saturating_sub(count), y),
            (None, b'H' | b'f', _) => self.go(sequence.count(1) - 1, count - 1),
            (None, b'J', 0) => self.erase(here..self.rows.len() * COLUMNS),
            (None, b'J', 1) => self.erase(0..here + 1),
            (None, b'J', 2) => self.clear(),
            (None, b'K', 0) => self.erase(here..row_start + COLUMNS),
            (None, b'K', 1) => self.erase(row_start..here + 1),
            (None, b'K', 2) => self.erase(row_start..row_start + COLUMNS),
            (None, b's', _) => self.saved = self.cursor,
            (None, b'u', _) => self.cursor = self.saved,
            (None, b'm', _) => self.pen.select(sequence.parameters()),
            (None, b'n', 6) if self.replies.len() < MOST_REPLY_BYTES => {
                self.replies.extend(format!("\x1B[{};{}R", y + 1, x + 1).bytes());
            }
            (Some(b'?' | b'='), b'h' | b'l', 7) => self.wraps = sequence.command == b'h',
            (Some(b'?'), b'h' | b'l', 25) => self.cursor_shown = sequence.command == b'h',
            _ => {}
        }
    }

    fn put(&mut self, code: u8) {
        let (x, y) = self.cursor;
        if x < COLUMNS {
            self.rows[y][x] = Cell { code, attr: self.attr() };
            self.changed |= 1 << y;
        }
        if x + 1 == self.width && self.wraps {
            self.line_feed(true);
        } else {
            self.go(x + 1, y);
        }
    }

    fn go(&mut self, x: usize, y: usize) {
        self.cursor = (x.min(self.width - 1), y.min(self.rows.len() - 1));
    }

    fn line_feed(&mut self, returns: bool) {
        if returns {
            self.cursor.0 = 0;
        }
        let bottom = self.rows.len() - 1;
        if self.cursor.1 < bottom {
            self.cursor.1 += 1;
        } else {
            if self.history_limit > 0 {
                if self.history.len() == self.history_limit {
                    self.history.pop_front();
                }
                self.history.push_back(self.rows[0]);
            }
            self.rows.rotate_left(1);
            self.rows[bottom] = [Cell::BLANK; COLUMNS];
            self.changed = u64::MAX >> (63 - bottom);
        }
    }

    fn clear(&mut self) {
        self.erase(0..self.rows.len() * COLUMNS);
        self.cursor = (0, 0);
    }

    fn erase(&mut self, cells: std::ops::Range<usize>) {
        let blank = Cell { code: b' ', attr: self.attr() };
        (cells.start / COLUMNS..cells.end.div_ceil(COLUMNS)).for_each(|y| self.changed |= 1 << y);
        self.rows.as_flattened_mut()[cells].fill(blank);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn after(bytes: &[u8]) -> Terminal {
        let mut terminal = Terminal::new(3);
        bytes.iter().for_each(|&byte| terminal.feed(byte));
        terminal
    }

    fn text(bytes: &[u8]) -> String {
        let row = |row: &[Cell; COLUMNS]| row.iter().map(|cell| char::from(cell.code)).collect();
        let rows: Vec<String> = after(bytes).rows.iter().map(row).collect();
        rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn the_cursor_moves_and_stops_at_the_edges() {
        assert_eq!(text(b"\x1B[2;3Ha\x1B[Ab\x1B[9B\x1B[9Dc\x1B[2Cd\x1B[;2fe"), " e b|  a|c  d");
        assert_eq!(text(b"a\x1B[s\r\nb\x1B[uc\x08d\te"), "ad      e|b|");
        assert_eq!(after(b"\x1B[99999;99999H").cursor(), (79, 2));
    }

    #[test]
    fn clearing_homes_and_erasing_does_not() {
        assert_eq!(text(b"ab\r\ncd\x1B[2Je"), "e||");
        assert_eq!(text(b"ab\r\ncd\x0Ce"), "e||");
        assert_eq!(text(b"abc\r\ndef\r\nghi\x1B[2;2H\x1B[J"), "abc|d|");
        assert_eq!(text(b"abc\r\ndef\r\nghi\x1B[2;2H\x1B[1J"), "|  f|ghi");
        assert_eq!(text(b"abc\x1B[2D\x1B[K\r\ndef\x1B[2K!"), "a|   !|");
    }

    #[test]
    fn column_80_wraps_at_once_and_the_last_cell_scrolls() {
        assert_eq!(after(b"\x1B[1;80Hx").cursor(), (0, 1));
        assert_eq!(after(b"top\x1B[3;80Hx").rows[1][79].code, b'x');
        assert_eq!(after(b"\x1B[?7l\x1B[1;80Hxy").cursor(), (79, 0));
    }

    #[test]
    fn colours_become_pc_attributes() {
        assert_eq!(after(b"\x1B[31;44m").attr(), 0x14);
        assert_eq!(after(b"\x1B[1;5;33m").attr(), 0x8E);
        assert_eq!(after(b"\x1B[36;7m").attr(), 0x30);
        assert_eq!(after(b"\x1B[1;32m\x1B[m").attr(), 0x07);
        assert_eq!(after(b"\x1B[38;5;1;42m").attr(), 0x27);
    }

    #[test]
    fn it_reports_its_cursor() {
        assert_eq!(after(b"\r\nab\x1B[6n").take_replies(), b"\x1B[2;3R");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_stream_leaves_it_unable_to_start_afresh(
            noise in prop::collection::vec(
                prop_oneof![any::<u8>(), prop::sample::select(&b"\x1B\x1B[[;;0129?HJKABCDmnsu"[..])],
                0..400,
            )
        ) {
            let (x, y) = after(&noise).cursor();
            prop_assert!(x < COLUMNS && y < 3);
            prop_assert_eq!(text(&[&noise, &b"\x1B[2Jok"[..]].concat()), "ok||");
        }
    }
}
