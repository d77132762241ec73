//! The caller's ANSI-BBS terminal.
//!
//! `term` alone sits on COM1; `term PROGRAM [ARG…]` calls that door. Alt-H hangs up, and Alt-X
//! leaves.

use crate::bios::keyboard::{self, Key};
use crate::bios::{cp437, timer};
use crate::kit::ansi::Console;
use crate::kit::serial::Serial;
use crate::machine::Launch;
use crate::{Pc, Program, Result};

pub(crate) const ID: &str = "term";
/// Keys are left in the BIOS's ring while this much is still to be sent.
const OUTPUT_LIMIT: usize = 256;

pub(super) fn program() -> Program {
    Program::new(ID, main).title("Terminal").about("The caller's ANSI-BBS terminal.").tool()
}

async fn main(pc: Pc) -> Result<()> {
    let door = pc.args().split_first().map(|(program, args)| Launch::new(program, args));
    run(&pc, door, pc.exchange()?.user()).await
}

/// Runs the terminal; if there is a `door`, for the length of a call to it.
pub(super) async fn run(pc: &Pc, door: Option<Launch>, user: Option<String>) -> Result<()> {
    let exchange = pc.exchange()?;
    let mut console = Console::open(pc);
    let is_call = door.is_some();
    if let Some(door) = door {
        pc.call(door, user)?;
    }
    let serial = Serial::open(pc, 0, exchange.baud(), false);
    let (started, mut shown) = (pc.uptime(), None);
    loop {
        // The carrier is read first, so that no byte can come between the last look and the end.
        let online = serial.has_carrier();
        console.feed(std::iter::from_fn(|| serial.receive()));
        serial.send(&console.terminal.take_replies());
        serial.take_sent();
        if console.terminal.take_bell() {
            timer::beep(pc);
        }
        console.paint();
        if is_call && !online {
            return end_call(pc, console).await;
        }

        let status = (exchange.baud(), online.then(|| (pc.uptime() - started).as_secs() / 60));
        if shown.replace(status) != Some(status) {
            show_status(&mut console, status.0, status.1);
        }
        match (serial.unsent() < OUTPUT_LIMIT).then(|| keyboard::take(pc)).flatten() {
            Some(Key::Alt('X')) => break,
            Some(Key::Alt('H')) => serial.hang_up(),
            Some(key) => serial.send(&bytes_for(key)),
            None => pc.halt().await?,
        }
    }
    serial.hang_up();
    Ok(())
}

fn show_status(console: &mut Console, baud: u32, minutes_online: Option<u64>) {
    let state = match minutes_online {
        Some(minutes) => format!("Online {:02}:{:02}", minutes / 60, minutes % 60),
        None => "Offline".into(),
    };
    console.set_status(&format!("ANSI-BBS │ {baud} 8N1 │ {state}"), "Alt-H hang up │ F12 menu");
}

async fn end_call(pc: &Pc, mut console: Console) -> Result<()> {
    console.feed(*b"\x1B[0m\r\nNO CARRIER\r\n");
    console.paint();
    console.set_status("ANSI-BBS │ Offline", "Press any key");
    keyboard::discard(pc);
    keyboard::read(pc).await.map(drop)
}

fn bytes_for(key: Key) -> Vec<u8> {
    let bytes: &[u8] = match key {
        Key::Char(character) => return cp437::from_char(character).into_iter().collect(),
        Key::Ctrl(character) => return vec![character as u8 & 0x1F],
        Key::Enter => b"\r",
        Key::Esc => b"\x1B",
        Key::Backspace => b"\x08",
        Key::Tab => b"\t",
        Key::Delete => b"\x7F",
        Key::Up => b"\x1B[A",
        Key::Down => b"\x1B[B",
        Key::Right => b"\x1B[C",
        Key::Left => b"\x1B[D",
        Key::Home => b"\x1B[H",
        Key::End => b"\x1B[K",
        Key::PageUp => b"\x1B[V",
        Key::PageDown => b"\x1B[U",
        Key::Insert => b"\x1B[@",
        _ => b"",
    };
    bytes.into()
}
