//! The real computer's side: windows, terminals, scripts and the wall clock.

pub(crate) mod audio;
pub(crate) mod bridge;
pub(crate) mod calls;
pub(crate) mod capture;
pub(crate) mod desk;
pub(crate) mod dialler;
pub(crate) mod drop_files;
pub(crate) mod front;
pub(crate) mod monitor;
pub(crate) mod pads;
pub(crate) mod picture;
pub(crate) mod screen_text;
pub(crate) mod script;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod signals;
pub(crate) mod suggest;
pub(crate) mod watchdog;

/// Tells the user something on standard error, whether or not anyone is reading it.
pub(crate) fn notify(message: impl std::fmt::Display) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "beigebox: {message}");
}
