//! Looking at a session's screens.

use std::collections::VecDeque;
use std::time::Duration;

use super::Session;
use crate::bios::{bda, equipment};
use crate::hw::datasheet::Reading;
use crate::hw::video::Adapter;
use crate::hw::video::frame::{Frame, Raster, View};
use crate::machine::Device;
use crate::session::monitor::{AFTERGLOW, FRAME_PERIOD, Painter, Scene, lights_panel};
use crate::session::picture::Image;
use crate::session::settings::Switch;

/// What the screens showed in the last moments, which a photo needs for its afterglow.
#[derive(Debug, Default)]
pub(super) struct Trail {
    scenes: VecDeque<Scene>,
    last_glance: Duration,
}

impl Trail {
    pub fn clear(&mut self) {
        self.scenes.clear();
    }
}

impl Session {
    /// The monitors of the PC in focus, as they are now.
    pub fn scene(&mut self) -> Scene {
        let frames = self.settings.display.adapters().iter().map(|&adapter| self.frame(adapter));
        let frames = frames.collect();
        let mut scene = Scene::new(
            frames,
            &self.settings,
            self.setup.blueprint.hardware.char_rom.clone(),
            self.elapsed,
        );
        scene.active = self.adapter();
        scene.lights = (self.settings.lights == Switch::On).then(|| lights_panel(self.lights()));
        scene
    }

    /// What the window would show.
    pub fn photo(&mut self) -> Image {
        let (mut painter, size, now) = (Painter::default(), self.settings.window(), self.scene());
        for scene in self.trail.scenes.iter().filter(|scene| scene.time + AFTERGLOW > now.time) {
            painter.expose(scene);
        }
        painter.paint(&now, size);
        painter.image().clone()
    }

    /// When the trail next needs a look at the screens, if any of them has an afterglow.
    pub(super) fn next_glance(&self) -> Option<Duration> {
        let mut adapters = self.settings.display.adapters().iter();
        let glows = adapters.any(|&adapter| self.settings.monitor(adapter).is_monochrome());
        (self.setup.blueprint.watched && glows)
            .then(|| (self.trail.last_glance + FRAME_PERIOD).max(self.elapsed))
    }

    pub(super) fn glance(&mut self, time: Duration) {
        let scene = Scene { time, ..self.scene() };
        self.trail.scenes.retain(|earlier| earlier.time + AFTERGLOW > time);
        self.trail.scenes.push_back(scene);
        self.trail.last_glance = time;
    }

    /// The registers of every device of the PC in focus.
    pub fn readings(&mut self) -> Vec<(Device, Vec<Reading>)> {
        self.with_machine(|pc| pc.inspect(|bus| bus.readings()))
    }

    /// The card in focus.
    pub fn adapter(&mut self) -> Adapter {
        match (self.adapter, self.settings.display.adapters()) {
            (Some(adapter), _) | (None, &[adapter]) => adapter,
            _ => equipment::adapter_in(self.peek(bda::EQUIPMENT).into()),
        }
    }

    /// The text on the screen in focus, a line for each row, without trailing spaces.
    pub fn screen(&mut self) -> String {
        self.read_rows(|rows| rows.map(str::trim_end).collect::<Vec<_>>().join("\n"))
    }

    /// The same, with each row at its full width.
    pub fn rows(&mut self) -> String {
        self.read_rows(|rows| rows.collect::<Vec<_>>().join("\n"))
    }

    /// Whether a row of the screen in focus shows `text`.
    pub fn shows(&mut self, text: &str) -> bool {
        self.read_rows(|mut rows| Iterator::any(&mut rows, |row| row.contains(text)))
    }

    /// A number that differs whenever the screen in focus may have changed.
    pub fn revision(&mut self) -> (Adapter, u64) {
        let adapter = self.adapter();
        let revision = self.with_machine(|pc| {
            pc.inspect(|bus| bus.scanner(adapter).map(|scanner| scanner.revision))
        });
        (adapter, revision.unwrap_or(0))
    }

    /// The last whole frame of the card in focus. It is black unless the session is watched.
    pub fn raster(&mut self, view: View) -> Raster {
        let adapter = self.adapter();
        self.frame(adapter).draw(&self.setup.blueprint.hardware.char_rom, view)
    }

    /// The last whole frame of one of the cards of the PC in focus.
    fn frame(&mut self, adapter: Adapter) -> Frame {
        let frame = self.with_machine(|pc| pc.inspect(|bus| bus.frame(adapter).cloned()));
        frame.unwrap_or(Frame::new(adapter))
    }

    fn read_rows<T>(&mut self, read: impl FnOnce(&mut dyn Iterator<Item = &str>) -> T) -> T {
        let adapter = self.adapter();
        let mut reader = std::mem::take(&mut self.reader);
        let result = self.with_machine(|pc| {
            pc.inspect(|bus| {
                reader.notice_font(bus);
                match bus.scanner(adapter) {
                    Some(scanner) => read(&mut reader.read(scanner)),
                    None => read(&mut std::iter::empty()),
                }
            })
        });
        self.reader = reader;
        result
    }
}
