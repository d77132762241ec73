//! Pictures and big letters made of block characters.

use std::collections::HashSet;

use beigebox::kit::graphics::Bitmap;
use beigebox::kit::{Font, Screen};

use super::super::disk::CAPITALS;
use super::{BRIGHT, NORMAL};

pub fn picture(screen: &Screen, x: usize, y: usize, bitmap: &Bitmap) {
    halves(screen, (x, y), (bitmap.width(), bitmap.height()), |x, y| bitmap.pixel(x, y).is_some());
}

/// Capitals four rows high.
pub fn small(screen: &Screen, font: &Font, x: usize, y: usize, words: &str) {
    letters(screen, font, (x, y), words, font.width(words));
}

/// The same, wiping out whatever digit was there.
pub fn digit(screen: &Screen, font: &Font, x: usize, y: usize, digit: &str) {
    letters(screen, font, (x, y), digit, font.width("0"));
}

fn letters(screen: &Screen, font: &Font, at: (usize, usize), words: &str, width: usize) {
    let dots: HashSet<_> = font.dots(words).collect();
    halves(screen, at, (width, CAPITALS.end), |x, y| dots.contains(&(x, y)));
}

/// Capitals seven rows high, in the middle of the screen, with a shadow.
pub fn large(screen: &Screen, font: &Font, y: usize, words: &str) {
    let left = 40_usize.saturating_sub(font.width(words));
    for (nudge, block, attr) in [(1, "░░", NORMAL), (0, "██", BRIGHT)] {
        for (x, row) in font.dots(words).filter(|(_, row)| CAPITALS.contains(row)) {
            screen.print(left + 2 * x + nudge, y + row - CAPITALS.start, block, attr);
        }
    }
}

/// Two dots to a character, one above the other.
fn halves(
    screen: &Screen,
    (left, top): (usize, usize),
    (width, height): (usize, usize),
    is_lit: impl Fn(usize, usize) -> bool,
) {
    for row in 0..height / 2 {
        let block = |x| match (is_lit(x, 2 * row), is_lit(x, 2 * row + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        screen.print(left, top + row, &String::from_iter((0..width).map(block)), BRIGHT);
    }
}
