//! The picture of the wheel, in half blocks.

use std::f64::consts::TAU;

use beigebox::kit::Attr;
use beigebox::kit::Colour::{self, *};
use beigebox::kit::door::Page;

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

pub fn draw(page: &mut Page, lit: Option<usize>) {
    for y in 0..HEIGHT {
        let cells: Vec<_> = (0..WIDTH).map(|x| (dot(x, 2 * y), dot(x, 2 * y + 1))).collect();
        let margin = cells.iter().take_while(|&&cell| cell == (Black, Black)).count();
        page.goto(LEFT + margin, TOP + y);
        let (mut x, mut ink, mut paper) = (margin, Grey, Black);
        while x < WIDTH - margin {
            if let Some(wedge) = LABELS.iter().position(|&label| label == (x, y)) {
                value(page, wedge, lit == Some(wedge));
                (x, ink, paper) = (x + LABEL_WIDTH, White, PAPERS[wedge]);
                continue;
            }
            // Each cell is drawn in the way that changes fewest colours, since each change is
            // several bytes.
            let glyph;
            (glyph, ink, paper) = match cells[x] {
                (upper, lower) if upper == lower && upper == ink => ("█", ink, paper),
                (upper, lower) if upper == lower => (" ", ink, upper),
                (upper, lower)
                    if upper != Black && (lower == Black || lower == paper || upper == ink) =>
                {
                    ("▀", upper, lower)
                }
                (upper, lower) => ("▄", lower, upper),
            };
            page.style(Attr::ink(ink).on(paper)).text(glyph);
            x += 1;
        }
    }
    page.style(Attr::PLAIN);
}

/// Lights a wedge's value, or puts it out.
pub fn light(page: &mut Page, wedge: usize, lit: bool) {
    let (x, y) = LABELS[wedge];
    value(page.goto(LEFT + x, TOP + y), wedge, lit);
}

fn value(page: &mut Page, wedge: usize, lit: bool) {
    page.style(if lit { LIT } else { Attr::ink(White).on(PAPERS[wedge]) });
    let (left, right) = if lit { ('»', '«') } else { (' ', ' ') };
    page.text(&format!("{left}{:>3}{right}", WEDGES[wedge]));
}
