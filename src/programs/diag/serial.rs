//! Each serial port, talking to itself in loopback.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use super::view::{self, HEADING, LABEL, RULE, VALUE};
use super::{Exit, enter_or_exit, rate};
use crate::bios::serial::Com;
use crate::bios::{IRQ_VECTORS, PIC_MASK, end_interrupt};
use crate::hw::uart::registers::*;
use crate::kit::Colour::*;
use crate::kit::{Attr, Mono, Rect, Screen};
use crate::{Pc, Result};

const BAUD: u32 = 14_400;
const TESTS: [&str; 7] =
    ["Address", "Chip", "Interrupt", "Modem lines", "All 256 bytes", "Bytes a second", "Result"];
const PASSED: Attr = Attr::ink(LightGreen).on(Blue);
const FAILED: Attr = Attr::ink(White).on(Red).mono(Mono::Reverse);

pub async fn run(pc: &Pc, screen: &Screen) -> Result<Exit> {
    let row = |test: usize| 7 + 2 * test;
    for (test, name) in TESTS.into_iter().enumerate() {
        screen.print(5, row(test), name, LABEL);
    }
    screen.fill(Rect::new(5, 5, 70, 1), '─', RULE);
    loop {
        view::hint(screen, "Testing...");
        screen.fill(Rect::new(23, row(0), 52, 2 * TESTS.len()), ' ', VALUE);
        for (number, x) in (1..=4).zip((24..).step_by(13)) {
            screen.print(x, 4, &format!("COM{number}"), HEADING);
            for (test, (text, attr)) in examine(pc, number).await?.into_iter().enumerate() {
                screen.print(x, row(test), &text, attr);
            }
        }
        view::hint(
            screen,
            "Each port was looped back on itself at 14,400 baud. Enter tests again.",
        );
        if let Some(exit) = enter_or_exit(pc).await? {
            return Ok(exit);
        }
    }
}

/// What to show for each of [`TESTS`].
async fn examine(pc: &Pc, number: u8) -> Result<Vec<(String, Attr)>> {
    let Some(com) = Com::open(pc, number, BAUD) else { return Ok(vec![("none".into(), VALUE)]) };
    let base = com.base;
    pc.port_out(base + FCR, FCR_ENABLE | FCR_CLEAR_RX | FCR_CLEAR_TX);
    let chip = if pc.port_in(base + IIR) & IIR_FIFOS_ON == IIR_FIFOS_ON { "16550" } else { "8250" };
    let irq = find_irq(pc, base);
    let lines = modem_lines_follow(pc, base);
    let arrivals = loop_every_byte(pc, &com).await?;
    for register in [MCR, FCR] {
        pc.port_out(base + register, 0);
    }
    let data = arrivals.len() == 256;
    let fact = |text: Option<String>| text.map_or(("none".into(), FAILED), |text| (text, VALUE));
    let verdict =
        |good, word: &str| if good { (word.into(), PASSED) } else { ("FAILED".into(), FAILED) };
    Ok(vec![
        (format!("{base:X}"), VALUE),
        (chip.into(), VALUE),
        fact(irq.map(|irq| format!("IRQ {irq}"))),
        verdict(lines, "good"),
        verdict(data, "good"),
        fact(rate(&arrivals).map(|rate| format!("{rate:.0}"))),
        verdict(irq.is_some() && lines && data, "PASSED"),
    ])
}

/// Makes the port interrupt, and sees which line that comes on.
fn find_irq(pc: &Pc, base: u16) -> Option<u8> {
    let (found, mask) = (Rc::new(Cell::new(None)), pc.port_in(PIC_MASK));
    let _hooks: Vec<_> = (2..8)
        .map(|irq| {
            let found = found.clone();
            pc.hook(IRQ_VECTORS + irq, move |pc| {
                found.set(Some(irq));
                end_interrupt(pc);
            })
        })
        .collect();
    pc.port_out(PIC_MASK, mask & 0x03);
    // Requests left over from other programs are served here, and forgotten.
    pc.port_out(base + MCR, MCR_OUT2);
    found.take();
    pc.port_out(base + IER, IER_THR_EMPTY);
    pc.port_out(base + IER, 0);
    pc.port_out(PIC_MASK, mask);
    found.get()
}

fn modem_lines_follow(pc: &Pc, base: u16) -> bool {
    let wires = [(MCR_DTR, MSR_DSR), (MCR_RTS, MSR_CTS), (MCR_OUT1, MSR_RI), (MCR_OUT2, MSR_DCD)];
    wires.into_iter().all(|(output, input)| {
        pc.port_out(base + MCR, MCR_LOOP | output);
        pc.port_in(base + MSR) & 0xF0 == input
    })
}

/// When each byte came back, up to the first that was wrong or missing.
async fn loop_every_byte(pc: &Pc, com: &Com) -> Result<Vec<Duration>> {
    pc.port_out(com.base + MCR, MCR_LOOP | MCR_DTR | MCR_RTS);
    let mut arrivals = Vec::new();
    // The transmitter is kept a byte ahead, so that it never rests.
    com.send(0).await?;
    for byte in 0..=255_u8 {
        if let Some(next) = byte.checked_add(1) {
            com.send(next).await?;
        }
        if com.receive().await? != Some(byte) {
            break;
        }
        arrivals.push(pc.uptime());
    }
    Ok(arrivals)
}
