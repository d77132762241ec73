//! The real computer's side: windows, terminals, scripts and the wall clock.

pub(crate) mod audio;
pub(crate) mod bridge;
pub(crate) mod calls;
pub(crate) mod capture;
pub(crate) mod desk;
pub(crate) mod dialler;
pub(crate) mod drop_files;
pub(crate) mod front;
pub(crate) mod locks;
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

use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// What the user calls this command. A game's own crate has it under another name.
pub(crate) static COMMAND_NAME: LazyLock<String> = LazyLock::new(|| {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("beigebox".into(), |name| name.to_string_lossy().into())
});

/// Tells the user something on standard error, whether or not anyone is reading it.
pub(crate) fn notify(message: impl Display) {
    _ = writeln!(std::io::stderr(), "{}: {message}", *COMMAND_NAME);
}

/// The message for a file that was asked for and cannot be made.
pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}
