//! Writes the script that replays a session.

use std::fs::File;
use std::io::{self, LineWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Command;
use crate::host::cannot_write;
use crate::host::settings::Settings;

pub(crate) struct Recorder {
    path: PathBuf,
    /// Written a line at a time, so that even a crash leaves a script that leads up to it.
    file: LineWriter<File>,
    time: Duration,
    trouble: Option<io::Error>,
}

impl Recorder {
    /// `command` is the one that started the session, such as `beigebox run adventure`.
    pub fn create(path: &Path, command: &str, settings: &Settings) -> Result<Self, String> {
        let file = LineWriter::new(File::create(path).map_err(|error| cannot_write(path, error))?);
        let mut recorder = Self { path: path.into(), file, time: Duration::ZERO, trouble: None };
        recorder.line(format!("# Recorded from: {command}"));
        recorder
            .line("# To replay it, give it to that program with --script, on the disk as it was.");
        for (name, value) in settings.values() {
            recorder.record(Duration::ZERO, &Command::Set(name.into(), value));
        }
        // This ends the preamble, even if the first thing to happen is another `set`.
        recorder.line("wait 0us");
        Ok(recorder)
    }

    pub fn record(&mut self, time: Duration, command: &Command) {
        if matches!(command, Command::Set(name, _) if Settings::UNRECORDED.contains(&&**name)) {
            return;
        }
        self.wait_until(time);
        self.line(command);
    }

    pub fn finish(mut self, time: Duration) -> Result<(), String> {
        self.wait_until(time);
        self.trouble.map_or(Ok(()), |error| Err(cannot_write(&self.path, error)))
    }

    fn wait_until(&mut self, time: Duration) {
        let gap = time - std::mem::replace(&mut self.time, time);
        if !gap.is_zero() {
            self.line(format!("wait {}us", gap.as_micros()));
        }
    }

    fn line(&mut self, line: impl std::fmt::Display) {
        if self.trouble.is_none() {
            self.trouble = writeln!(self.file, "{line}").err();
        }
    }
}
