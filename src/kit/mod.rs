//! What guests share. All of it is written on [`Pc`](crate::Pc) and the BIOS.

pub(crate) mod ansi;
pub mod bbs;
mod colour;
pub mod door;
pub(crate) mod font;
pub mod graphics;
pub mod joystick;
pub mod save;
mod screen;
pub(crate) mod serial;
pub mod sound;
pub mod squeeze;
pub mod text;

pub use colour::{Attr, Colour, Mono};
pub use font::Font;
pub use screen::{Border, Rect, Screen};
