//! The picture of the wheel, in half blocks.

use std::f64::consts::TAU;

use beigebox::kit::Attr;
use beigebox::kit::Colour::{self, *};
use beigebox::kit::door::Painter;

use super::super::rules::WEDGES;

pub const TOP: usize = 4;
pub const HEIGHT: usize = 12;
const LEFT: usize = 1;
const WIDTH: usize = 28;
const PAPERS: [Colour; WEDGES.len()] = [Red, Blue, Green, Magenta, Cyan, Red, Blue, Magenta];
/// Where each wedge's value starts, in the wheel's own columns and rows.
const LABELS: [(usize, usize); WEDGES.len()] =
    [(14, 2), (20, 4), (20, 7), (14, 9), (9, 9), (3, 7), (3, 4), (9, 2)];
const LABEL_WIDTH: usize = 5;
const HUB: f64 = 0.16;
const LIT: Attr = Attr::ink(Yellow);

/// The colour at a column and half row.
fn dot(x: usize, half_row: usize) -> Colour {
    let across = (2 * x + 1) as f64 / WIDTH as f64 - 1.0;
    let up = 1.0 - (2 * half_row + 1) as f64 / (2 * HEIGHT) as f64;
    match across.hypot(up) {
        ..HUB => Brown,
        1.0.. => Black,
        _ => {
            PAPERS[(across.atan2(up).rem_euclid(TAU) / TAU * PAPERS.len() as f64) as usize
                % PAPERS.len()]
        }
    }
}

pub fn draw(painter: &mut Painter, lit: Option<usize>) {
    for y in 0..HEIGHT {
        let (mut ink, mut paper) = (Grey, Black);
        for x in 0..WIDTH {
            // Each cell is drawn in the way that changes fewest colours, since each change is
            // several bytes.
            let glyph;
            (glyph, ink, paper) = match (dot(x, 2 * y), dot(x, 2 * y + 1)) {
                (upper, lower) if upper == lower && upper == ink => ("█", ink, paper),
                (upper, lower) if upper == lower => (" ", ink, upper),
                (upper, lower)
                    if upper != Black && (lower == Black || lower == paper || upper == ink) =>
                {
                    ("▀", upper, lower)
                }
                (upper, lower) => ("▄", lower, upper),
            };
            painter.put(LEFT + x, TOP + y, glyph, Attr::ink(ink).on(paper));
            if let Some(wedge) =
                LABELS.iter().position(|&at| (at.0 + LABEL_WIDTH - 1, at.1) == (x, y))
            {
                (ink, paper) = (White, PAPERS[wedge]);
            }
        }
    }
    label(painter, lit);
}

/// Draws each wedge's value, of which one may be lit.
pub fn label(painter: &mut Painter, lit: Option<usize>) {
    for (wedge, (x, y)) in LABELS.into_iter().enumerate() {
        let (left, right, attr) = match lit == Some(wedge) {
            true => ('»', '«', LIT),
            false => (' ', ' ', Attr::ink(White).on(PAPERS[wedge])),
        };
        painter.put(LEFT + x, TOP + y, &format!("{left}{:>3}{right}", WEDGES[wedge]), attr);
    }
}
