//! The modem's side of the cable: what it has to say, at the port's pace, under flow control.

use std::collections::VecDeque;

use crate::hw::clock::Ticks;
use crate::hw::uart::registers::{MCR_DTR, MCR_RTS};
use crate::hw::uart::{Character, Uart};
use crate::machine::{Flow, XOFF, XON};

/// What is said beyond this to a port that does not listen is lost.
const MOST_UNSAID: usize = 1024;

#[derive(Default)]
pub(super) struct Port {
    unsaid: VecDeque<u8>,
    /// The UART's DTR and RTS.
    pub pins: u8,
    /// The port has sent XOFF.
    pub paused: bool,
    /// It has been told to stop, by CTS or by XOFF.
    pub held: bool,
    /// It takes a frame's time over each byte, however many are waiting.
    pub free_at: Ticks,
}

impl Port {
    pub fn has_dtr(&self) -> bool {
        self.pins & MCR_DTR != 0
    }

    pub fn say(&mut self, bytes: Vec<u8>) {
        if self.unsaid.len() < MOST_UNSAID {
            self.unsaid.extend(bytes);
        }
    }

    /// When the next byte can be passed: the modem's own, or else one that has its `arrival`.
    pub fn next_delivery(&self, flow: Flow, arrival: Option<Ticks>) -> Ticks {
        let listens = match flow {
            Flow::None => true,
            Flow::RtsCts => self.pins & MCR_RTS != 0,
            Flow::XonXoff => !self.paused,
        };
        let ready = if self.unsaid.is_empty() { arrival } else { Some(Ticks::ZERO) };
        ready.filter(|_| listens).map_or(Ticks::NEVER, |ready| ready.max(self.free_at))
    }

    /// When the port must next be told to stop or to go on, if the line has room from `clear_at`.
    pub fn next_handshake(&self, flow: Flow, clear_at: Ticks, now: Ticks) -> Ticks {
        let change = match flow {
            _ if self.held => clear_at,
            Flow::RtsCts | Flow::XonXoff if clear_at > now => now,
            _ => Ticks::NEVER,
        };
        if flow == Flow::XonXoff { change.max(self.free_at) } else { change }
    }

    pub fn handshake(&mut self, flow: Flow, now: Ticks, uart: &mut Uart) {
        self.held = !self.held;
        if flow == Flow::XonXoff {
            self.pass(Character { byte: if self.held { XOFF } else { XON }, errors: 0 }, now, uart);
        }
    }

    pub fn take_unsaid(&mut self) -> Option<Character> {
        self.unsaid.pop_front().map(|byte| Character { byte, errors: 0 })
    }

    pub fn pass(&mut self, character: Character, now: Ticks, uart: &mut Uart) {
        uart.receive(now, character);
        self.free_at = now + uart.format().frame_time();
    }
}
