//! Pictures and big letters made of block characters.

use std::collections::HashSet;

use beigebox::kit::graphics::Bitmap;
use beigebox::kit::{Font, Screen};

use super::{BRIGHT, NORMAL};

/// The rows of TM.FNT that its capitals and digits stand in.
const CAPITALS: std::ops::Range<usize> = 1..8;

pub fn picture(screen: &Screen, x: usize, y: usize, bitmap: &Bitmap) {
    halves(screen, (x, y), (bitmap.width(), bitmap.height()), |x, y| bitmap.pixel(x, y).is_some());
}

/// Capitals four rows high.
pub fn small(screen: &Screen, font: &Font, x: usize, y: usize, words: &str) {
    let dots: HashSet<_> = font.dots(words).collect();
    halves(screen, (x, y), (font.width(words), CAPITALS.end), |x, y| dots.contains(&(x, y)));
}

/// The same, wiping out whatever digit was there.
pub fn digit(screen: &Screen, font: &Font, x: usize, y: usize, digit: &str) {
    let dots: Vec<_> = font.dots(digit).collect();
    halves(screen, (x, y), (font.width("0"), CAPITALS.end), |x, y| dots.contains(&(x, y)));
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
