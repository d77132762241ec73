//! What each `ESC [` sequence does.

use std::ops::Range;

use super::Terminal;
use crate::kit::ansi::grid::{Area, COLUMNS, Direction};
use crate::kit::ansi::modes::Mode;
use crate::kit::ansi::parser::Sequence;

impl Terminal {
    pub(super) fn obey_sequence(&mut self, sequence: &Sequence) {
        let count = sequence.count(0);
        match (sequence.mark, sequence.intermediate, sequence.command) {
            (None, None, b'm') => self.pen.select(sequence, self.modes),
            (_, None, b'c' | b'n') | (None, Some(b'$'), b'w') => self.report(sequence),
            (mark, None, b'h' | b'l') => {
                let modes = sequence.parameters().iter().filter_map(|&n| Mode::numbered(mark, n));
                modes.for_each(|mode| self.set_mode(mode, sequence.command == b'h'));
            }
            (Some(b'?'), None, b's' | b'u') => self.save_or_restore_modes(sequence),
            (None, Some(b' '), b'@') => self.scroll(Direction::Left, count),
            (None, Some(b' '), b'A') => self.scroll(Direction::Right, count),
            (None, Some(b' '), b'd') => self.set_tab_stop(count - 1, false),
            (None, None, _) => self.obey_plain(sequence),
            _ => {}
        }
    }

    fn obey_plain(&mut self, sequence: &Sequence) {
        let ((x, y), count) = (self.cursor, sequence.count(0));
        let (frame, Area { columns: row, rows }) = (self.frame(), self.screen());
        let (left, top) = (frame.columns.start, frame.rows.start);
        match (sequence.command, sequence.parameters()) {
            (b'A' | b'k', _) => self.step(Direction::Up, count),
            (b'B' | b'e', _) => self.step(Direction::Down, count),
            (b'C' | b'a', _) => self.step(Direction::Right, count),
            (b'D' | b'j', _) => self.step(Direction::Left, count),
            (command @ (b'E' | b'F'), _) => {
                self.step(if command == b'E' { Direction::Down } else { Direction::Up }, count);
                self.step(Direction::Left, x);
            }
            (b'G' | b'`', _) => self.go(left + count - 1, y),
            (b'd', _) => self.go(x, top + count - 1),
            (b'H' | b'f', _) => self.go(left + sequence.count(1) - 1, top + count - 1),
            (b's', _) if self.has(Mode::SideMargins) => self.set_side_margins(sequence),
            (b's', _) => self.save_cursor(),
            (b'u', _) => self.restore_cursor(false),

            (b'I' | b'Y', _) => (0..count.min(COLUMNS)).for_each(|_| self.tab()),
            (b'Z', _) => {
                let stop = (0..x).rev().filter(|&x| self.is_tab_stop(x)).nth(count - 1);
                self.go(stop.unwrap_or(0), y);
            }
            (b'g', [0, ..]) => self.set_tab_stop(x, false),
            (b'g', [3 | 5, ..]) => self.tab_stops = 0,

            (b'J', [0, ..]) => {
                self.erase(x..row.end, y..y + 1);
                self.erase(row, y + 1..rows.end);
            }
            (b'J', [1, ..]) => {
                self.erase(row, 0..y);
                self.erase(0..x + 1, y..y + 1);
            }
            (b'J', [2, ..]) => self.clear(),
            (b'K', [0, ..]) => self.erase(x..row.end, y..y + 1),
            (b'K', [1, ..]) => self.erase(0..x + 1, y..y + 1),
            (b'K', [2, ..]) => self.erase(row, y..y + 1),
            (b'X', _) => self.erase(x..row.end.min(x + count), y..y + 1),

            (b'@', _) => self.scroll_rest_of_row(Direction::Right, count),
            (b'P', _) => self.scroll_rest_of_row(Direction::Left, count),
            (b'L', _) => self.scroll_rest_of_region(Direction::Down, count),
            (b'M', _) => self.scroll_rest_of_region(Direction::Up, count),
            (b'S', _) => self.scroll(Direction::Up, count),
            (b'T', [_]) => self.scroll(Direction::Down, count),
            (b'r', _) => {
                let bottom = sequence.given(1).map_or(rows.end, |bottom| bottom.min(rows.end));
                if count < bottom {
                    self.region.rows = count - 1..bottom;
                    self.go(0, 0);
                }
            }

            (b'b', _) => self.repeats(count).for_each(|glyph| self.put(glyph)),
            (b't', &[layer @ (0 | 1), red, green, blue]) => {
                self.pen.set_shade(layer == 1, [red, green, blue], self.modes);
            }
            _ => {}
        }
    }

    fn erase(&mut self, columns: Range<usize>, rows: Range<usize>) {
        self.grid.fill(&Area { columns, rows }, self.blank());
        self.is_wrap_due = false;
    }

    fn scroll_rest_of_region(&mut self, direction: Direction, count: usize) {
        if self.region.contains(self.cursor) {
            let rest = Area { rows: self.cursor.1..self.region.rows.end, ..self.region.clone() };
            self.grid.scroll(&rest, direction, count, self.blank());
        }
    }

    fn set_side_margins(&mut self, sequence: &Sequence) {
        let right = sequence.given(1).map_or(self.width, |right| right.min(self.width));
        if sequence.count(0) < right {
            self.region.columns = sequence.count(0) - 1..right;
            self.go(0, 0);
        }
    }

    fn set_mode(&mut self, mode: Mode, on: bool) {
        self.modes.set(mode, on || mode == Mode::ForcedLateWrap && self.has(mode));
        match mode {
            Mode::Origin => self.go(0, 0),
            Mode::Wrap => self.is_wrap_due &= on,
            _ => {}
        }
    }

    fn save_or_restore_modes(&mut self, sequence: &Sequence) {
        let is_meant = |n| !sequence.has_parameters() || sequence.parameters().contains(&n);
        for (_, mode) in Mode::PRIVATE.into_iter().filter(|mode| is_meant(mode.0)) {
            if sequence.command == b's' {
                self.saved_modes.set(mode, self.has(mode));
            } else if self.has(mode) != self.saved_modes.has(mode) {
                self.set_mode(mode, !self.has(mode));
            }
        }
    }
}
