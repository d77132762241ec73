//! Two parties and the connection between them, from its start to its end.

use std::io;
use std::time::{Duration, Instant};

use super::Stream;
use super::clock::Clock;
use super::party::{Party, TelnetRole};
use crate::host::signals;
use crate::line::{Connection, End, Summary};

/// Near and far, in the order of the parties.
const ENDS: [End; 2] = [End::Caller, End::Answerer];
/// How long after a call a program may go on writing, and how often that is cleared away.
const LINGER: Duration = Duration::from_secs(2);
const SWEEP: Duration = Duration::from_millis(5);

pub(super) struct Call<'a> {
    connection: Connection,
    parties: [Party<'a>; 2],
    clock: Clock,
}

impl<'a> Call<'a> {
    /// The connection must begin at time zero.
    pub fn new(
        connection: Connection,
        ends: [(&'a mut dyn Stream, Option<TelnetRole>); 2],
    ) -> io::Result<Self> {
        let [(near, near_role), (far, far_role)] = ends;
        let [near_port, far_port] = ENDS.map(|end| connection.station(end));
        let clock = Clock::start([&mut *near, &mut *far])?;
        let parties = [Party::new(near, near_port, near_role), Party::new(far, far_port, far_role)];
        Ok(Self { connection, parties, clock })
    }

    /// Until neither party can be sent any more, the carrier fails, or the process is told to stop.
    pub fn run(&mut self) -> io::Result<Summary> {
        loop {
            let now = self.clock.catch_up(&mut self.parties);
            self.parties.iter_mut().for_each(Party::write);
            self.pass_on_closes();
            if self.is_over() || signals::stop_requested() {
                return Ok(self.connection.summary(now));
            }
            self.clock.wait(&self.parties)?;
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
