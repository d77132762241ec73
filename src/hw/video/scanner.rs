//! The half of a display card that both kinds share: a 6845 reading the card's memory.

use serde::{Deserialize, Serialize};

use super::Adapter;
use super::crtc::Crtc;
use super::frame::{Frame, ScanLine};

/// The card's own settings, as far as they bear on a scan line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub mode: u8,
    pub colour: u8,
    pub cell_dots: u64,
    /// Odd scan lines come from the upper half of memory.
    pub interleaved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Film {
    exposing: Frame,
    last: Frame,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Scanner {
    pub(super) crtc: Crtc,
    memory: Vec<u8>,
    /// Whether the current scan line's picture has been fetched.
    fetched: bool,
    /// Bytes that the CPU forced into the current line's fetches, by offset in the line.
    snow: Vec<(usize, u8)>,
    film: Option<Box<Film>>,
    /// Counts writes to memory and registers, so that a reader can tell that nothing changed.
    revision: u64,
}

impl Scanner {
    /// `size` is a power of two: the card ignores the address lines above it.
    pub(super) fn new(size: usize) -> Self {
        let memory = vec![0; size];
        let crtc = Crtc::default();
        Self { crtc, memory, fetched: false, snow: Vec::new(), film: None, revision: 0 }
    }

    pub fn crtc(&self) -> &Crtc {
        &self.crtc
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn byte(&self, offset: usize) -> u8 {
        self.memory[offset & (self.memory.len() - 1)]
    }

    pub fn read(&self, offset: usize, bytes: &mut [u8]) {
        let start = offset & (self.memory.len() - 1);
        match self.memory.get(start..start + bytes.len()) {
            Some(stored) => bytes.copy_from_slice(stored),
            None => bytes.iter_mut().zip(start..).for_each(|(byte, at)| *byte = self.byte(at)),
        }
    }

    pub(super) fn write(&mut self, offset: usize, bytes: &[u8]) {
        let mask = self.memory.len() - 1;
        let start = offset & mask;
        match self.memory.get_mut(start..start + bytes.len()) {
            Some(stored) => stored.copy_from_slice(bytes),
            None => bytes.iter().zip(start..).for_each(|(&byte, at)| self.memory[at & mask] = byte),
        }
        self.touch();
    }

    pub(super) fn touch(&mut self) {
        self.revision += 1;
    }

    /// Starts noting frames.
    pub(super) fn watch(&mut self, adapter: Adapter) {
        let blank = Frame::new(adapter);
        self.film.get_or_insert_with(|| Box::new(Film { exposing: blank.clone(), last: blank }));
    }

    pub(super) fn is_watched(&self) -> bool {
        self.film.is_some()
    }

    /// The last whole frame, if the card is watched.
    pub(super) fn frame(&self) -> Option<&Frame> {
        self.film.as_ref().map(|film| &film.last)
    }

    pub(super) fn catch_up(&mut self, dot: u64, settings: Settings) {
        loop {
            let elapsed = dot - self.crtc.line_start();
            // A line is fetched where its picture ends: a write before that shows on this line,
            // and one made in the blanking after it waits for the next.
            let picture_cells = u64::from(self.crtc.columns()).min(self.crtc.line_cells());
            if !self.fetched && elapsed >= picture_cells * settings.cell_dots {
                self.fetched = true;
                self.expose(settings);
            }
            if elapsed < self.crtc.line_cells() * settings.cell_dots {
                return;
            }
            self.fetched = false;
            self.crtc.end_line(settings.cell_dots);
            if self.crtc.line() == 0 {
                if let Some(film) = &mut self.film {
                    std::mem::swap(&mut film.exposing, &mut film.last);
                    film.exposing.clear();
                }
                self.crtc.skip_frames(dot, settings.cell_dots);
            }
        }
    }

    /// The cell under the beam at `dot`, which the scanner has caught up to.
    pub(super) fn beam_cell(&self, dot: u64, settings: Settings) -> u64 {
        (dot - self.crtc.line_start()) / settings.cell_dots
    }

    /// The dot at which the beam next reaches one of `cells`, or else starts a line.
    pub(super) fn next_boundary(&self, dot: u64, settings: Settings, cells: &[u64]) -> u64 {
        let beam = self.beam_cell(dot, settings);
        let next = cells
            .iter()
            .filter(|&&cell| cell > beam)
            .fold(self.crtc.line_cells(), |a, &b| a.min(b));
        self.crtc.line_start() + next * settings.cell_dots
    }

    /// Makes the beam fetch `byte` in place of the one at `offset` in the current line.
    pub(super) fn spoil(&mut self, offset: usize, byte: u8) {
        if self.is_watched() && !self.fetched {
            self.snow.push((offset, byte));
        }
    }

    /// What the current scan line is drawn under.
    pub(super) fn scan_line(&self, settings: Settings) -> ScanLine {
        let crtc = &self.crtc;
        let after_sync = crtc.line_cells().saturating_sub(crtc.hsync_cells().start);
        ScanLine {
            mode: settings.mode,
            colour: settings.colour,
            scan: crtc.scan(),
            cells: crtc.shown_cells(),
            cursor: crtc.cursor_column(),
            // Both cards divide the frame rate by 16 for the cursor and by 32 for text.
            cursor_lit: crtc.frames() & 8 == 0,
            text_lit: crtc.frames() & 16 == 0,
            vsync: crtc.in_vsync(),
            lead_dots: (after_sync * settings.cell_dots) as u16,
            hsync_dots: (crtc.hsync_cells().count() as u64 * settings.cell_dots) as u16,
        }
    }

    fn expose(&mut self, settings: Settings) {
        let Some(mut film) = self.film.take() else { return };
        if let Some(bytes) = film.exposing.push(self.crtc.line(), self.scan_line(settings)) {
            let start = usize::from(self.crtc.row_address()) * 2;
            if settings.interleaved {
                let half = self.memory.len() / 2;
                let bank = &self.memory[usize::from(self.crtc.scan() & 1) * half..][..half];
                let (tail, start) = (half - start % half, start % half);
                let (before_wrap, after_wrap) = bytes.split_at_mut(tail.min(bytes.len()));
                before_wrap.copy_from_slice(&bank[start..][..before_wrap.len()]);
                after_wrap.copy_from_slice(&bank[..after_wrap.len()]);
            } else {
                self.read(start, bytes);
            }
            for &(offset, byte) in &self.snow {
                if let Some(fetched) = bytes.get_mut(offset) {
                    *fetched = byte;
                }
            }
        }
        self.snow.clear();
        self.film = Some(film);
    }
}
