//! A picture of the caller's screen, and the fewest bytes that turn one such into another.

use beigebox::kit::door::Page;
use beigebox::kit::{Attr, Colour};

use super::super::config::palette::Role;
use super::look::{self, Look, WIDTH};

/// Moving the cursor takes about this many bytes, so shorter gaps are written over.
const JUMP: usize = 6;
const UNDERLINE: &str = "\x1B[4m";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    pub ink: Colour,
    pub paper: Colour,
    pub underlined: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    character: char,
    pen: Pen,
}

const BLANK: Cell = Cell { character: ' ', pen: Pen::ink(Colour::Grey) };

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    rows: Vec<[Cell; WIDTH]>,
}

/// What is on the caller's screen, as far as is known.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Option<Canvas>,
    cursor: Option<(usize, usize)>,
    pen: Option<Pen>,
}

impl Pen {
    pub const fn ink(ink: Colour) -> Self {
        Self { ink, paper: Colour::Black, underlined: false }
    }

    pub const fn on(self, paper: Colour) -> Self {
        Self { paper, ..self }
    }
}

impl Cell {
    /// A space has no ink, so it can be written without changing that.
    fn suits(self, pen: Option<Pen>) -> bool {
        pen.is_some_and(|pen| {
            pen == self.pen || self.character == ' ' && pen.paper == self.pen.paper
        })
    }

    fn write(self, page: &mut Page, pen: &mut Option<Pen>) {
        if !self.suits(*pen) {
            let ink = pen.filter(|_| self.character == ' ').unwrap_or(self.pen).ink;
            *pen = Some(Pen { ink, ..self.pen });
            page.style(Attr::ink(ink).on(self.pen.paper));
            if self.pen.underlined {
                page.art(UNDERLINE);
            }
        }
        page.text(self.character.encode_utf8(&mut [0; 4]));
        // Not every terminal can end an underline, except by starting afresh.
        if self.pen.underlined {
            *pen = None;
            unpaper(page, pen);
        }
    }
}

impl Canvas {
    pub fn new(height: usize) -> Self {
        Self { rows: vec![[BLANK; WIDTH]; height] }
    }

    /// Whatever falls outside is dropped.
    pub fn put(&mut self, x: usize, y: usize, text: &str, pen: Pen) {
        let cells = self.rows.get_mut(y).into_iter().flatten().skip(x);
        for (cell, character) in cells.zip(text.chars()) {
            let ink = if character == ' ' { BLANK.pen.ink } else { pen.ink };
            *cell = Cell { character, pen: Pen { ink, ..pen } };
        }
    }

    /// Writes text that is marked with roles.
    pub fn write(&mut self, x: usize, y: usize, marked: &str, look: &Look) {
        for (offset, (role, character)) in look::roles(marked).enumerate() {
            self.put(
                x + offset,
                y,
                &look.spell(character).to_string(),
                Pen::ink(look.colour(role)),
            );
        }
    }

    pub fn centre(&mut self, middle: usize, y: usize, marked: &str, look: &Look) {
        self.write(middle.saturating_sub(look::width(marked) / 2), y, marked, look);
    }

    /// Sends it as lines from where the cursor is, which works in every version.
    pub fn print(&self, page: &mut Page) {
        let mut pen = None;
        for row in &self.rows {
            let (mut x, end) = (0, length(row));
            while x < end {
                let gap = row[x..].iter().take_while(|&&cell| cell == BLANK).count();
                if gap > JUMP && page.is_ansi() {
                    x += gap;
                    page.column(x);
                }
                row[x].write(page, &mut pen);
                x += 1;
            }
            // A scroll would fill the new row with any paper left in force.
            unpaper(page, &mut pen);
            page.text("\n");
        }
    }
}

impl Painter {
    /// Something else has been written, so the next painting starts from a clear screen.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Something else has been written on this row alone.
    pub fn wipe_row(&mut self, page: &mut Page, y: usize) {
        page.ink(Colour::Grey).goto(0, y).erase_line();
        (self.cursor, self.pen) = (Some((0, y)), Some(BLANK.pen));
        if let Some(row) = self.shown.as_mut().and_then(|shown| shown.rows.get_mut(y)) {
            *row = [BLANK; WIDTH];
        }
    }

    pub fn paint(&mut self, page: &mut Page, canvas: Canvas) {
        let shown = self.shown.take().unwrap_or_else(|| {
            page.clear();
            (self.cursor, self.pen) = (Some((0, 0)), Some(BLANK.pen));
            Canvas::new(canvas.rows.len())
        });
        for (y, (new, old)) in canvas.rows.iter().zip(&shown.rows).enumerate() {
            let end = if length(old) > length(new) + 3 { length(new) } else { WIDTH };
            for x in (0..end).filter(|&x| new[x] != old[x]) {
                self.reach(page, new, x, y);
                new[x].write(page, &mut self.pen);
                self.cursor = Some((x + 1, y));
            }
            if let Some(x) = (end..WIDTH).find(|&x| old[x] != BLANK) {
                self.reach(page, new, x, y);
                unpaper(page, &mut self.pen);
                page.erase_line();
            }
        }
        self.shown = Some(canvas);
    }

    /// Leaves the cursor at a place, ready for plain text.
    pub fn park(&mut self, page: &mut Page, x: usize, y: usize) {
        if let Some(&row) = self.shown.as_ref().and_then(|shown| shown.rows.get(y)) {
            self.reach(page, &row, x.min(WIDTH - 1), y);
            unpaper(page, &mut self.pen);
        }
    }

    fn reach(&mut self, page: &mut Page, row: &[Cell; WIDTH], x: usize, y: usize) {
        let between = self.cursor.filter(|at| at.1 == y).and_then(|at| row.get(at.0..x));
        match between {
            Some(cells) if cells.len() <= JUMP && cells.iter().all(|cell| cell.suits(self.pen)) => {
                cells.iter().for_each(|cell| cell.write(page, &mut self.pen));
            }
            _ if self.cursor.is_some_and(|at| at.1 == y) => _ = page.column(x),
            _ => _ = page.goto(x, y),
        }
        self.cursor = Some((x, y));
    }
}

impl Look {
    /// Black on one of the two roles that are papers.
    pub fn paper(&self, role: Role) -> Pen {
        Pen::ink(Colour::Black).on(self.colour(role))
    }
}

fn length(row: &[Cell]) -> usize {
    row.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1)
}

fn unpaper(page: &mut Page, pen: &mut Option<Pen>) {
    if pen.is_none_or(|pen| pen.paper != Colour::Black) {
        *pen = Some(BLANK.pen);
        page.ink(BLANK.pen.ink);
    }
}
