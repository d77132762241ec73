//! An end of a circuit at which a stream stands in for a PC and its modem.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End, Plan};
use super::conditions::Conditions;
use super::endpoint::LineEnd;
use super::modem::Modem;
use super::tally::Summary;
use crate::hw::clock::Ticks;
use crate::hw::uart::Frame;
use crate::machine::Line;

pub(crate) struct Remote {
    circuit: Rc<RefCell<Circuit>>,
    end: End,
}

impl Remote {
    pub(super) fn new(circuit: Rc<RefCell<Circuit>>, end: End) -> Self {
        Self { circuit, end }
    }

    /// A call at `baud`, and the modem that has answered it. The caller is the far end.
    pub fn call(baud: u32, conditions: Conditions, seed: u64) -> (Self, Box<dyn Line>) {
        let plan = Plan { baud, conditions, far: End::Caller, seed, tap: None };
        let circuit = Rc::new(RefCell::new(Circuit::new(plan, Ticks::ZERO)));
        let modem = Box::new(Modem::new(circuit.clone(), End::Answerer).patient());
        (Self::new(circuit, End::Caller), modem)
    }

    pub fn summary(&self, now: Ticks) -> Summary {
        self.circuit.borrow().summary(now)
    }

    /// The least time in which a byte crosses.
    pub fn frame_time(&self) -> Ticks {
        self.circuit.borrow().frame_time(self.end.other())
    }

    /// From when it is clear to send, as things stand.
    pub(super) fn clear_at(&self) -> Ticks {
        self.circuit.borrow().clear_at(self.end)
    }

    /// When the next byte arrives, or arrived. Bytes left unread in time bring CTS down.
    pub fn next_arrival(&self) -> Option<Ticks> {
        self.circuit.borrow().next_arrival(self.end)
    }

    /// See [`Circuit::carrier_until`].
    pub(super) fn carrier_until(&self, is_listening: bool) -> Ticks {
        self.circuit.borrow().carrier_until(self.end, is_listening)
    }

    pub(super) fn hang_up(&self, now: Ticks) {
        self.circuit.borrow_mut().close(self.end, now);
    }

    pub fn drop_carrier(&self, now: Ticks) {
        self.circuit.borrow_mut().cut(now);
    }
}

impl LineEnd for Remote {
    fn is_clear_to_send(&self, now: Ticks) -> bool {
        self.clear_at() <= now
    }

    fn send(&mut self, now: Ticks, byte: u8) {
        let mut circuit = self.circuit.borrow_mut();
        // A stream has no port of its own to slow it, so only the framing matters.
        let format = circuit.framing(self.end).format();
        circuit.send(self.end, Frame { byte, format, start: now, end: now });
    }

    fn receive(&mut self, now: Ticks) -> Option<u8> {
        self.circuit.borrow_mut().receive(self.end, now).map(|character| character.byte)
    }

    fn peek(&self) -> Option<u8> {
        self.circuit.borrow().peek(self.end)
    }
}
