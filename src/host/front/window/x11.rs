//! Painting parts of a window, over a connection of our own to the X server.
//!
//! minifb can only send a whole picture, which is most of the cost of a blinking cursor, and does
//! not hear when a covered window is uncovered.

use std::error::Error;

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, EventMask, ImageFormat, ImageOrder,
};
use x11rb::rust_connection::RustConnection;

use crate::session::picture::{Area, Image};

/// The part of a `PutImage` request that is not pixels.
const HEADER_BYTES: usize = 28;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub(super) struct Brush {
    server: RustConnection,
    window: u32,
    context: u32,
    depth: u8,
}

impl Brush {
    /// `None` if the server cannot be reached, or does not take our pixels as they are.
    pub fn open(window: &minifb::Window) -> Option<Self> {
        let window = window.get_window_handle().addr().try_into().ok()?;
        let (server, _) = x11rb::connect(None).ok()?;
        let depth = server.get_geometry(window).ok()?.reply().ok()?.depth;
        let setup = server.setup();
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        let is_in_order =
            (setup.image_byte_order == ImageOrder::LSB_FIRST) == cfg!(target_endian = "little");
        if depth != 24 || format.bits_per_pixel != 32 || !is_in_order {
            return None;
        }
        let context = server.generate_id().ok()?;
        server.create_gc(context, window, &CreateGCAux::new()).ok()?;
        let exposures = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        server.change_window_attributes(window, &exposures).ok()?.check().ok()?;
        Some(Self { server, window, context, depth })
    }

    /// Sends the areas that have changed, and any that have been uncovered.
    pub fn paint(&self, image: &Image, mut areas: Vec<Area>) -> Result<()> {
        while let Some(event) = self.server.poll_for_event()? {
            if matches!(event, Event::Expose(_)) {
                areas = vec![image.area()];
            }
        }
        if areas.is_empty() {
            return Ok(());
        }
        areas.into_iter().try_for_each(|area| self.send(image, area))?;
        Ok(self.server.flush()?)
    }

    fn send(&self, image: &Image, Area { x, y, width, height }: Area) -> Result<()> {
        // A large area goes in bands that are small enough for the server, and for the cache.
        let room = (self.server.maximum_request_bytes() - HEADER_BYTES).min(128 << 10);
        let (band, mut pixels) = ((room / (4 * width).max(1)).max(1), Vec::new());
        for top in (y..y + height).step_by(band) {
            let rows = top..(top + band).min(y + height);
            pixels.clear();
            for row in rows.clone() {
                pixels.extend_from_slice(&image.pixels[row * image.width + x..][..width]);
            }
            self.server.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context,
                width.try_into()?,
                rows.len().try_into()?,
                x.try_into()?,
                top.try_into()?,
                0,
                self.depth,
                bytemuck::cast_slice(&pixels),
            )?;
        }
        Ok(())
    }
}
