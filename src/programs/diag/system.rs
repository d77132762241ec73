//! The equipment list.

use std::time::Duration;

use super::view::{self, field};
use super::{Exit, Input, input_within, rate};
use crate::bios::video::{self, Adapter};
use crate::bios::{equipment, keyboard, timer};
use crate::kit::Colour::*;
use crate::kit::joystick::Stick;
use crate::kit::{Attr, Screen};
use crate::{Pc, Result};

const PORTRAIT: [&str; 14] = [
    "   ▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄   ",
    "   ██▀▀▀▀▀▀▀▀▀▀▀▀▀▀███   ",
    "   ██              █■█   ",
    "   ██              █■█   ",
    "   ██              ███   ",
    "   ██              ███   ",
    "   ██▄▄▄▄▄▄▄▄▄▄▄▄▄▄███   ",
    "     ▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀     ",
    "█████████████████████████",
    "█■████████ ──── █ ──── ██",
    "██≡≡≡≡≡≡██▄▄▄▄▄▄█▄▄▄▄▄▄██",
    "▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀▀",
    " ▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄ ",
    "▐■■█■■■■■■■■■■■■■■■█■■■■▌",
];
const PORTRAIT_AT: (usize, usize) = (51, 5);
const LEFT: usize = 4;
const WIDTH: usize = 34;

pub async fn run(pc: &Pc, screen: &Screen) -> Result<Exit> {
    portrait(screen);
    view::hint(
        screen,
        "All of this was found through ports and the BIOS, and the rates were timed.",
    );
    let word = equipment::word(pc);
    let keyboard = if keyboard::is_tandy(pc) { "Tandy 1000" } else { "IBM, 83 keys" };
    let rows = [
        ("Memory", format!("{} KB", equipment::memory_kib(pc))),
        ("Colour", adapter(pc, Adapter::Cga).await?),
        ("Monochrome", adapter(pc, Adapter::Mda).await?),
        ("Keyboard", keyboard.into()),
        ("Serial", format!("{} ports", word >> 9 & 7)),
        ("Joysticks", sticks(pc).await?.into()),
        ("INT 11h", format!("{word:04X}")),
    ];
    for (y, (label, value)) in (4..).step_by(2).zip(rows) {
        field(screen, (LEFT, y), label, &value, WIDTH);
    }
    loop {
        field(screen, (LEFT, 18), "Clock", &pc.date().to_string(), WIDTH);
        field(screen, (LEFT, 20), "Ticks", &timer::ticks(pc).to_string(), WIDTH);
        if let Input::Exit(exit) = input_within(pc, Duration::from_millis(55)).await? {
            return Ok(exit);
        }
    }
}

/// Times a sync pulse: the CGA's vertical one or, as the MDA shows no such thing, its horizontal.
async fn adapter(pc: &Pc, adapter: Adapter) -> Result<String> {
    if !video::has_adapter(pc, adapter) {
        return Ok("none".into());
    }
    let (port, bit, pulses) = if adapter == Adapter::Cga { (0x3DA, 8, 4) } else { (0x3BA, 1, 8) };
    let mut times = Vec::new();
    for _ in 0..pulses {
        pc.wait_port(port, bit, 0).await?;
        pc.wait_port(port, bit, bit).await?;
        times.push(pc.uptime());
    }
    let hertz = rate(&times).unwrap_or_default();
    Ok(match adapter {
        Adapter::Cga => format!("CGA, {hertz:.2} frames a second"),
        Adapter::Mda => format!("MDA, {:.1} kHz line rate", hertz / 1000.),
    })
}

async fn sticks(pc: &Pc) -> Result<&'static str> {
    Ok(match (Stick::A.position(pc).await?, Stick::B.position(pc).await?) {
        (Some(_), Some(_)) => "A and B",
        (Some(_), None) => "A",
        (None, Some(_)) => "B",
        (None, None) => "none",
    })
}

fn portrait(screen: &Screen) {
    let (left, top) = PORTRAIT_AT;
    for (y, row) in (top..).zip(PORTRAIT) {
        for (x, part) in (left..).zip(row.chars()) {
            // The tube and the disk drives are black; everything else stands on the desk.
            let is_dark = matches!((x - left, y - top), (5..19, 1..7) | (10..23, 9..11));
            let attr = match part {
                '■' | '≡' => Attr::ink(DarkGrey).on(Grey),
                _ => Attr::ink(Grey).on(if is_dark { Black } else { Blue }),
            };
            screen.print(x, y, &part.to_string(), attr);
        }
    }
    let x = screen.print(left + 6, top + 2, "C>diag", Attr::ink(LightGreen));
    screen.print(x, top + 2, "_", Attr::ink(LightGreen).blinking());
}
