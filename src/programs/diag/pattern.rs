//! The test pattern, at any resolution: a grid, and a circle that is round on a 4:3 tube.

use crate::bios::video;

/// What belongs at a pixel. Each mode shows it with the colours that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patch {
    Black,
    White,
    /// Between the lines of the grid.
    Ground,
    /// One of sixteen colour bars, from the left.
    Bar(u8),
    /// One of four steps from black to white.
    Step(u8),
}

/// Shapes are measured on a tube of 640 by 480 square units, from its centre.
const RADIUS: i32 = 200;
const GRID: (usize, usize) = (16, 12);

pub struct Pattern<'a> {
    pub width: usize,
    pub height: usize,
    /// In ASCII, for the middle.
    pub label: &'a str,
}

impl Pattern<'_> {
    pub fn at(&self, x: usize, y: usize) -> Patch {
        let across = (640 * (2 * x + 1) / (2 * self.width)) as i32 - 320;
        let down = (480 * (2 * y + 1) / (2 * self.height)) as i32 - 240;
        let lit = |lit| if lit { Patch::White } else { Patch::Black };
        let part = |parts| ((across + RADIUS) * parts / (2 * RADIUS + 1)) as u8;
        match (across * across + down * down).isqrt() - RADIUS {
            1.. => self.surround(x, y),
            -5..=0 => Patch::White,
            _ => match down {
                ..-160 | 160.. => Patch::White,
                -160..-120 => lit((across + 320) / 40 % 2 == 0),
                -120..-40 => Patch::Bar(((across + 160).clamp(0, 319) / 20) as u8),
                -40..40 => lit(self.is_lettered(x, y)),
                // Stripes of 4, 3, 2 and 1 pixels, to show what the monitor can resolve.
                40..100 => lit((x / usize::from(4 - part(4))).is_multiple_of(2)),
                100..160 => Patch::Step(((across + 160).clamp(0, 319) / 80) as u8),
            },
        }
    }

    /// The grid, inside a chequered edge that shows whether the whole picture is in view.
    fn surround(&self, x: usize, y: usize) -> Patch {
        let cell = |x, y| (x * GRID.0 / self.width, y * GRID.1 / self.height);
        let (column, row) = cell(x, y);
        let from_edge = |at: usize, size: usize| at.min(size - 1 - at);
        if from_edge(x, self.width) * 53 < self.width
            || from_edge(y, self.height) * 40 < self.height
        {
            if (column + row).is_multiple_of(2) { Patch::White } else { Patch::Black }
        } else if cell(x - 1, y - 1) != (column, row) {
            Patch::White
        } else {
            Patch::Ground
        }
    }

    fn is_lettered(&self, x: usize, y: usize) -> bool {
        let dot = || {
            let x = x.checked_sub(self.width / 2 - 4 * self.label.len())?;
            let glyph = video::glyph(*self.label.as_bytes().get(x / 8)?);
            Some(glyph.get(y.checked_sub(self.height / 2 - 4)?)? << (x % 8) & 0x80 != 0)
        };
        dot().unwrap_or(false)
    }
}
