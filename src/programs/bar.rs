//! The grey bar on the bottom row, which lists a program's keys.

use crate::bios::video::ROWS;
use crate::kit::Colour::{Black, Grey, Red};
use crate::kit::{Attr, Rect, Screen};

pub(super) const BAR: Attr = Attr::ink(Black).on(Grey);
const KEY: Attr = Attr::ink(Red).on(Grey);
const ROW: usize = ROWS - 1;

/// Each key is given with what it does.
pub(super) fn draw<'a>(screen: &Screen, keys: impl IntoIterator<Item = (&'a str, &'a str)>) {
    screen.fill(Rect::new(0, ROW, 80, 1), ' ', BAR);
    let mut x = 2;
    for (key, action) in keys {
        x = screen.print(x, ROW, key, KEY) + 1;
        x = screen.print(x, ROW, action, BAR) + 3;
    }
}
