//! The server's log, written from a thread of its own so that a slow reader stalls no caller.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use super::Record;

/// Lines beyond this many that cannot be written yet are lost.
const BACKLOG: usize = 8192;
const FLUSH_LIMIT: Duration = Duration::from_secs(1);

enum Entry {
    Line(String),
    /// Dropped once all before it has been written.
    Mark(SyncSender<()>),
}

#[derive(Clone)]
pub(crate) struct Log(SyncSender<Entry>);

/// The lines wait in this until it is started.
pub(crate) struct Writer(Option<Receiver<Entry>>);

impl Log {
    pub fn new() -> (Self, Writer) {
        let (entries, queue) = mpsc::sync_channel(BACKLOG);
        (Self(entries), Writer(Some(queue)))
    }

    /// Adds a line, after the date and time.
    pub fn note(&self, text: &str) {
        let now = chrono::Local::now().format("%Y-%m-%d %H:%M:%S");
        _ = self.0.try_send(Entry::Line(format!("{now} {text}\n")));
    }

    pub fn call(&self, peer: SocketAddr, record: &Record) {
        let Record { caller, charset, length, line, .. } = record;
        let (terminal, seconds) = (if caller.ansi { "ansi" } else { "plain" }, length.as_secs());
        let rate =
            line.received.rate().map_or(String::new(), |rate| format!(" at {rate:.1} a second"));
        self.note(&format!(
            "{peer} node {} \"{}\" {} baud {terminal} {} {}:{:02}, \
            {} bytes out{rate}, {} in, {}: {}",
            caller.node,
            caller.name,
            caller.baud,
            charset.name(),
            seconds / 60,
            seconds % 60,
            line.received.bytes,
            line.sent.bytes,
            line.describe_errors(),
            record.reason().replace(char::is_control, " "),
        ));
    }

    /// Gives the lines so far a moment to be written.
    pub fn flush(&self) {
        let (mark, reached) = mpsc::sync_channel(0);
        _ = self.0.try_send(Entry::Mark(mark));
        _ = reached.recv_timeout(FLUSH_LIMIT);
    }
}

impl Writer {
    /// Does nothing the second time.
    pub fn start(&mut self) {
        let Some(queue) = self.0.take() else { return };
        std::thread::spawn(move || {
            for entry in queue {
                match entry {
                    Entry::Line(line) => _ = io::stderr().write_all(line.as_bytes()),
                    Entry::Mark(mark) => drop(mark),
                }
            }
        });
    }
}
