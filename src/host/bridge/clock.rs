//! Keeps parties in time with the wall clock.
//!
//! Every event happens at its own virtual moment, however late the thread wakes. So lateness
//! delays a byte, but never those after it.

use std::io;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};

use super::party::Party;
use super::{GLANCE, Stream};
use crate::host::calls::timer;
use crate::hw::clock::Ticks;

/// The pause in reading input that never reaches the port.
const REST: Ticks = Ticks::millis(1);

pub(super) struct Clock {
    poll: Poll,
    news: Events,
    origin: Instant,
    now: Ticks,
}

impl Clock {
    /// Time zero is now. The streams are those of the parties, in the same order.
    pub fn start<const N: usize>(streams: [&mut dyn Stream; N]) -> io::Result<Self> {
        let poll = Poll::new()?;
        for (index, stream) in streams.into_iter().enumerate() {
            stream.register(poll.registry(), Token(index))?;
        }
        // Linux lets a thread oversleep by 50 µs, unless it asks for better.
        #[cfg(target_os = "linux")]
        let _ = rustix::thread::set_current_timer_slack(Some(std::num::NonZeroU64::MIN));
        Ok(Self { poll, news: Events::with_capacity(8), origin: Instant::now(), now: Ticks::ZERO })
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    /// Runs the parties up to the present, which it returns.
    pub fn catch_up(&mut self, parties: &mut [Party]) -> Ticks {
        let present = self.origin.elapsed().into();
        loop {
            let events = parties.iter().map(|party| party.station.next_event());
            self.now = events.fold(present, Ticks::min).max(self.now);
            parties.iter_mut().for_each(|party| party.catch_up(self.now));
            if self.now >= present {
                break;
            }
        }
        // News is taken only once the past is dealt with, so that no byte is sent before it came.
        if !self.news.is_empty() {
            self.news.iter().for_each(|event| parties[event.token().0].notice(event));
            parties.iter_mut().for_each(|party| party.catch_up(self.now));
        }
        self.now
    }

    /// Sleeps until a party has something to do that cannot wait, or its stream has news.
    pub fn wait(&mut self, parties: &[Party]) -> io::Result<()> {
        let rest = if parties.iter().any(Party::is_hungry) { REST } else { GLANCE.into() };
        let deadlines = parties.iter().map(|party| party.station.next_deadline());
        let due = Duration::from(deadlines.fold(self.now + rest, Ticks::min));
        timer::wait(&mut self.poll, &mut self.news, Some(self.origin + due))
    }
}
