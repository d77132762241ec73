//! A terminal's cells, and the rows that have scrolled off its top.

use std::collections::VecDeque;
use std::ops::Range;

pub(crate) const COLUMNS: usize = 80;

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

/// A block of cells. Its columns may run past the screen's edge, where nothing is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Area {
    pub fn contains(&self, (x, y): (usize, usize)) -> bool {
        self.columns.contains(&x) && self.rows.contains(&y)
    }

    fn kept_columns(&self) -> Range<usize> {
        self.columns.start.min(COLUMNS)..self.columns.end.min(COLUMNS)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    rows: Vec<Row>,
    /// Oldest first.
    history: VecDeque<Row>,
    history_limit: usize,
    /// A bit for each row that has changed since it was last painted.
    pub changed: u64,
}

impl Grid {
    /// A blank screen of 1 to 64 rows.
    pub fn new(rows: usize, history_limit: usize) -> Self {
        let rows = vec![[Cell::BLANK; COLUMNS]; rows.clamp(1, 64)];
        Self { rows, history: VecDeque::new(), history_limit, changed: 0 }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn history_rows(&self) -> usize {
        self.history.len()
    }

    /// Row `y` of the screen as it would be, scrolled `back` rows into its history.
    pub fn row(&self, y: usize, back: usize) -> &Row {
        match y.checked_sub(back) {
            Some(y) => &self.rows[y],
            None => &self.history[self.history.len() + y - back],
        }
    }

    pub fn set(&mut self, (x, y): (usize, usize), cell: Cell) {
        if x < COLUMNS {
            self.rows[y][x] = cell;
            self.changed |= 1 << y;
        }
    }

    pub fn fill(&mut self, area: &Area, cell: Cell) {
        for row in &mut self.rows[area.rows.clone()] {
            row[area.kept_columns()].fill(cell);
        }
        self.touch(area.rows.clone());
    }

    /// Moves what is in an area, and fills the gap that this leaves.
    pub fn scroll(&mut self, area: &Area, direction: Direction, count: usize, blank: Cell) {
        let (columns, Range { start: top, end: bottom }) = (area.kept_columns(), area.rows.clone());
        let (down, across) = (count.min(bottom - top), count.min(columns.len()));
        let mut gap = Area { columns: columns.clone(), rows: top..bottom };
        match direction {
            Direction::Up => {
                (top..bottom - down).for_each(|y| self.copy_row(y + down, y, &columns));
                gap.rows.start = bottom - down;
            }
            Direction::Down => {
                (top + down..bottom).rev().for_each(|y| self.copy_row(y - down, y, &columns));
                gap.rows.end = top + down;
            }
            Direction::Left => {
                let rows = self.rows[top..bottom].iter_mut();
                rows.for_each(|row| row[columns.clone()].rotate_left(across));
                gap.columns.start = columns.end - across;
            }
            Direction::Right => {
                let rows = self.rows[top..bottom].iter_mut();
                rows.for_each(|row| row[columns.clone()].rotate_right(across));
                gap.columns.end = columns.start + across;
            }
        }
        self.fill(&gap, blank);
        self.touch(top..bottom);
    }

    /// Copies the top rows to the history, before they scroll away.
    pub fn remember(&mut self, count: usize) {
        for row in self.rows.iter().take(count.min(self.history_limit)) {
            if self.history.len() == self.history_limit {
                self.history.pop_front();
            }
            self.history.push_back(*row);
        }
    }

    /// Has every row painted again.
    pub fn touch_all(&mut self) {
        self.touch(0..self.rows.len());
    }

    fn touch(&mut self, rows: Range<usize>) {
        let from = |row: usize| u64::MAX.unbounded_shl(row as u32);
        self.changed |= from(rows.start) & !from(rows.end);
    }

    fn copy_row(&mut self, from: usize, to: usize, columns: &Range<usize>) {
        let source = from * COLUMNS + columns.start..from * COLUMNS + columns.end;
        self.rows.as_flattened_mut().copy_within(source, to * COLUMNS + columns.start);
    }
}
