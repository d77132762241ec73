//! The answering end of a circuit, where a host on the network stands in for the second PC.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::rc::Rc;

use super::circuit::{Circuit, End};
use super::telnet::{IAC, Telnet};
use crate::hw::clock::Ticks;
use crate::hw::uart::Frame;

/// How often a quiet host is listened to.
const GLANCE: Ticks = Ticks::millis(2);
/// The most that is taken from the host ahead of the line, or kept for it when it does not read.
const BUFFER: usize = 256;

/// The host's way out to the network.
pub(crate) trait Dialler {
    /// Starts to connect to HOST:PORT.
    fn open(&self, address: &str) -> Box<dyn Stream>;

    /// Whether every host is taken to speak telnet. If not, only one that opens with IAC is.
    fn assumes_telnet(&self) -> bool;
}

/// A connection that never blocks. It is read and written only once it is open.
pub(crate) trait Stream: Read + Write {
    /// Is asked at every event, so it may hold virtual time back to the wall clock.
    fn progress(&mut self, now: Ticks) -> Progress;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Trying,
    Open,
    Refused,
    Unreachable,
}

pub(super) struct Trunk {
    circuit: Rc<RefCell<Circuit>>,
    /// `None` once either end has hung up.
    stream: Option<Box<dyn Stream>>,
    telnet: Option<Telnet>,
    has_spoken: bool,
    from_host: VecDeque<u8>,
    to_host: Vec<u8>,
    next_glance: Ticks,
}

impl Trunk {
    pub fn new(circuit: Rc<RefCell<Circuit>>, stream: Box<dyn Stream>, is_telnet: bool) -> Self {
        Self {
            circuit,
            stream: Some(stream),
            telnet: is_telnet.then(Telnet::terminal),
            has_spoken: false,
            from_host: VecDeque::new(),
            to_host: Vec::new(),
            next_glance: Ticks::ZERO,
        }
    }

    pub fn run_until(&mut self, now: Ticks) {
        let Some(stream) = &mut self.stream else { return };
        let progress = stream.progress(now);
        self.take_from_line(now);
        let is_due = self.next_glance <= now;
        if is_due {
            self.next_glance = now + GLANCE;
        }
        let is_there = match progress {
            Progress::Trying => true,
            Progress::Open => {
                self.write();
                !is_due || self.read(now)
            }
            Progress::Refused | Progress::Unreachable => false,
        };
        self.put_on_line(now);
        // A host that does not read cannot keep the call from ending.
        let is_listening = self.to_host.len() < BUFFER;
        if !is_there || self.circuit.borrow().carrier_until(End::Answerer, is_listening) <= now {
            self.circuit.borrow_mut().close(End::Answerer, now);
            self.disconnect();
        }
    }

    pub fn next_event(&self) -> Ticks {
        if self.stream.is_none() {
            return Ticks::NEVER;
        }
        let circuit = self.circuit.borrow();
        let arrival = circuit.next_arrival(End::Answerer).filter(|_| self.to_host.len() < BUFFER);
        let room = (!self.from_host.is_empty()).then(|| circuit.clear_at(End::Answerer));
        arrival.into_iter().chain(room).fold(self.next_glance, Ticks::min)
    }

    pub fn disconnect(&mut self) {
        self.stream = None;
    }

    fn take_from_line(&mut self, now: Ticks) {
        while self.to_host.len() < BUFFER
            && let Some(character) = self.circuit.borrow_mut().receive(End::Answerer, now)
        {
            match &mut self.telnet {
                Some(telnet) => telnet.encode(character.byte, &mut self.to_host),
                None => self.to_host.push(character.byte),
            }
        }
        if let Some(telnet) = &mut self.telnet {
            telnet.finish_cr(|| self.circuit.borrow().peek(End::Answerer), &mut self.to_host);
        }
    }

    fn put_on_line(&mut self, now: Ticks) {
        let mut circuit = self.circuit.borrow_mut();
        let format = circuit.framing(End::Answerer).format();
        while circuit.clear_at(End::Answerer) <= now
            && let Some(byte) = self.from_host.pop_front()
        {
            circuit.send(End::Answerer, Frame { byte, format, start: now, end: now });
        }
    }

    /// A host that has gone may have left more to read, so only reading ends the call.
    fn write(&mut self) {
        let Some(stream) = self.stream.as_mut().filter(|_| !self.to_host.is_empty()) else {
            return;
        };
        match stream.write(&self.to_host) {
            Ok(length) => _ = self.to_host.drain(..length),
            Err(error) if is_passing(&error) => {}
            Err(_) => self.to_host.clear(),
        }
    }

    /// False once the host has gone, and all that it sent is on the line.
    fn read(&mut self, now: Ticks) -> bool {
        // Answers to its negotiation must not pile up either.
        let has_room = self.from_host.len() < BUFFER / 2 && self.to_host.len() < 2 * BUFFER;
        let Some(stream) = self.stream.as_mut().filter(|_| has_room) else { return true };
        let mut bytes = [0; BUFFER / 2];
        let bytes = match stream.read(&mut bytes) {
            Ok(length @ 1..) => &bytes[..length],
            Err(error) if is_passing(&error) => return true,
            Ok(_) | Err(_) => {
                self.put_on_line(now);
                return !self.from_host.is_empty();
            }
        };
        if !std::mem::replace(&mut self.has_spoken, true) && bytes[0] == IAC {
            self.telnet.get_or_insert_with(Telnet::terminal);
        }
        self.from_host.extend(bytes.iter().filter_map(|&byte| match &mut self.telnet {
            Some(telnet) => telnet.decode(byte, &mut self.to_host),
            None => Some(byte),
        }));
        true
    }
}

fn is_passing(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
