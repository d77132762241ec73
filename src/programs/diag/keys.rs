//! The keyboard: which keys are down, the codes that they send, and what the BIOS makes of them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::view::{self, CHOSEN, TEXT, field};
use super::{Exit, enter_or_exit};
use crate::bios::keyboard::{self, Key};
use crate::bios::{IRQ_VECTORS, bda};
use crate::hw::keyboard::BREAK;
use crate::kit::Colour::*;
use crate::kit::{Attr, Mono, Screen};
use crate::{Pc, Result};

/// Runs of keys with consecutive scan codes: column, row, first code, and their caps.
const LAYOUT: [(usize, usize, u8, &str); 15] = [
    (4, 0, 0x3B, "F1 |F2 "),
    (4, 1, 0x3D, "F3 |F4 "),
    (4, 2, 0x3F, "F5 |F6 "),
    (4, 3, 0x41, "F7 |F8 "),
    (4, 4, 0x43, "F9 |F10"),
    (16, 0, 0x01, "Esc|1|2|3|4|5|6|7|8|9|0|-|=|◄──"),
    (16, 1, 0x0F, "Tab |Q|W|E|R|T|Y|U|I|O|P|[|]|◄┘"),
    (16, 2, 0x1D, "Ctrl |A|S|D|F|G|H|J|K|L|;|'|`"),
    (16, 3, 0x2A, "↑ |\\|Z|X|C|V|B|N|M|,|.|/|↑   |*"),
    (16, 4, 0x38, "Alt |                              |Caps  "),
    (64, 0, 0x45, "Num |Scrl"),
    (64, 1, 0x47, "7|8|9|-"),
    (64, 2, 0x4B, "4|5|6|+"),
    (64, 3, 0x4F, "1|2|3"),
    (64, 4, 0x52, "0   |.   "),
];
const TOP: usize = 4;
const CODES_SHOWN: usize = 20;
const FLAGS: [&str; 8] = ["RShift", "LShift", "Ctrl", "Alt", "Scroll", "Num", "Caps", "Insert"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Untried,
    Down,
    Tried,
}

/// Each key's code, place and cap.
fn caps() -> impl Iterator<Item = (u8, (usize, usize), &'static str)> {
    LAYOUT.into_iter().flat_map(|(left, row, first, caps)| {
        (first..).zip(caps.split('|')).scan(left, move |x, (code, cap)| {
            let place = (*x, TOP + 2 * row);
            *x += cap.chars().count() + 2;
            Some((code, place, cap))
        })
    })
}

pub async fn run(pc: &Pc, screen: &Screen) -> Result<Exit> {
    loop {
        caps().for_each(|(code, ..)| draw_key(screen, code, State::Untried));
        draw_codes(screen, "-");
        draw_word(screen, "-");
        draw_flags(pc, screen);
        view::hint(screen, "Enter starts the test.");
        if let Some(exit) = enter_or_exit(pc).await? {
            return Ok(exit);
        }
        view::hint(screen, "Try any key. Esc twice ends the test.");
        test(pc, screen).await?;
    }
}

async fn test(pc: &Pc, screen: &Screen) -> Result<()> {
    let arrived = Rc::new(RefCell::new(Vec::new()));
    let log = arrived.clone();
    // The BIOS still sees every code, so its idea of the shift keys stays right.
    let _hook = pc.hook(IRQ_VECTORS + 1, move |pc| {
        let code = pc.port_in(0x60);
        log.borrow_mut().push(code);
        keyboard::on_interrupt(pc);
    });
    let (mut recent, mut last) = (VecDeque::new(), None);
    loop {
        pc.halt().await?;
        for code in arrived.take() {
            recent.push_back(format!("{code:02X} "));
            if recent.len() > CODES_SHOWN {
                recent.pop_front();
            }
            draw_codes(screen, &String::from_iter(recent.clone()));
            let code = keyboard::from_keyboard(pc, code);
            let state = if code & BREAK == 0 { State::Down } else { State::Tried };
            draw_key(screen, code & !BREAK, state);
            draw_flags(pc, screen);
        }
        while keyboard::peek(pc).is_some() {
            let head = bda::SEGMENT + u32::from(pc.peek_word(bda::RING_HEAD));
            let [character, scan] = pc.peek_word(head).to_le_bytes();
            draw_word(screen, &format!("character {character:02X}, scan code {scan:02X}"));
            let key = keyboard::take(pc);
            if key == Some(Key::Esc) && last == key {
                return Ok(());
            }
            last = key;
        }
    }
}

fn draw_codes(screen: &Screen, codes: &str) {
    field(screen, (4, 15), "Scan codes", codes, 3 * CODES_SHOWN);
}

fn draw_word(screen: &Screen, word: &str) {
    field(screen, (4, 17), "BIOS key", word, 3 * CODES_SHOWN);
}

fn draw_key(screen: &Screen, code: u8, state: State) {
    let Some((_, (x, y), cap)) = caps().find(|cap| cap.0 == code) else { return };
    let (ink, colour, look, mono_edges) = match state {
        State::Untried => (Black, Grey, Mono::Reverse, ["▐", "▌"]),
        State::Down => (White, Red, Mono::Bright, ["[", "]"]),
        State::Tried => (Black, Green, Mono::Underline, [" ", " "]),
    };
    let [left, right] = if screen.is_mono() { mono_edges } else { ["▐", "▌"] };
    let edge = Attr::ink(colour).on(Blue);
    let x = screen.print(x, y, left, edge);
    let x = screen.print(x, y, cap, Attr::ink(ink).on(colour).mono(look));
    screen.print(x, y, right, edge);
}

fn draw_flags(pc: &Pc, screen: &Screen) {
    let flags = pc.peek(bda::SHIFT_FLAGS);
    screen.print(4, 19, "Shifts", view::LABEL);
    FLAGS.into_iter().enumerate().fold(15, |x, (bit, name)| {
        screen.print(x, 19, &format!(" {name} "), if flags >> bit & 1 == 1 { CHOSEN } else { TEXT })
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_83_keys_are_drawn_and_each_letter_has_its_own_scan_code() {
        let mut codes: Vec<_> = caps().map(|cap| cap.0).collect();
        codes.sort();
        assert!(codes.into_iter().eq(1..=83));
        for (code, _, cap) in caps().filter(|cap| cap.2.len() == 1 && cap.0 < 0x36) {
            assert_eq!(keyboard::key_name(code), Some(cap));
        }
    }
}
