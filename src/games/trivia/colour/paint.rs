//! Shapes and lettering on the canvas.

use std::collections::HashSet;

use beigebox::kit::graphics::{Bitmap, Canvas, Ink};
use beigebox::kit::{Font, Rect};

use super::super::disk::CAPITALS;

pub const BLUE: Ink = Ink::Paper;
pub const GREEN: Ink = Ink::One;
pub const RED: Ink = Ink::Two;
pub const YELLOW: Ink = Ink::Three;

/// Where a line of text is anchored.
#[derive(Clone, Copy, Debug)]
pub enum At {
    Left(usize),
    Middle(usize),
    Right(usize),
}

impl At {
    pub const CENTRE: Self = Self::Middle(Canvas::WIDTH / 2);

    fn left(self, width: usize) -> usize {
        match self {
            Self::Left(x) => x,
            Self::Middle(x) => x.saturating_sub(width / 2),
            Self::Right(x) => x.saturating_sub(width),
        }
    }
}

pub struct Painter {
    pub canvas: Canvas,
    pub font: Font,
}

impl Painter {
    /// Gives the x at which it ends.
    pub fn text(&mut self, at: At, y: usize, words: &str, ink: Ink) -> usize {
        let width = self.font.width(words);
        let left = at.left(width);
        for (x, row) in self.font.dots(words) {
            self.canvas.fill(Rect::new(left + x, y + row, 1, 1), ink);
        }
        left + width
    }

    pub fn place(&mut self, at: At, y: usize, bitmap: &Bitmap) {
        self.canvas.draw(at.left(bitmap.width()), y, bitmap);
    }

    /// A block with rounded corners.
    pub fn slab(&mut self, rect: Rect, ink: Ink) {
        self.rounded(rect, corners(rect), ink);
    }

    /// The same with an edge, one pixel thick.
    pub fn panel(&mut self, rect: Rect, edge: Ink, inside: Ink) {
        self.slab(rect, edge);
        self.rounded(inset(rect, 1, 1), corners(rect), inside);
    }

    fn rounded(&mut self, rect: Rect, corners: &[(usize, usize)], ink: Ink) {
        corners.iter().for_each(|&(dx, dy)| self.canvas.fill(inset(rect, dx, dy), ink));
    }

    /// The top of a key, with its name on it.
    pub fn key(&mut self, rect: Rect, name: &str, ink: Ink) {
        self.slab(rect, ink);
        let y = rect.y + rect.height.saturating_sub(9) / 2;
        self.text(At::Middle(rect.x + rect.width / 2), y, name, BLUE);
    }
}

/// The insets of the plain blocks that make up a rounded one.
fn corners(rect: Rect) -> &'static [(usize, usize)] {
    if rect.height < 20 { &[(1, 0), (0, 1)] } else { &[(3, 0), (1, 1), (0, 3)] }
}

pub fn inset(rect: Rect, dx: usize, dy: usize) -> Rect {
    let (width, height) = (rect.width.saturating_sub(2 * dx), rect.height.saturating_sub(2 * dy));
    Rect::new(rect.x + dx, rect.y + dy, width, height)
}

/// Capitals as rounded tubes, `scale` times their size, in `face` with a shadow of `side`.
pub fn headline(font: &Font, words: &str, scale: usize, [face, side]: [Ink; 2]) -> Bitmap {
    let depth = scale.div_ceil(2);
    let (width, height) = ((font.width(words) + 1) * scale, (CAPITALS.len() + 1) * scale);
    let (mut lit, radius) = (vec![vec![false; width]; height], 0.64 * scale as f64);
    let pen: Vec<_> = (0..2 * scale)
        .flat_map(|y| (0..2 * scale).map(move |x| (x, y)))
        .filter(|&(x, y)| {
            let from_middle = |n: usize| n as f64 + 0.5 - scale as f64;
            from_middle(x).hypot(from_middle(y)) <= radius
        })
        .collect();
    for (x, y) in strokes(font, words, scale) {
        for (dx, dy) in &pen {
            if let Some(pixel) = lit.get_mut(y + dy).and_then(|row| row.get_mut(x + dx)) {
                *pixel = true;
            }
        }
    }
    let is_lit = |x: usize, y: usize, back: usize| {
        lit.get(y.wrapping_sub(back)).and_then(|row| row.get(x.wrapping_sub(back))) == Some(&true)
    };
    Bitmap::from_fn(width + depth, height + depth, |x, y| {
        (0..=depth).find(|&back| is_lit(x, y, back)).map(|back| if back == 0 { face } else { side })
    })
}

/// The points along the lines that join each dot of the text to its neighbours.
fn strokes(font: &Font, words: &str, scale: usize) -> Vec<(usize, usize)> {
    let dots = font.dots(words).filter_map(|(x, y)| Some((x, y.checked_sub(CAPITALS.start)?)));
    let dots: HashSet<_> = dots.collect();
    let mut points = Vec::new();
    for &(x, y) in &dots {
        let has = |dx, dy| dots.contains(&(x.wrapping_add_signed(dx), y + dy));
        // A slant is drawn only where no square corner joins the same two dots.
        let joins = |&(dx, dy): &(isize, usize)| {
            has(dx, dy) && (dx == 0 || dy == 0 || !has(dx, 0) && !has(0, dy))
        };
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().filter(joins) {
            let point =
                |step| ((x * scale).wrapping_add_signed(dx * step as isize), y * scale + dy * step);
            points.extend((0..scale).map(point));
        }
    }
    points
}
