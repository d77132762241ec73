//! Writes what a caller receives as an asciicast (version 2), which `asciinema play` replays.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use serde_json::json;

use super::cannot_write;
use crate::bios::cp437;
use crate::hw::clock::Ticks;
use crate::line::{End, Tap};

/// What the caller types is left out, since it may be a password.
#[derive(Clone)]
pub(crate) struct Capture(Rc<RefCell<Reel>>);

struct Reel {
    path: PathBuf,
    file: io::Result<BufWriter<File>>,
    /// The tick at which its time is zero.
    origin: Ticks,
}

impl Capture {
    pub fn create(path: &Path, rows: usize) -> Result<Self, String> {
        let mut reel = Reel {
            path: path.into(),
            file: File::create(path).map(BufWriter::new),
            origin: Ticks::ZERO,
        };
        reel.write(&json!({ "version": 2, "width": 80, "height": rows }));
        let capture = Self(Rc::new(reel.into()));
        capture.flush().map(|()| capture)
    }

    pub fn start_at(&self, origin: Ticks) {
        self.0.borrow_mut().origin = origin;
    }

    pub fn tap(&self) -> Tap {
        let reel = self.0.clone();
        Rc::new(move |at, to, byte| {
            let mut reel = reel.borrow_mut();
            let seconds = Duration::from(at - reel.origin).as_micros() as f64 / 1e6;
            let character = if byte.is_ascii() { byte.into() } else { cp437::to_char(byte) };
            if to == End::Caller {
                reel.write(&json!([seconds, "o", character]));
            }
        })
    }

    /// Writes out all that there is so far, and says if any of it could not be written.
    pub fn flush(&self) -> Result<(), String> {
        let Reel { path, file, .. } = &mut *self.0.borrow_mut();
        let file = file.as_mut().map_err(|error| cannot_write(path, error))?;
        file.flush().map_err(|error| cannot_write(path, error))
    }
}

impl Reel {
    fn write(&mut self, line: &serde_json::Value) {
        if let Ok(Err(error)) = self.file.as_mut().map(|file| writeln!(file, "{line}")) {
            self.file = Err(error);
        }
    }
}
