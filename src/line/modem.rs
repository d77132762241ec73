//! A modem in the middle of a call.
//!
//! Its port runs at whatever speed the UART is set to, and the circuit at the speed of the call.
//! It buffers between the two, under the line's flow control. XON and XOFF are between it and its
//! own port, as with Hayes's `&K4`, so they do not cross. Dropping DTR hangs up.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End};
use super::conditions::Framing;
use crate::bios::serial::divisor;
use crate::hw::clock::Ticks;
use crate::hw::flag;
use crate::hw::uart::registers::{MCR_DTR, MCR_RTS, MSR_CTS, MSR_DCD, MSR_DSR};
use crate::hw::uart::{Character, Uart};
use crate::machine::{Flow, Line, PortSettings, XOFF, XON};

pub(super) struct Modem {
    circuit: Rc<RefCell<Circuit>>,
    end: End,
    flow: Flow,
    now: Ticks,
    /// The UART's DTR and RTS, and the CTS, DSR and DCD that it was given, as of `now`.
    outputs: u8,
    inputs: u8,
    /// The port has sent XOFF; and it has been told to stop, by CTS or by XOFF.
    held_by_port: bool,
    port_held: bool,
    baud: u32,
    /// The port keeps its own speed, whatever the line's becomes.
    locked: bool,
    /// The port takes a frame's time over each byte, however many are waiting.
    port_free_at: Ticks,
}

impl Modem {
    pub fn new(circuit: Rc<RefCell<Circuit>>, end: End) -> Self {
        let (baud, flow) = (circuit.borrow().baud(end), circuit.borrow().flow());
        Self {
            circuit,
            end,
            flow,
            now: Ticks::ZERO,
            outputs: 0,
            inputs: 0,
            held_by_port: false,
            port_held: false,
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
        if uart.outputs() & MCR_DTR != 0 {
            circuit.set_framing(self.end, Framing(uart.format().lcr));
        }
        while let Some(frame) = uart.take_sent() {
            match (self.flow, frame.byte) {
                (Flow::XonXoff, XON | XOFF) => self.held_by_port = frame.byte == XOFF,
                _ => circuit.send(self.end, frame),
            }
        }
        if self.outputs & !uart.outputs() & MCR_DTR != 0 {
            circuit.close(self.end, now);
        }
        (self.now, self.outputs) = (now, uart.outputs());
        // The user has changed the speed in mid-call, and expects the ports to follow.
        if self.baud != circuit.baud(self.end) {
            self.baud = circuit.baud(self.end);
            if !self.locked {
                uart.set_divisor(divisor(self.baud));
            }
        }
    }

    /// The second half: from the circuit to the UART.
    pub fn deliver(&mut self, uart: &mut Uart) {
        if self.next_handshake() <= self.now {
            self.port_held = !self.port_held;
            if self.flow == Flow::XonXoff {
                self.pass(
                    uart,
                    Character { byte: if self.port_held { XOFF } else { XON }, errors: 0 },
                );
            }
        }
        if self.next_delivery() <= self.now {
            let character = self.circuit.borrow_mut().receive(self.end, self.now);
            character.into_iter().for_each(|character| self.pass(uart, character));
        }
        self.inputs = MSR_DSR
            | flag(!self.port_held || self.flow != Flow::RtsCts, MSR_CTS)
            | flag(self.now < self.carrier_until(), MSR_DCD);
        uart.set_inputs(self.inputs);
    }

    fn pass(&mut self, uart: &mut Uart, character: Character) {
        if uart.is_full() {
            self.circuit.borrow_mut().note_overrun(self.end);
        }
        uart.receive(self.now, character);
        self.port_free_at = self.now + uart.format().frame_time();
    }

    /// When the port must next be told to stop or to go on.
    fn next_handshake(&self) -> Ticks {
        let clear_at = self.circuit.borrow().clear_at(self.end);
        let change = match (self.port_held, clear_at > self.now) {
            (true, _) => clear_at,
            (false, true) => self.now,
            (false, false) => Ticks::NEVER,
        };
        match self.flow {
            Flow::None => Ticks::NEVER,
            Flow::RtsCts => change,
            Flow::XonXoff => change.max(self.port_free_at),
        }
    }

    /// Until its program raises DTR, nothing is sent to the port.
    fn is_listening(&self) -> bool {
        match self.flow {
            Flow::RtsCts => self.outputs & MCR_RTS != 0,
            Flow::None | Flow::XonXoff => self.outputs & MCR_DTR != 0 && !self.held_by_port,
        }
    }

    fn next_delivery(&self) -> Ticks {
        let arrival = self.circuit.borrow().next_arrival(self.end).filter(|_| self.is_listening());
        arrival.map_or(Ticks::NEVER, |arrival| arrival.max(self.port_free_at))
    }

    /// A program must have time to take the last byte before it sees the carrier go.
    fn carrier_until(&self) -> Ticks {
        let until = self.circuit.borrow().carrier_until(self.end, self.is_listening());
        if self.inputs & MSR_DCD == 0 { until } else { until.max(self.port_free_at) }
    }
}

impl Line for Modem {
    fn catch_up(&mut self, now: Ticks, uart: &mut Uart) {
        self.transmit(now, uart);
        self.deliver(uart);
    }

    fn next_event(&self) -> Ticks {
        let retrains = self.baud != self.circuit.borrow().baud(self.end);
        let lost = if self.inputs & MSR_DCD != 0 { self.carrier_until() } else { Ticks::NEVER };
        if retrains { self.now } else { self.next_delivery().min(self.next_handshake()).min(lost) }
    }

    fn port_settings(&self) -> PortSettings {
        PortSettings { lcr: self.circuit.borrow().framing(self.end).0, flow: self.flow }
    }
}
