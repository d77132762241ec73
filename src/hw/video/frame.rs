//! What the beam fetched during one frame, and the dots that come of it.

use serde::{Deserialize, Serialize};

use super::char_rom::CharRom;
use super::{Adapter, cga, mda};

/// No monitor holds a frame longer than this, so later lines are not kept.
const MOST_LINES: usize = 512;

/// The state of the card while one scan line was drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ScanLine {
    pub mode: u8,
    pub colour: u8,
    /// The line within its row of characters.
    pub scan: u8,
    /// How many two-byte cells of picture it has; 0 above and below the picture.
    pub cells: u16,
    pub cursor: Option<u8>,
    pub cursor_lit: bool,
    pub text_lit: bool,
    pub vsync: bool,
    /// From the start of horizontal sync to the first dot of picture.
    pub lead_dots: u16,
    pub hsync_dots: u16,
}

/// Two equal frames look the same, which saves drawing the second.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Frame {
    adapter: Adapter,
    /// Each line, and where its cells start in `bytes`.
    lines: Vec<(ScanLine, usize)>,
    bytes: Vec<u8>,
}

/// How much of a frame to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    /// 640×200 or 720×350, from the first dot of the first line.
    Picture,
    /// All that a monitor shows, border included, placed by the sync pulses.
    Tube,
}

/// The sizes and standard timing of a card's picture, as (horizontal, vertical).
pub(super) struct Geometry {
    pub picture: (usize, usize),
    /// What a monitor shows on each side of the picture.
    pub margin: (usize, usize),
    /// From the start of each sync to the picture, with the BIOS's register values.
    pub lead: (usize, usize),
}

/// The dots of a frame, as RGBI colours 0 to 15. The MDA's three levels are 8, 7 and 15.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Raster {
    pub adapter: Adapter,
    pub width: usize,
    pub height: usize,
    pub dots: Vec<u8>,
    /// For each line, whether the composite output carried a colour burst.
    pub burst: Vec<bool>,
}

/// A frame of ordinary text, for a display that shows characters and not dots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct TextFrame {
    pub rows: Vec<Vec<Glyph>>,
    /// Its column and row.
    pub cursor: Option<(usize, usize)>,
}

/// A character in the RGBI colours that it has in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glyph {
    pub code: u8,
    pub ink: u8,
    pub paper: u8,
    pub underlined: bool,
}

impl Frame {
    pub fn new(adapter: Adapter) -> Self {
        Self { adapter, lines: Vec::new(), bytes: Vec::new() }
    }

    pub fn adapter(&self) -> Adapter {
        self.adapter
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.bytes.clear();
    }

    /// Adds line `number`, and returns the room for its cells.
    pub(super) fn push(&mut self, number: u16, line: ScanLine) -> Option<&mut [u8]> {
        // A frame that was under way when watching began is left empty.
        if usize::from(number) != self.lines.len() || self.lines.len() == MOST_LINES {
            return None;
        }
        let start = self.bytes.len();
        self.lines.push((line, start));
        // Unoptimised, `resize` goes a byte at a time. The 6845 counts up to 255 cells.
        self.bytes.extend_from_slice(&[0; 2 * 255][..usize::from(line.cells) * 2]);
        Some(&mut self.bytes[start..])
    }

    pub fn draw(&self, rom: &CharRom, view: View) -> Raster {
        let Geometry { picture, margin, lead } = match self.adapter {
            Adapter::Mda => mda::GEOMETRY,
            Adapter::Cga => cga::GEOMETRY,
        };
        let margin = if view == View::Tube { margin } else { (0, 0) };
        let (width, height) = (picture.0 + 2 * margin.0, picture.1 + 2 * margin.1);
        let (dots, burst) = (vec![0; width * height], vec![false; height]);
        let mut raster = Raster { adapter: self.adapter, width, height, dots, burst };

        // A monitor's top line comes a fixed time after vertical sync, wherever that falls.
        let top = match view {
            View::Picture => Some(0),
            View::Tube => self.vsync_line().map(|sync| sync + lead.1 - margin.1),
        };
        let Some(top) = top else { return raster };
        let mut picture_dots = Vec::new();
        for (y, row) in raster.dots.chunks_exact_mut(width).enumerate() {
            let number = if view == View::Tube { (top + y) % self.lines.len() } else { y };
            let Some(&(line, start)) = self.lines.get(number) else { break };
            let cells = &self.bytes[start..][..usize::from(line.cells) * 2];
            picture_dots.clear();
            match self.adapter {
                Adapter::Mda => mda::draw(&line, cells, rom, &mut picture_dots),
                Adapter::Cga => {
                    cga::draw(&line, cells, rom, &mut picture_dots);
                    row.fill(cga::border(&line));
                    raster.burst[y] = cga::has_burst(&line);
                }
            }
            let left = match view {
                View::Picture => lead.0,
                View::Tube => usize::from(line.lead_dots) + margin.0,
            };
            let shown = picture_dots.get(lead.0.saturating_sub(left)..).unwrap_or_default();
            let row = row.get_mut(left.saturating_sub(lead.0)..).unwrap_or_default();
            let length = shown.len().min(row.len());
            row[..length].copy_from_slice(&shown[..length]);
        }
        raster
    }

    /// `None` in graphics, and where rows are too squat to be read, as at 160×100.
    pub fn text(&self) -> Option<TextFrame> {
        let (mut text, mut tallest) = (TextFrame::default(), 0);
        for (line, start) in self.lines.iter().filter(|(line, _)| line.cells > 0) {
            if line.scan == 0 {
                let cells = self.bytes[*start..][..usize::from(line.cells) * 2].chunks_exact(2);
                let glyphs = cells.map(|cell| match self.adapter {
                    Adapter::Mda => Some(mda::glyph(line, cell[0], cell[1])),
                    Adapter::Cga => cga::glyph(line, cell[0], cell[1]),
                });
                text.rows.push(glyphs.collect::<Option<_>>()?);
            }
            tallest = tallest.max(line.scan);
            let cursor = line.cursor.map(usize::from).zip(text.rows.len().checked_sub(1));
            text.cursor = text.cursor.or(cursor);
        }
        (text.rows.is_empty() || tallest >= 4).then_some(text)
    }

    fn vsync_line(&self) -> Option<usize> {
        let count = self.lines.len();
        let in_sync = |number: usize| self.lines[number % count].0.vsync;
        (0..count).find(|&number| in_sync(number) && !in_sync(number + count - 1))
    }
}
