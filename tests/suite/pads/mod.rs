//! Sticks in the launcher, and the mouse as a stick.

mod launcher;
#[cfg(all(target_os = "linux", feature = "window"))]
mod mouse;
