//! Waiting for a socket or a moment, whichever is first, to better than a millisecond.

use std::io::{self, ErrorKind};
use std::time::{Duration, Instant};

use mio::{Events, Poll};

/// It may return early.
pub(crate) fn wait(poll: &mut Poll, events: &mut Events, until: Option<Instant>) -> io::Result<()> {
    events.clear();
    let waited = match until {
        Some(until) if !left(until).is_zero() => wait_until(poll, events, until),
        _ => poll.poll(events, until.map(left)),
    };
    waited.or_else(|error| if error.kind() == ErrorKind::Interrupted { Ok(()) } else { Err(error) })
}

fn left(until: Instant) -> Duration {
    until.saturating_duration_since(Instant::now())
}

/// The poller counts whole milliseconds, but can itself be waited on to the nanosecond.
#[cfg(target_os = "linux")]
fn wait_until(poll: &mut Poll, events: &mut Events, until: Instant) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags};
    let limit = left(until).try_into().map_err(io::Error::other)?;
    match rustix::event::poll(&mut [PollFd::new(poll.registry(), PollFlags::IN)], Some(&limit))? {
        0 => Ok(()),
        _ => poll.poll(events, Some(Duration::ZERO)),
    }
}

/// The poller counts whole milliseconds, so the last part of one is slept out.
#[cfg(not(target_os = "linux"))]
fn wait_until(poll: &mut Poll, events: &mut Events, until: Instant) -> io::Result<()> {
    poll.poll(events, Some(Duration::from_millis(left(until).as_millis() as u64)))?;
    if events.is_empty() && left(until).as_millis() == 0 {
        std::thread::sleep(left(until));
    }
    Ok(())
}
