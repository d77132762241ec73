//! The sysop breaks in to talk. The program never knows: its screen and its time are put back.

use std::time::Duration;

use super::{BACKLOG_LIMIT, Door, Page};
use crate::Result;
use crate::bios::keyboard::Key;
use crate::kit::ansi::{COLUMNS, Cell};
use crate::kit::{Attr, Colour};

const WIDTH: usize = COLUMNS - 1;
const SYSOP: Colour = Colour::Yellow;
const CALLER: Colour = Colour::LightCyan;

impl Door {
    /// Chats until the sysop stops, and returns how long that was. The line must be quiet.
    pub(super) async fn chat(&mut self) -> Result<Duration> {
        self.lift_warning();
        while self.unsent() > 0 {
            self.attend()?;
            self.pc.halt().await?;
        }
        self.attend()?;
        let (picture, typed_ahead) = (self.picture(), std::mem::take(&mut self.keys));
        let (start, mut page, mut row) =
            (self.pc.uptime(), Page::new(self.caller.ansi), Vec::new());
        if page.is_ansi() {
            page.clear();
        }
        page.ink(Colour::White).line("\n*** The sysop is here to chat ***\n");
        let mut clock = start;
        while self.sysop.chats {
            let now = self.pc.uptime();
            self.limits.excuse(now - std::mem::replace(&mut clock, now), now);
            self.check_line()?;
            let said = self.sysops_key().map(|key| (SYSOP, key));
            self.take_callers_keys();
            let may_echo = self.unsent() <= BACKLOG_LIMIT;
            let heard = std::iter::from_fn(|| may_echo.then(|| self.keys.pop_front())?);
            for (ink, key) in said.into_iter().chain(heard.map(|key| (CALLER, key))) {
                type_key(page.ink(ink), &mut row, key);
            }
            self.transmit(&page.take());
            if !self.console.paint_row() && said.is_none() {
                self.pc.halt().await?;
            }
        }
        self.transmit(page.ink(Colour::White).line("\n\n*** The chat is over ***").bytes());
        self.transmit(picture.bytes());
        self.keys = typed_ahead;
        Ok(self.pc.uptime() - start)
    }

    /// What draws the caller's screen again or, without ANSI, the row that the cursor is in.
    fn picture(&self) -> Page {
        let (terminal, mut page) = (&self.console.terminal, Page::new(self.caller.ansi));
        let (x, y) = terminal.cursor();
        if page.is_ansi() {
            page.clear();
            for (y, row) in terminal.rows().iter().enumerate() {
                // Writing the last cell of the last row would scroll the screen.
                let row = &row[..if y + 1 == terminal.rows().len() { WIDTH } else { COLUMNS }];
                if let Some(last) = row.iter().rposition(|&cell| cell != Cell::BLANK) {
                    page.goto(0, y).cells(&row[..=last]);
                }
            }
            page.goto(x, y).style(Attr::from_byte(terminal.attr()));
        } else {
            page.cells(&terminal.rows()[y][..x]);
        }
        page
    }
}

/// Echoes a key, taking a word that will not fit on to the next row.
fn type_key(page: &mut Page, row: &mut Vec<char>, key: Key) {
    match key {
        Key::Enter | Key::Char(' ') if key == Key::Enter || row.len() == WIDTH => {
            row.clear();
            page.text("\n");
        }
        Key::Backspace | Key::Delete => _ = page.rub_out(row.pop().into_iter().count()),
        Key::Char(character) => {
            if row.len() == WIDTH {
                let space = row.iter().rposition(|&c| c == ' ');
                row.drain(..space.map_or(WIDTH, |space| space + 1));
                page.rub_out(row.len()).text("\n").text(&String::from_iter(&*row));
            }
            row.push(character);
            page.text(&character.to_string());
        }
        _ => {}
    }
}
