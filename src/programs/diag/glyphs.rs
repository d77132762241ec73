//! The 256 characters, and the 256 attributes.

use super::view::{self, CHOSEN, HEADING, LABEL, RULE, VALUE, field};
use super::{Exit, Input, enter_or_exit, input};
use crate::bios::keyboard::Key;
use crate::bios::{cp437, video};
use crate::kit::{Border, Rect, Screen};
use crate::{Pc, Result};

/// The row of a table's first cells.
const TOP: usize = 5;
const LENS: Rect = Rect::new(57, 4, 20, 10);

/// Numbers a table of 16 by 16 cells, each `width` wide, and gives each code's place in it.
fn table(screen: &Screen, left: usize, width: usize) -> impl Fn(u8) -> (usize, usize) + use<> {
    for digit in 0..16 {
        let hex = format!("{digit:X}");
        screen.print(left + width * digit, TOP - 1, &format!("{hex:^width$}"), LABEL);
        screen.print(left - 3, TOP + digit, &format!("{hex}0"), LABEL);
    }
    move |code| (left + width * usize::from(code % 16), TOP + usize::from(code / 16))
}

pub async fn characters(pc: &Pc, screen: &Screen) -> Result<Exit> {
    let place = table(screen, 6, 3);
    let draw = |code, attr| {
        let (x, y) = place(code);
        screen.print(x, y, &format!(" {} ", cp437::to_char(code)), attr);
    };
    (0..=255).for_each(|code| draw(code, VALUE));
    screen.frame(LENS, Border::Single, RULE);
    view::hint(screen, "Code page 437. ↑ ↓ PgUp PgDn choose a character to enlarge.");
    let mut chosen = 1;
    loop {
        draw(chosen, CHOSEN);
        enlarge(screen, chosen);
        let step = match input(pc).await? {
            Input::Exit(exit) => return Ok(exit),
            Input::Key(Key::Up) => -1,
            Input::Key(Key::Down) => 1,
            Input::Key(Key::PageUp) => -16,
            Input::Key(Key::PageDown) => 16,
            _ => continue,
        };
        draw(chosen, VALUE);
        chosen = chosen.wrapping_add_signed(step);
    }
}

/// No program can read the cards' ROM, so this is the BIOS's own copy of the 8×8 face.
fn enlarge(screen: &Screen, code: u8) {
    for (y, dots) in (LENS.y + 1..).zip(video::glyph(code)) {
        for dot in 0..8 {
            let lit = dots << dot & 0x80 != 0;
            let (pair, attr) = if lit { ("██", HEADING) } else { ("· ", RULE) };
            screen.print(LENS.x + 2 + 2 * dot, y, pair, attr);
        }
    }
    field(screen, (LENS.x + 1, 15), "Hex", &format!("{code:02X}"), 6);
    field(screen, (LENS.x + 1, 17), "Decimal", &code.to_string(), 6);
    let unicode = u32::from(cp437::to_char(code));
    field(screen, (LENS.x + 1, 19), "Unicode", &format!("U+{unicode:04X}"), 6);
}

pub async fn attributes(pc: &Pc, screen: &Screen) -> Result<Exit> {
    let place = table(screen, 9, 4);
    for attribute in 0..=255 {
        // Straight to the card, since the kit would choose a look for the MDA.
        let (x, y) = place(attribute);
        let cells: Vec<_> =
            format!(" {attribute:02X} ").bytes().flat_map(|code| [code, attribute]).collect();
        pc.write(video::page_address(pc) + 2 * (80 * y + x) as u32, &cells);
    }
    let mut blinks = false;
    loop {
        video::set_blink(pc, blinks);
        let hint = match blinks {
            true => "Bit 7 makes text blink. Enter makes it brighten the paper.",
            false => "Bit 7 brightens the paper. Enter makes it blink the text.",
        };
        view::hint(screen, hint);
        if let Some(exit) = enter_or_exit(pc).await? {
            video::set_blink(pc, true);
            return Ok(exit);
        }
        blinks = !blinks;
    }
}
