//! What guests share. All of it is written on [`Pc`](crate::Pc) and the BIOS.

pub(crate) mod ansi;
pub mod bbs;
mod colour;
pub mod door;
pub mod graphics;
pub mod joystick;
pub mod save;
mod screen;
pub(crate) mod serial;
pub mod sound;
pub mod text;

pub use colour::{Attr, Colour, Mono};
pub use screen::{Border, Rect, Screen};
