//! Showing a watchdog that guests still give way.

use std::sync::Mutex;

use crate::mutex::locked;

/// Tells a watchdog on another thread which guest has this thread, and for which step.
#[derive(Debug, Default)]
pub(crate) struct Heartbeat(Mutex<Beat>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Beat {
    pub step: u64,
    pub program: Option<&'static str>,
}

impl Heartbeat {
    pub fn read(&self) -> Beat {
        *locked(&self.0)
    }

    /// Returns who had the thread before, since one PC's step can contain another's.
    pub fn enter(&self, program: &'static str) -> Option<&'static str> {
        let mut beat = locked(&self.0);
        beat.step += 1;
        beat.program.replace(program)
    }

    pub fn leave(&self, outer: Option<&'static str>) {
        locked(&self.0).program = outer;
    }
}
