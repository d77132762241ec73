//! Pictures in the program's own memory, packed as the card packs them.

use crate::bios::{cp437, video};

pub(super) const PIXELS_A_BYTE: usize = 4;
pub(super) const GLYPH_SIZE: usize = 8;

/// A pixel's value. [`video::set_palette`] and [`video::set_border`] choose the colours.
///
/// ```
/// use beigebox::kit::graphics::{Bitmap, Ink};
///
/// let stripes = Bitmap::from_fn(8, 8, |x, _| Some([Ink::Paper, Ink::Three][x % 2]));
/// assert_eq!(stripes.pixel(1, 0), Some(Ink::Three));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The background colour.
    Paper,
    /// Green in palette 0, cyan in palette 1.
    One,
    /// Red, or magenta.
    Two,
    /// Yellow, or white.
    Three,
}

impl Ink {
    pub(crate) const ALL: [Self; 4] = [Self::Paper, Self::One, Self::Two, Self::Three];

    /// Four pixels of it.
    pub(super) fn byte(self) -> u8 {
        self as u8 * 0x55
    }
}

/// Four pixels, and a mask with both bits set for each one that is not clear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Quad {
    pub pixels: u8,
    pub mask: u8,
}

/// A picture in which each pixel is an [`Ink`], or clear.
///
/// ```
/// use beigebox::kit::graphics::{Bitmap, Ink};
///
/// let banner = Bitmap::text("GO", Ink::Three, 2);
/// assert_eq!((banner.width(), banner.height()), (32, 16));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    height: usize,
    quads: Vec<Quad>,
}

impl Bitmap {
    /// No side is longer than this; the rest is cut off.
    pub(super) const SIDE_LIMIT: usize = 4096;

    /// Asks `pixel` for the ink at each `x`, `y`; `None` is clear. Sides are cut to 4096 pixels.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> Option<Ink>,
    ) -> Self {
        let (width, height) = (width.min(Self::SIDE_LIMIT), height.min(Self::SIDE_LIMIT));
        let stride = width.div_ceil(PIXELS_A_BYTE);
        let mut quads = vec![Quad::default(); stride * height];
        for y in 0..height {
            for x in 0..width {
                if let Some(ink) = pixel(x, y) {
                    let quad = &mut quads[y * stride + x / PIXELS_A_BYTE];
                    quad.pixels |= (ink as u8) << shift(x);
                    quad.mask |= 3 << shift(x);
                }
            }
        }
        Self { width, height, quads }
    }

    /// A line of text in the BIOS's font, on a clear ground, with each dot `scale` pixels a side.
    pub fn text(text: &str, ink: Ink, scale: usize) -> Self {
        let glyphs: Vec<_> = cp437::encode(text).map(video::glyph).collect();
        let size = GLYPH_SIZE.saturating_mul(scale);
        Self::from_fn(size.saturating_mul(glyphs.len()), size, |x, y| {
            (glyphs[x / size][y / scale] << (x % size / scale) & 0x80 != 0).then_some(ink)
        })
    }

    /// In pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The ink at `x`, `y`; `None` where it is clear, and beyond its edges.
    pub fn pixel(&self, x: usize, y: usize) -> Option<Ink> {
        let quad = (x < self.width && y < self.height).then(|| self.row(y)[x / PIXELS_A_BYTE])?;
        (quad.mask >> shift(x) & 3 != 0).then(|| Ink::ALL[usize::from(quad.pixels >> shift(x) & 3)])
    }

    pub(super) fn row(&self, y: usize) -> &[Quad] {
        let stride = self.width.div_ceil(PIXELS_A_BYTE);
        &self.quads[y * stride..][..stride]
    }
}

/// The leftmost pixel of a byte is in its top bits.
fn shift(x: usize) -> usize {
    6 - 2 * (x % PIXELS_A_BYTE)
}
