//! How much punctuality an event loop gives up to keep up with its calls.
//!
//! Each turn costs the host a wake-up and a write, however few bytes it moves. So the busier a loop
//! is, the further apart a call's turns are, and the more of them share a wake-up. A line's rate
//! does not change, since that is kept in the PC's own time.

use std::time::{Duration, Instant};

/// A call's writes are never closer than this. Up to 19,200 baud, that is one for each byte.
const LEAST_GAP: Duration = Duration::from_micros(500);
const GAP_FOR_A_SENDER: Duration = Duration::from_micros(60);
const LONGEST_GAP: Duration = Duration::from_millis(30);
/// How late each other call may make a quiet one's timer ticks, which seldom lead to anything.
const TICK_DELAY_FOR_A_CALL: Duration = Duration::from_micros(500);
const LONGEST_TICK_DELAY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    pub calls: u32,
    /// The calls that wrote in their last turns.
    pub senders: u32,
    epoch: Instant,
}

impl Load {
    pub fn new(epoch: Instant) -> Self {
        Self { calls: 0, senders: 0, epoch }
    }

    /// When a call that has written `now`, and would like its next turn at `due`, gets it.
    pub fn after_writing(self, now: Instant, due: Instant) -> Instant {
        let gap = (GAP_FOR_A_SENDER * self.senders).clamp(LEAST_GAP, LONGEST_GAP);
        self.round_up(due.max(now + gap), (gap - LEAST_GAP) / 16)
    }

    /// The same for a quiet call. Its turn is put off no further than `needed`, when something
    /// other than a tick is due.
    pub fn when_quiet(self, due: Instant, needed: Instant) -> Instant {
        let delay = (TICK_DELAY_FOR_A_CALL * self.calls.saturating_sub(1)).min(LONGEST_TICK_DELAY);
        self.round_up(due, delay).min(needed)
    }

    fn round_up(self, time: Instant, grain: Duration) -> Instant {
        let (nanos, grain) = ((time - self.epoch).as_nanos() as u64, grain.as_nanos() as u64);
        self.epoch + Duration::from_nanos(nanos.next_multiple_of(grain.max(1)))
    }
}
