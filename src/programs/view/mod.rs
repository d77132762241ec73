//! The two ends of `beigebox view`: one PC sends a file, byte for byte, and the other draws it.

use std::sync::Arc;

use crate::bios::keyboard::{self, Key};
use crate::bios::video::ROWS;
use crate::kit::ansi::{Console, Mode, Player};
use crate::kit::serial::Serial;
use crate::kit::sound::Mml;
use crate::kit::{Art, telephone};
use crate::system::Launch;
use crate::{Error, Pc, Program, Result};

pub(crate) const ID: &str = "view";
pub(crate) const SIZE_LIMIT: usize = 8 << 20;
const SENDER_ID: &str = "view-sender";
/// Rows that have scrolled off the top are kept up to this many.
const SCROLL_BACK: usize = 10_000;
const CHUNK: usize = 256;

/// The viewer, and the sender that it calls.
pub(crate) fn programs(art: Art) -> [Program; 2] {
    let art = Arc::new(art);
    let sent = art.clone();
    [
        Program::new(ID, move |pc| view(pc, art.clone())).tool(),
        Program::new(SENDER_ID, move |pc| send(pc, sent.clone())).tool(),
    ]
}

async fn send(pc: Pc, art: Arc<Art>) -> Result<()> {
    let mut console = Console::open(&pc);
    console.set_status(&format!("Sending {}", art.caption), &format!("{} bytes", art.bytes.len()));
    let serial = Serial::open(&pc, 0, true);
    let mut chunks = art.bytes.chunks(CHUNK).peekable();
    // The call lasts as long as its music, so that the viewer is not hurried past any.
    let (mut far_end, mut mml, mut music_ends) = (art.terminal(1, 0), Mml::default(), pc.uptime());
    while chunks.peek().is_some() || serial.unsent() > 0 || pc.uptime() < music_ends {
        if !serial.has_carrier() {
            return Err(Error::NoCarrier);
        }
        if let Some(chunk) = chunks.next_if(|_| serial.unsent() < CHUNK) {
            serial.send(chunk);
        }
        pc.halt().await?;
        for byte in serial.take_sent() {
            far_end.feed(byte);
            if let Some(notes) = far_end.take_music() {
                music_ends = music_ends.max(pc.uptime()) + mml.read(&notes).length();
            }
        }
    }
    serial.finish_sending().await
}

async fn view(pc: Pc, art: Arc<Art>) -> Result<()> {
    let exchange = telephone::exchange(&pc)?;
    let terminal = art.terminal(ROWS, SCROLL_BACK).with_mode(Mode::Cursor, false);
    let (mut console, mut player) = (Console::with(&pc, terminal), Player::new(&pc));
    let _port = telephone::connect(&pc, Some(Launch::new(SENDER_ID, &[])), None)?;
    let serial = Serial::open(&pc, 0, false);
    let (mut was_online, mut asked_for_status) = (true, None);
    loop {
        let online = serial.has_carrier();
        player.feed(&mut console, std::iter::from_fn(|| serial.receive()), online);
        // A last line end must not push the top of a full screen of art out of sight.
        if std::mem::replace(&mut was_online, online) && !online {
            console.scroll(console.terminal.blank_rows_at_foot() as isize);
        }
        let key = keyboard::take(&pc);
        let page = ROWS as isize - 1;
        match key {
            Some(Key::Esc | Key::Char('q' | 'Q') | Key::Alt('X')) => return Ok(()),
            Some(Key::Char(' ')) => player.skip(),
            Some(Key::Up) => console.scroll(1),
            Some(Key::Down) => console.scroll(-1),
            Some(Key::PageUp) => console.scroll(page),
            Some(Key::PageDown) => console.scroll(-page),
            Some(Key::Home) => console.scroll(isize::MAX),
            Some(Key::End) => console.scroll(isize::MIN),
            Some(Key::Char('i' | 'I')) => asked_for_status = Some(!console.has_status()),
            _ => {}
        }
        // The status line gives way to art that needs its row.
        if asked_for_status.unwrap_or(console.is_last_row_blank()) {
            let state = if online { format!("{} baud", exchange.baud()) } else { "End".into() };
            console.set_status(&art.caption, &format!("{state} │ ↑↓ scroll │ I info │ Esc leave"));
        } else {
            console.clear_status();
        }
        console.paint();
        if key.is_none() {
            pc.halt_within(player.patience()).await?;
        }
    }
}
