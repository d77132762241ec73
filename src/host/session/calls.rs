//! Watching a session's telephone line.

use std::time::Duration;

use super::Session;
use crate::hw::clock::Ticks;
use crate::line::{Lights, Summary};

/// A moment that a script has named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    pub name: String,
    pub time: Duration,
    /// How many the caller had received by then, in all calls.
    pub bytes: u64,
}

impl Session {
    /// Whether a door is running at the far end of a call.
    pub fn is_in_call(&self) -> bool {
        self.exchange.answerer().is_some_and(|door| door.borrow().ending().is_none())
    }

    /// Whether a call has been placed, and its carrier has gone.
    pub fn has_hung_up(&self) -> bool {
        self.ending().is_some() || self.exchange.has_hung_up(self.machine.now())
    }

    pub fn lights(&self) -> Lights {
        self.exchange.lights(self.now())
    }

    /// The calls that have ended since this was last asked.
    pub fn take_summaries(&mut self) -> Vec<Summary> {
        let calls = self.calls();
        let ended = calls.len()
            - usize::from(!calls.is_empty() && self.exchange.is_connected(self.machine.now()));
        calls[std::mem::replace(&mut self.calls_reported, ended).min(ended)..ended].into()
    }

    pub fn mark(&mut self, name: &str) {
        let bytes = self.calls().iter().map(|call| call.received.bytes).sum();
        self.marks.push(Mark { name: name.into(), time: self.elapsed, bytes });
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The tick at which the session's time is zero.
    pub fn origin(&self) -> Ticks {
        self.origin
    }

    /// Every call so far, with any that is under way last.
    pub(super) fn calls(&self) -> Vec<Summary> {
        [self.calls_before_reset.clone(), self.exchange.summaries(self.machine.now())].concat()
    }
}
