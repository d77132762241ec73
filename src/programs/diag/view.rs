//! What surrounds every page: the title, the tabs and the line of keys.

use super::Page;
use crate::Pc;
use crate::bios::video::{self, Adapter, Mode};
use crate::kit::Colour::*;
use crate::kit::{Attr, Border, Mono, Rect, Screen};
use crate::programs::bar::{self, BAR};

pub const TEXT: Attr = Attr::ink(Grey).on(Blue);
pub const LABEL: Attr = Attr::ink(LightCyan).on(Blue).mono(Mono::Normal);
pub const VALUE: Attr = Attr::ink(White).on(Blue);
pub const HEADING: Attr = Attr::ink(Yellow).on(Blue);
pub const RULE: Attr = Attr::ink(Cyan).on(Blue);
pub const CHOSEN: Attr = Attr::ink(White).on(Cyan).mono(Mono::Reverse);

const FRAME: Rect = Rect::new(0, 2, 80, 22);
const HINT_ROW: usize = 22;

pub fn has_two_monitors(pc: &Pc) -> bool {
    [Adapter::Mda, Adapter::Cga].into_iter().all(|card| video::has_adapter(pc, card))
}

/// Sets up the screen, whatever was done to the card before, and draws what never changes.
pub fn open(pc: &Pc) -> Screen {
    video::set_mode(pc, Mode::Text80);
    let screen = Screen::open(pc);
    screen.clear(TEXT);
    if !screen.is_mono() {
        video::set_border(pc, Blue);
    }
    screen.print(0, 0, &format!("{:^80}", "Beigebox Diagnostics"), BAR);
    let monitor = has_two_monitors(pc).then_some(("M", "Other monitor"));
    let keys = [("←→", "Turn the page"), ("1-8", "Go to a page")].into_iter().chain(monitor);
    bar::draw(&screen, keys.chain([("Esc", "Leave")]));
    screen
}

pub fn close(pc: &Pc) {
    video::set_mode(pc, Mode::Text80);
}

/// Marks a page's tab, and blanks the room for it.
pub fn turn_to(screen: &Screen, shown: Page) {
    Page::ALL.into_iter().fold(0, |x, page| {
        let [number, name] = if page == shown { [CHOSEN; 2] } else { [HEADING, TEXT] };
        let x = screen.print(x, 1, &format!(" {} ", page as usize + 1), number);
        screen.print(x, 1, &format!("{page:?} "), name)
    });
    screen.frame(FRAME, Border::Single, RULE);
}

/// The page's own instructions, at its foot.
pub fn hint(screen: &Screen, text: &str) {
    screen.print(1, HINT_ROW, &format!("{text:^78}"), LABEL);
}

/// A label, and a value that rubs out the `width` columns of any before it.
pub fn field(screen: &Screen, (x, y): (usize, usize), label: &str, value: &str, width: usize) {
    screen.print(x, y, label, LABEL);
    screen.print(x + 12, y, &format!("{value:<width$.width$}"), VALUE);
}
