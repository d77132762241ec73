//! What a machine is given by whoever sets it up: the things behind its system services.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::NaiveDateTime;

use super::nodes::Nodes;
use super::program::{Launch, Program};
use super::serial::Line;
use crate::disk::Drives;
use crate::hw::clock::Ticks;

pub(crate) type Job = Box<dyn FnOnce() + Send>;

/// The kinds of slow work. Neither ever waits for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    /// It may wait for anything, so it is started at once.
    General,
    /// It takes a core and much memory, so only a few run at a time.
    Hashing,
}

/// Runs a job on some other thread, and afterwards sees that the machine is stepped.
pub(crate) type Workers = Rc<dyn Fn(Lane, Job)>;

#[derive(Clone)]
pub(crate) struct Site {
    pub programs: Arc<[Program]>,
    pub drives: Arc<Drives>,
    /// The local date and time at tick 0.
    pub epoch: NaiveDateTime,
    /// Without these, slow work is done on the spot, in no virtual time, and runs are repeatable.
    pub workers: Option<Workers>,
    /// Without this, the machine cannot place calls.
    pub exchange: Option<Rc<dyn Exchange>>,
    pub pulse: Arc<Pulse>,
    /// One table for all the machines that are to see each other in WHO.
    pub nodes: Arc<Nodes>,
}

/// The telephone service of a PC that can call doors.
pub(crate) trait Exchange {
    /// The speed of calls, in bits a second.
    fn baud(&self) -> u32;

    fn set_baud(&self, baud: u32);

    /// The caller's name, if it was given at switch-on.
    fn user(&self) -> Option<String>;

    /// Starts a second PC running `launch` for a caller, and returns this end of the line to it.
    /// In place of a program, `launch` may name a HOST:PORT.
    fn connect(&self, now: Ticks, launch: Launch, user: Option<String>) -> Box<dyn Line>;

    /// A Hayes modem on this line, on the hook.
    fn modem(self: Rc<Self>) -> Box<dyn Line>;

    /// Gives [`Exchange::tones`] those of a call to a door or a host, if calls are audible.
    fn sound_call_to(&self, name: &str);

    /// What the speaker should be playing. The modem waits for [`Exchange::end_tones`].
    fn tones(&self) -> Option<Tones>;

    fn end_tones(&self);
}

/// The sounds of a call being set up.
#[derive(Clone, Debug)]
pub(crate) struct Tones {
    pub digits: String,
    pub reply: Reply,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Reply {
    Answer,
    Busy,
    Silence,
}

/// Tells a watchdog on another thread which guest has this thread, and for which step.
#[derive(Debug, Default)]
pub(crate) struct Pulse(Mutex<Beat>);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Beat {
    pub step: u64,
    pub program: Option<&'static str>,
}

impl Pulse {
    pub fn read(&self) -> Beat {
        *self.beat()
    }

    /// Returns who had the thread before, since one PC's step can contain another's.
    pub fn enter(&self, program: &'static str) -> Option<&'static str> {
        let mut beat = self.beat();
        beat.step += 1;
        beat.program.replace(program)
    }

    pub fn leave(&self, outer: Option<&'static str>) {
        self.beat().program = outer;
    }

    fn beat(&self) -> MutexGuard<'_, Beat> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
