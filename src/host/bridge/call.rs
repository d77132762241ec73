//! Keeps two parties, and the connection between them, in time with the wall clock.
//!
//! Every event happens at its own virtual moment, however late the thread wakes. So lateness
//! delays a byte, but never those after it.

use std::io;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Token};

use super::party::{Party, TelnetRole};
use super::{GLANCE, Stream};
use crate::host::calls::timer;
use crate::host::signals;
use crate::hw::clock::Ticks;
use crate::line::{Connection, End, Summary};

/// Near and far, in the order of the parties and their tokens.
const ENDS: [End; 2] = [End::Caller, End::Answerer];
/// The pause in reading input that never reaches the port.
pub(super) const REST: Ticks = Ticks::millis(1);
/// How long after a call a program may go on writing, and how often that is cleared away.
const LINGER: Duration = Duration::from_secs(2);
const SWEEP: Duration = Duration::from_millis(5);

pub(super) struct Call<'a> {
    connection: Connection,
    parties: [Party<'a>; 2],
    poll: Poll,
    now: Ticks,
}

impl<'a> Call<'a> {
    /// The connection must begin at time zero.
    pub fn new(
        connection: Connection,
        ends: [(&'a mut dyn Stream, Option<TelnetRole>); 2],
    ) -> io::Result<Self> {
        let poll = Poll::new()?;
        let join = |index: usize, (stream, role): (&'a mut dyn Stream, _)| {
            stream.register(poll.registry(), Token(index))?;
            io::Result::Ok(Party::new(stream, connection.station(ENDS[index]), role))
        };
        let [near, far] = ends;
        let parties = [join(0, near)?, join(1, far)?];
        Ok(Self { connection, parties, poll, now: Ticks::ZERO })
    }

    /// Until neither party can be sent any more, the carrier fails, or the process is told to stop.
    pub fn run(&mut self) -> io::Result<Summary> {
        sharpen_timers();
        let (origin, mut events) = (Instant::now(), Events::with_capacity(8));
        loop {
            // News is taken only once the past is dealt with, so that no byte is sent before it came.
            self.run_until(origin.elapsed().into());
            if !events.is_empty() {
                events.iter().for_each(|event| self.parties[event.token().0].notice(event));
                self.step(self.now);
            }
            self.parties.iter_mut().for_each(Party::write);
            self.pass_on_closes();
            if self.is_over() || signals::stop_requested() {
                return Ok(self.connection.summary(self.now));
            }
            let is_hungry = self.parties.iter().any(Party::is_hungry);
            let due =
                self.next_event().min(self.now + if is_hungry { REST } else { GLANCE.into() });
            timer::wait(&mut self.poll, &mut events, Some(origin + Duration::from(due)))?;
        }
    }

    /// Lets each program finish. Closing on one that is still writing could end it before it had
    /// dealt with the last that it was sent.
    pub fn linger(mut self) {
        self.parties.iter_mut().for_each(Party::hang_up);
        let start = Instant::now();
        while start.elapsed() < LINGER && !signals::stop_requested() {
            if self.parties.each_mut().map(Party::discard_input) == [true; 2] {
                return;
            }
            std::thread::sleep(SWEEP);
        }
    }

    fn run_until(&mut self, now: Ticks) {
        loop {
            self.step(self.next_event().min(now).max(self.now));
            if self.now >= now {
                return;
            }
        }
    }

    fn step(&mut self, now: Ticks) {
        self.now = now;
        self.parties.iter_mut().for_each(|party| party.catch_up(now));
    }

    fn next_event(&self) -> Ticks {
        self.parties.iter().map(|party| party.station.next_event()).fold(Ticks::NEVER, Ticks::min)
    }

    /// The end of one party's input reaches the other behind its last byte.
    fn pass_on_closes(&mut self) {
        for (from, to) in [(0, 1), (1, 0)] {
            if self.parties[from].station.has_sent_all()
                && !self.connection.is_carrying_to(ENDS[to])
            {
                self.parties[to].wind_up();
            }
        }
    }

    fn is_over(&mut self) -> bool {
        !self.parties[0].station.has_carrier() || !self.parties.iter().any(Party::is_listening)
    }
}

/// Linux lets a thread oversleep by 50 µs, unless it asks for better.
pub(super) fn sharpen_timers() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_current_timer_slack(Some(std::num::NonZeroU64::MIN));
}
