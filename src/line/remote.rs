//! The calling end of a circuit, where the host stands in for the second PC and its modem.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End, Plan};
use super::conditions::Conditions;
use super::modem::Modem;
use super::tally::Summary;
use crate::hw::clock::Ticks;
use crate::hw::uart::Frame;
use crate::machine::Line;

pub(crate) struct Remote {
    circuit: Rc<RefCell<Circuit>>,
}

impl Remote {
    /// A call at `baud`, and the modem that has answered it. The caller is the far end.
    pub fn call(baud: u32, conditions: Conditions, seed: u64) -> (Self, Box<dyn Line>) {
        let plan = Plan { baud, conditions, far: End::Caller, seed, tap: None };
        let circuit = Rc::new(RefCell::new(Circuit::new(plan, Ticks::ZERO)));
        let modem = Box::new(Modem::new(circuit.clone(), End::Answerer).patient());
        (Self { circuit }, modem)
    }

    pub fn summary(&self, now: Ticks) -> Summary {
        self.circuit.borrow().summary(now)
    }

    /// The least time in which a byte crosses.
    pub fn frame_time(&self) -> Ticks {
        self.circuit.borrow().frame_time(End::Answerer)
    }

    pub fn is_clear_to_send(&self, now: Ticks) -> bool {
        self.circuit.borrow().clear_at(End::Caller) <= now
    }

    pub fn send(&self, now: Ticks, byte: u8) {
        // The host has no port of its own to slow it, so only the framing matters.
        let format = self.circuit.borrow().framing(End::Caller).format();
        let frame = Frame { byte, format, start: now, end: now };
        self.circuit.borrow_mut().send(End::Caller, frame);
    }

    /// When the next byte arrives, or arrived. Bytes left unread in time bring CTS down.
    pub fn next_arrival(&self) -> Option<Ticks> {
        self.circuit.borrow().next_arrival(End::Caller)
    }

    pub fn peek(&self) -> Option<u8> {
        self.circuit.borrow().peek(End::Caller)
    }

    pub fn receive(&self, now: Ticks) -> Option<u8> {
        self.circuit.borrow_mut().receive(End::Caller, now).map(|character| character.byte)
    }

    pub fn drop_carrier(&self, now: Ticks) {
        self.circuit.borrow_mut().cut(now);
    }
}
