//! The server's log, written from a thread of its own so that a slow reader stalls no caller.
//!
//! Tools such as fail2ban act on it. So each line gives the time, the address and what happened
//! before any words that a caller or a file chose, and those words cannot start a line.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use super::Record;
use crate::system::Event;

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
        let text = text.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        _ = self.0.try_send(Entry::Line(format!("{now} {text}\n")));
    }

    pub fn event(&self, peer: SocketAddr, node: u32, event: &Event) {
        let what = match event {
            Event::SignedUp { user } => format!("signed up {user:?}"),
            Event::LoggedOn { user } => format!("logged on {user:?}"),
            Event::FailedLogon { user, cause } => format!("failed logon {user:?}: {cause}"),
            Event::LockedOut { user } => format!("locked out {user:?}"),
            Event::DoorFailed { door, error } => format!("door failed {door:?}: {error}"),
            Event::Problem(problem) => format!("problem: {problem}"),
        };
        self.note(&format!("{peer} node {node} {what}"));
    }

    pub fn call(&self, peer: SocketAddr, record: &Record) {
        let Record { caller, charset, length, line, .. } = record;
        let (terminal, seconds) = (if caller.ansi { "ansi" } else { "plain" }, length.as_secs());
        let rate =
            line.received.rate().map_or(String::new(), |rate| format!(" at {rate:.1} a second"));
        self.note(&format!(
            "{peer} node {} {:?} {} baud {terminal} {} {}:{:02}, \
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
            record.reason(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Problem;

    #[test]
    fn no_name_or_message_can_forge_a_line_or_leave_its_quotes() {
        const FORGERY: &str = "x\"\r\n\u{2028}\x1B[2K10.0.0.1:1 node 1 failed logon";
        let ((log, writer), peer) = (Log::new(), "[::1]:50112".parse().unwrap());
        log.event(peer, 7, &Event::SignedUp { user: FORGERY.into() });
        log.event(peer, 7, &Event::Problem(Problem::new("F", FORGERY)));
        let lines = writer.0.iter().flat_map(Receiver::try_iter).map(|entry| match entry {
            Entry::Line(line) => line["1990-04-22 20:00:00 ".len()..].to_owned(),
            Entry::Mark(_) => unreachable!(),
        });
        let starts = [r#"signed up "x\"\r\n\u{2028}\u{1b}"#, r#"problem: F: x"    "#];
        let end = "[2K10.0.0.1:1 node 1 failed logon";
        assert_eq!(
            lines.collect::<Vec<_>>(),
            [
                format!("[::1]:50112 node 7 {}{end}\"\n", starts[0]),
                format!("[::1]:50112 node 7 {}{end}\n", starts[1])
            ]
        );
    }
}
