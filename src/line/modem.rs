//! A modem in the middle of a call.
//!
//! Its port runs at whatever speed the UART is set to, and the circuit at the speed of the call.
//! It buffers between the two, under RTS and CTS. Dropping DTR hangs up.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End};
use crate::bios::serial::divisor;
use crate::hw::clock::Ticks;
use crate::hw::flag;
use crate::hw::uart::registers::{MCR_DTR, MCR_RTS, MSR_CTS, MSR_DCD, MSR_DSR};
use crate::hw::uart::{Character, Uart};
use crate::machine::Line;

pub(super) struct Modem {
    circuit: Rc<RefCell<Circuit>>,
    end: End,
    now: Ticks,
    /// The UART's DTR and RTS, and the CTS, DSR and DCD that it was given, as of `now`.
    outputs: u8,
    inputs: u8,
    baud: u32,
    /// The port keeps its own speed, whatever the line's becomes.
    locked: bool,
    /// The port takes a frame's time over each byte, however many are waiting.
    port_free_at: Ticks,
}

impl Modem {
    pub fn new(circuit: Rc<RefCell<Circuit>>, end: End) -> Self {
        let baud = circuit.borrow().baud();
        Self {
            circuit,
            end,
            now: Ticks::ZERO,
            outputs: 0,
            inputs: 0,
            baud,
            locked: false,
            port_free_at: Ticks::ZERO,
        }
    }

    pub fn locked(self, locked: bool) -> Self {
        Self { locked, ..self }
    }

    /// The first half of catching up: from the UART to the circuit.
    pub fn transmit(&mut self, now: Ticks, uart: &mut Uart) {
        let mut circuit = self.circuit.borrow_mut();
        while let Some(frame) = uart.take_sent() {
            circuit.send(self.end, frame);
        }
        if self.outputs & !uart.outputs() & MCR_DTR != 0 {
            circuit.close(self.end, now);
        }
        (self.now, self.outputs) = (now, uart.outputs());
        // The user has changed the speed in mid-call, and expects the ports to follow.
        if self.baud != circuit.baud() {
            self.baud = circuit.baud();
            if !self.locked {
                uart.set_divisor(divisor(self.baud));
            }
        }
    }

    /// The second half: from the circuit to the UART.
    pub fn deliver(&mut self, uart: &mut Uart) {
        if self.next_delivery() <= self.now
            && let Some(byte) = self.circuit.borrow_mut().receive(self.end, self.now)
        {
            uart.receive(self.now, Character { byte, errors: 0 });
            self.port_free_at = self.now + uart.format().frame_time();
        }
        self.inputs = MSR_DSR
            | flag(self.circuit.borrow().clear_at(self.end) <= self.now, MSR_CTS)
            | flag(self.now < self.carrier_until(), MSR_DCD);
        uart.set_inputs(self.inputs);
    }

    fn next_delivery(&self) -> Ticks {
        let arrival = self.circuit.borrow().next_arrival(self.end);
        let wanted = arrival.filter(|_| self.outputs & MCR_RTS != 0);
        wanted.map_or(Ticks::NEVER, |arrival| arrival.max(self.port_free_at))
    }

    /// The carrier outlasts the far end's last byte, unless this end is not taking bytes.
    fn carrier_until(&self) -> Ticks {
        let circuit = self.circuit.borrow();
        match (circuit.closed_at(self.end), circuit.closed_at(self.end.other())) {
            (Some(_), _) => Ticks::ZERO,
            (None, Some(at)) if self.next_delivery() == Ticks::NEVER => at.max(self.port_free_at),
            _ => Ticks::NEVER,
        }
    }
}

impl Line for Modem {
    fn catch_up(&mut self, now: Ticks, uart: &mut Uart) {
        self.transmit(now, uart);
        self.deliver(uart);
    }

    fn next_event(&self) -> Ticks {
        let circuit = self.circuit.borrow();
        let retrain = if self.baud == circuit.baud() { Ticks::NEVER } else { self.now };
        let clear =
            if self.inputs & MSR_CTS == 0 { circuit.clear_at(self.end) } else { Ticks::NEVER };
        let lost = if self.inputs & MSR_DCD != 0 { self.carrier_until() } else { Ticks::NEVER };
        self.next_delivery().min(retrain).min(clear).min(lost)
    }
}
