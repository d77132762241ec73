//! The calling end of a circuit, where the host stands in for the second PC and its modem.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End};
use super::modem::Modem;
use crate::hw::clock::{Crystal, Ticks};
use crate::hw::uart::registers::LCR_8N1;
use crate::hw::uart::{Format, Frame};
use crate::machine::Line;

/// The host has no port of its own to slow it, so only the framing matters.
const FORMAT: Format = Format { divisor: 1, lcr: LCR_8N1 };

/// After any change to it, the machine at the other end must `notice_lines`.
pub(crate) struct Remote {
    circuit: Rc<RefCell<Circuit>>,
    frame_time: Ticks,
}

impl Remote {
    /// A call at `baud`, and the modem that has answered it.
    pub fn call(baud: u32) -> (Self, Box<dyn Line>) {
        let circuit = Rc::new(RefCell::new(Circuit::new(baud, None)));
        let modem = Box::new(Modem::new(circuit.clone(), End::Answerer));
        let frame_time = Crystal::hertz(2 * baud).time_of(FORMAT.half_bits());
        (Self { circuit, frame_time }, modem)
    }

    /// The least time in which a byte crosses.
    pub fn frame_time(&self) -> Ticks {
        self.frame_time
    }

    pub fn is_clear_to_send(&self, now: Ticks) -> bool {
        self.circuit.borrow().clear_at(End::Caller) <= now
    }

    pub fn send(&self, now: Ticks, byte: u8) {
        let frame = Frame { byte, format: FORMAT, start: now, end: now };
        self.circuit.borrow_mut().send(End::Caller, frame);
    }

    /// When the next byte arrives, or arrived. Bytes left unread in time bring CTS down.
    pub fn next_arrival(&self) -> Option<Ticks> {
        self.circuit.borrow().next_arrival(End::Caller)
    }

    pub fn receive(&self, now: Ticks) -> Option<u8> {
        self.next_arrival().filter(|&arrival| arrival <= now)?;
        self.circuit.borrow_mut().receive(End::Caller, now)
    }

    pub fn drop_carrier(&self, now: Ticks) {
        self.circuit.borrow_mut().cut(now);
    }
}
