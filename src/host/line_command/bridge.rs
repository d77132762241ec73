//! Two legs and the circuit between them, from the start of a call to its end.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::clock::{Clock, Link};
use super::leg::Leg;
use crate::host::signals;
use crate::hw::clock::Ticks;
use crate::line::{Circuit, End, Plan, Station, Summary};

/// Near and far, in the order of the legs.
const ENDS: [End; 2] = [End::Caller, End::Answerer];
/// How long after a call a program may go on writing, and how often that is cleared away.
const LINGER: Duration = Duration::from_secs(2);
const SWEEP: Duration = Duration::from_millis(5);

pub(super) struct Bridge {
    circuit: Rc<RefCell<Circuit>>,
    clock: Clock,
}

impl Bridge {
    pub fn new(plan: Plan, links: [Link; 2]) -> io::Result<Self> {
        let circuit = Rc::new(Circuit::new(plan, Ticks::ZERO).into());
        let stations = ENDS.map(|end| Station::on(&circuit, end));
        Ok(Self { circuit, clock: Clock::start(links.into_iter().zip(stations))? })
    }

    /// Until neither leg can be sent any more, the carrier fails, or the process is told to stop.
    pub fn run(&mut self) -> io::Result<Summary> {
        loop {
            let now = self.clock.catch_up();
            self.clock.legs.iter_mut().for_each(Leg::write);
            self.pass_on_closes();
            if self.is_over() || signals::stop_requested() {
                return Ok(self.circuit.borrow().summary(now));
            }
            self.clock.wait()?;
        }
    }

    /// Lets each program finish. Closing on one that is still writing could end it before it had
    /// dealt with the last that it was sent.
    pub fn linger(mut self) {
        self.clock.legs.iter_mut().for_each(|leg| leg.endpoint.hang_up());
        let start = Instant::now();
        while start.elapsed() < LINGER && !signals::stop_requested() {
            if [0, 1].map(|end| self.clock.legs[end].endpoint.discard_input()) == [true; 2] {
                return;
            }
            std::thread::sleep(SWEEP);
        }
    }

    /// The end of one leg's input reaches the other behind its last byte.
    fn pass_on_closes(&mut self) {
        for (from, to) in [(0, 1), (1, 0)] {
            if self.clock.legs[from].station.has_sent_all()
                && self.circuit.borrow().next_arrival(ENDS[to]).is_none()
            {
                self.clock.legs[to].wind_up();
            }
        }
    }

    fn is_over(&mut self) -> bool {
        let legs = &mut self.clock.legs;
        !legs[0].station.has_carrier() || !legs.iter().any(|leg| leg.endpoint.is_listening())
    }
}
