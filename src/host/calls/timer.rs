//! Waiting for a socket or a moment, whichever is first, to better than a millisecond.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use mio::{Events, Poll};

/// Pollers count whole milliseconds, so the last part of one is slept out. It may return early.
pub(crate) fn wait(poll: &mut Poll, events: &mut Events, until: Option<Instant>) -> io::Result<()> {
    let left = |until: Instant| until.saturating_duration_since(Instant::now());
    let whole = until.map(|until| Duration::from_millis(left(until).as_millis() as u64));
    match poll.poll(events, whole) {
        Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
        polled => polled?,
    }
    let rest = until.map(left).filter(|rest| events.is_empty() && rest.as_millis() == 0);
    std::thread::sleep(rest.unwrap_or_default());
    Ok(())
}
