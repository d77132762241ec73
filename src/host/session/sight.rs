//! Looking at a session's screens.

use super::Session;
use crate::bios::{bda, equipment};
use crate::host::screen_text;
use crate::hw::video::Adapter;
use crate::hw::video::frame::{Frame, Raster, View};

impl Session {
    /// The card in focus.
    pub fn adapter(&mut self) -> Adapter {
        match (self.adapter, self.settings.display.adapters()) {
            (Some(adapter), _) | (None, &[adapter]) => adapter,
            _ => {
                let mut word = [0];
                self.with_machine(|pc| {
                    pc.inspect(|bus| bus.read_memory(bda::EQUIPMENT, &mut word))
                });
                equipment::adapter_in(word[0].into())
            }
        }
    }

    /// The text on the screen in focus, a line for each row, without trailing spaces.
    pub fn screen(&mut self) -> String {
        self.read_rows(|rows| rows.map(str::trim_end).collect::<Vec<_>>().join("\n"))
    }

    /// Whether a row of the screen in focus shows `text`.
    pub fn shows(&mut self, text: &str) -> bool {
        self.read_rows(|mut rows| Iterator::any(&mut rows, |row| row.contains(text)))
    }

    /// A number that differs whenever the screen in focus may have changed.
    pub fn revision(&mut self) -> (Adapter, u64) {
        let adapter = self.adapter();
        let revision = self.with_machine(|pc| {
            pc.inspect(|bus| screen_text::card(bus, adapter).map(|card| card.0.revision()))
        });
        (adapter, revision.unwrap_or(0))
    }

    /// The last whole frame of the card in focus. It is black unless the session is watched.
    pub fn raster(&mut self, view: View) -> Raster {
        let adapter = self.adapter();
        self.frame(adapter).draw(&self.setup.char_rom, view)
    }

    /// The last whole frame of one of the cards of the PC in focus.
    pub fn frame(&mut self, adapter: Adapter) -> Frame {
        let frame = self.with_machine(|pc| pc.inspect(|bus| bus.frame(adapter).cloned()));
        frame.unwrap_or(Frame::new(adapter))
    }

    fn read_rows<T>(&mut self, read: impl FnOnce(&mut dyn Iterator<Item = &str>) -> T) -> T {
        let adapter = self.adapter();
        let mut reader = std::mem::take(&mut self.reader);
        let result = self.with_machine(|pc| {
            pc.inspect(|bus| match screen_text::card(bus, adapter) {
                Some((scanner, layout)) => read(&mut reader.read(scanner, layout)),
                None => read(&mut std::iter::empty()),
            })
        });
        self.reader = reader;
        result
    }
}
