//! The files that a run writes. The host opens them.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file of lines. It keeps its first failure, so that the run can go on and tell at its end.
pub(crate) struct Output {
    path: PathBuf,
    file: io::Result<Box<dyn Write>>,
}

impl Output {
    /// `path` is for messages.
    pub fn new(path: &Path, file: impl Write + 'static) -> Self {
        Self { path: path.into(), file: Ok(Box::new(file)) }
    }

    pub fn line(&mut self, line: impl Display) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| writeln!(file, "{line}")) {
            self.file = Err(error);
        }
    }

    /// Writes out all that there is so far, and says if any of it could not be written.
    pub fn flush(&mut self) -> Result<(), String> {
        let file = self.file.as_mut().map_err(|error| cannot_write(&self.path, error))?;
        file.flush().map_err(|error| cannot_write(&self.path, error))
    }
}

/// The message for a file that was asked for and cannot be made.
pub(crate) fn cannot_write(path: &Path, cause: impl Display) -> String {
    format!("cannot write {}: {cause}", path.display())
}
