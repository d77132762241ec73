//! A circuit with no PC at either end, for the host to plug its own serial ports into.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End, Plan, Tap};
use super::conditions::Conditions;
use super::modem::Modem;
use super::station::Station;
use super::tally::Summary;
use crate::hw::clock::Ticks;

pub(crate) struct Connection {
    circuit: Rc<RefCell<Circuit>>,
    began_at: Ticks,
}

impl Connection {
    /// The answerer is the far end.
    pub fn new(baud: u32, conditions: Conditions, seed: u64, tap: Option<Tap>, now: Ticks) -> Self {
        let plan = Plan { baud, conditions, far: End::Answerer, seed, tap };
        Self { circuit: Rc::new(Circuit::new(plan, now).into()), began_at: now }
    }

    /// A port on the modem at one end.
    pub fn station(&self, end: End) -> Station {
        let baud = self.circuit.borrow().baud(end);
        Station::new(Box::new(Modem::new(self.circuit.clone(), end)), baud, self.began_at)
    }

    /// Whether anything has yet to reach an end's port.
    pub fn is_carrying_to(&self, end: End) -> bool {
        self.circuit.borrow().next_arrival(end).is_some()
    }

    pub fn summary(&self, now: Ticks) -> Summary {
        self.circuit.borrow().summary(now)
    }
}
