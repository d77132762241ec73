//! The hostess, and the title beside her.

use beigebox::kit::Colour::{self, *};
use beigebox::kit::door::Page;

use super::super::config::palette::Role;
use super::canvas::{Canvas, Pen};
use super::look::Look;
use super::stage::tiles;

/// A letter for each dot, two dots to a character.
const DOTS: &str = include_str!("../../../../content/WOF/HOSTESS.PIX");
const DRAWING: &str = include_str!("../../../../content/WOF/HOSTESS.TXT");

pub fn hostess(page: &mut Page, look: &Look, name: &str) {
    let in_dots = look.is_ibm() && !look.lean;
    let (mut canvas, middle) = if in_dots { (paint(), 56) } else { (sketch(look), 50) };
    let top = if in_dots { 3 } else { 1 };
    for (row, word) in ["WHEEL", "OF", "FORTUNE"].into_iter().enumerate() {
        tiles(&mut canvas, middle - word.len() * 3 / 2, top + row * 2, word, Role::Tile, look);
    }
    let lines = [
        (7, Role::Strong.on(format!("Welcome, {name}!"))),
        (8, "The letters are waiting.".into()),
        (11, Role::Faint.on("A re-creation of version 6.0,")),
        (12, Role::Faint.on("by David Weeks (Dotoran), 1993")),
    ];
    lines.iter().for_each(|(row, line)| canvas.centre(middle, top + row, line, look));
    if look.is_ansi() {
        page.clear();
    }
    page.text("\n");
    canvas.print(page);
}

fn sketch(look: &Look) -> Canvas {
    let mut canvas = Canvas::new(DRAWING.lines().count());
    for (y, row) in DRAWING.lines().enumerate() {
        for (x, character) in row.chars().enumerate() {
            let ink = match (x, y) {
                _ if look.lean => Yellow,
                (17.., 5..) | (19.., _) | (6..=14, 2..=5) | (_, 7) | (..7, 8..=11) => White,
                (_, ..7) => Yellow,
                _ => LightMagenta,
            };
            canvas.put(x + 2, y, &character.to_string(), Pen::ink(ink));
        }
    }
    canvas
}

fn paint() -> Canvas {
    let rows: Vec<Vec<_>> = DOTS.lines().map(|row| row.chars().map(colour).collect()).collect();
    let mut canvas = Canvas::new(rows.len() / 2);
    for (y, pair) in rows.chunks_exact(2).enumerate() {
        for (x, (&top, &bottom)) in pair[0].iter().zip(&pair[1]).enumerate() {
            // Only a dark colour can be paper.
            let (block, pen) = match (is_dark(top), is_dark(bottom)) {
                (true, _) if top == bottom => (" ", Pen::ink(Grey).on(top)),
                _ if top == bottom => ("█", Pen::ink(top)),
                (true, _) if top == Black || !is_dark(bottom) => ("▄", Pen::ink(bottom).on(top)),
                _ => ("▀", Pen::ink(top).on(bottom)),
            };
            canvas.put(x + 5, y, block, pen);
        }
    }
    canvas
}

fn is_dark(colour: Colour) -> bool {
    (colour as u8) < DarkGrey as u8
}

fn colour(dot: char) -> Colour {
    match dot {
        'y' => Yellow,
        's' => Brown,
        'w' => White,
        'm' => Magenta,
        'M' => LightMagenta,
        'C' => LightCyan,
        _ => Black,
    }
}
