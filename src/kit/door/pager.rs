//! Long screens: a page at a time, and cut short by a key.

use std::time::Duration;

use super::pump::clears;
use super::{Door, Page};
use crate::Result;
use crate::bios::keyboard::Key;
use crate::kit::{Attr, Colour};

const MORE: &str = "More? [Y,n,=] ";

/// What the caller wants at the foot of a page.
enum More {
    Page,
    NonStop,
    Stop(Key),
}

impl Door {
    /// Sends what has been written, stopping at the foot of each of the caller's screens.
    ///
    /// A key that `cuts` accepts ends it within one FIFO of bytes and is returned; other keys are
    /// dropped. Answering no at the foot of a screen ends it too, and returns [`Key::Esc`].
    pub async fn show(&mut self, cuts: impl Fn(Key) -> bool) -> Result<Option<Key>> {
        let bytes = self.take_written();
        let mut paging = self.caller.rows > 1;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let is_full = self.unread_rows + 1 >= self.caller.rows;
            if paging && is_full && line.ends_with(b"\n") && !clears(line) {
                if let Some(key) = self.wait_until_sent(&cuts).await? {
                    return Ok(Some(key));
                }
                match self.ask_for_more(&cuts).await? {
                    More::Page => {}
                    More::NonStop => paging = false,
                    More::Stop(key) => {
                        // It knew the colour that the unsent lines would have left.
                        self.out = Page::new(self.caller.ansi);
                        self.restore_wrap();
                        return Ok(Some(key));
                    }
                }
            }
            self.send(line);
            if self.is_local() {
                // Painting takes time, and a long file must not keep the bus for all of it.
                self.pc.sleep(Duration::ZERO).await?;
            }
        }
        self.wait_until_sent(&cuts).await
    }

    async fn wait_until_sent(&mut self, cuts: &impl Fn(Key) -> bool) -> Result<Option<Key>> {
        let cut = self.until(Duration::MAX, |door| {
            if door.unsent() == 0 {
                return Some(None);
            }
            std::iter::from_fn(|| door.keys.pop_front()).find(|&key| cuts(key)).map(Some)
        });
        let key = cut.await?.flatten();
        if key.is_some() {
            self.cut_short();
            self.unread_rows = 0;
            self.out.style(Attr::PLAIN).text("\n");
        }
        Ok(key)
    }

    async fn ask_for_more(&mut self, cuts: &impl Fn(Key) -> bool) -> Result<More> {
        let attr = Attr::from_byte(self.console.terminal.attr());
        let mut page = Page::new(self.caller.ansi);
        self.send(&page.ink(Colour::White).text(MORE).take());
        let answer = loop {
            let key = self.key().await?;
            match (key, key.upper()) {
                (Key::Enter, _) | (_, Some('Y' | ' ')) => break More::Page,
                (_, Some('=' | 'C')) => break More::NonStop,
                (Key::Esc | Key::Ctrl('C'), _) | (_, Some('N' | 'Q')) => {
                    break More::Stop(Key::Esc);
                }
                _ if cuts(key) => break More::Stop(key),
                _ => {}
            }
        };
        self.send(page.rub_out(MORE.len()).style(attr).bytes());
        Ok(answer)
    }
}
