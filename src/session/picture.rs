//! Pictures in true colour, and their PNG files.

use std::io;

use crate::bios::colour::RGBI;
use crate::hw::video::frame::Raster;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    /// Rows from the top, as `0xRRGGBB`.
    pub pixels: Vec<u32>,
}

/// A rectangle of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Image {
    /// All of it.
    pub fn area(&self) -> Area {
        Area { x: 0, y: 0, width: self.width, height: self.height }
    }

    /// One pixel for each dot, in RGB colours; the MDA's levels come out as greys.
    pub fn of(raster: &Raster) -> Self {
        let pixels = raster.dots.iter().map(|&dot| RGBI[usize::from(dot)]).collect();
        Self { width: raster.width, height: raster.height, pixels }
    }

    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let rgb = |pixel: &u32| [16, 8, 0].map(|shift| (pixel >> shift) as u8);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels.iter().flat_map(rgb).collect::<Vec<_>>())?;
        writer.finish()?;
        Ok(file)
    }
}
