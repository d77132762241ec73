//! One end of a call: moves bytes between a stream and a serial port, reading no more than the
//! port has room for.

use std::io::{self, ErrorKind, Read};

use mio::event::Event;

use super::Stream;
use crate::hw::clock::Ticks;
use crate::line::{Station, Telnet};

/// Nothing more is taken from the port while this much waits to be written.
const WRITE_BEHIND: usize = 256;
/// Only telnet's answers can make it this much, and then nothing more is read.
const ANSWER_LIMIT: usize = 4096;
/// Telnet commands take up no room in the port, so a flood of them needs another limit.
const READS_AT_ONCE: usize = 8;

/// Opens telnet in one of its roles, adding any opening requests to what is to be written.
pub(super) type TelnetRole = fn(&mut Vec<u8>) -> Telnet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Ready,
    /// Until the poller has news.
    Blocked,
    Closed,
}

pub(super) struct Party<'a> {
    stream: &'a mut dyn Stream,
    pub station: Station,
    telnet: Option<Telnet>,
    unwritten: Vec<u8>,
    input: Way,
    output: Way,
}

impl<'a> Party<'a> {
    pub fn new(stream: &'a mut dyn Stream, station: Station, role: Option<TelnetRole>) -> Self {
        let mut unwritten = Vec::new();
        let telnet = role.map(|open| open(&mut unwritten));
        Self { stream, station, telnet, unwritten, input: Way::Ready, output: Way::Ready }
    }

    pub fn notice(&mut self, event: &Event) {
        for way in [&mut self.input, &mut self.output] {
            if *way == Way::Blocked {
                *way = Way::Ready;
            }
        }
        if event.is_write_closed() && self.stream.can_half_close() {
            self.output = Way::Closed;
        }
    }

    /// Input that was waiting is read as of `now`, so a host that wakes late leaves no gap in it.
    pub fn catch_up(&mut self, now: Ticks) {
        self.read();
        self.collect();
        self.station.catch_up(now);
        self.collect();
    }

    /// Whether there is input to be read at once.
    pub fn is_hungry(&self) -> bool {
        self.input == Way::Ready && self.station.room() > 0 && self.unwritten.len() < ANSWER_LIMIT
    }

    /// Writes what the stream will take.
    pub fn write(&mut self) {
        if let Some(telnet) = &mut self.telnet {
            telnet.finish_cr(|| self.station.peek(), &mut self.unwritten);
        }
        while self.output == Way::Ready && !self.unwritten.is_empty() {
            match self.stream.write(&self.unwritten) {
                Ok(count @ 1..) => drop(self.unwritten.drain(..count)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.output = Way::Blocked,
                _ => self.output = Way::Closed,
            }
        }
        if self.output == Way::Closed {
            self.unwritten.clear();
        }
    }

    /// Nothing more is coming for it. Its output is closed once it has had all that came.
    pub fn wind_up(&mut self) {
        if self.is_listening() && self.unwritten.is_empty() && !self.station.has_unread() {
            self.hang_up();
        }
    }

    pub fn hang_up(&mut self) {
        self.output = Way::Closed;
        self.stream.close_output();
        if !self.stream.can_half_close() {
            self.end_input();
        }
    }

    /// Throws away some of what is waiting, and returns whether the input has ended.
    pub fn discard_input(&mut self) -> bool {
        const AT_ONCE: u64 = 16 << 10;
        self.input == Way::Closed
            || match io::copy(&mut Read::take(&mut *self.stream, AT_ONCE), &mut io::sink()) {
                Ok(count) => count < AT_ONCE,
                Err(error) => error.kind() != ErrorKind::WouldBlock,
            }
    }

    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub fn is_listening(&self) -> bool {
        self.output != Way::Closed
    }

    fn read(&mut self) {
        let mut buffer = [0; 64];
        for _ in 0..READS_AT_ONCE {
            if !self.is_hungry() {
                return;
            }
            let room = self.station.room().min(buffer.len());
            match self.stream.read(&mut buffer[..room]) {
                Ok(count @ 1..) => buffer[..count].iter().for_each(|&byte| self.take_in(byte)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.input = Way::Blocked,
                ending => {
                    self.end_input();
                    if ending.is_err() {
                        self.output = Way::Closed;
                    }
                }
            }
        }
    }

    fn take_in(&mut self, byte: u8) {
        let decode = |telnet: &mut Telnet| telnet.decode(byte, &mut self.unwritten);
        if let Some(byte) = self.telnet.as_mut().map_or(Some(byte), decode) {
            self.station.send(byte);
        }
    }

    fn end_input(&mut self) {
        self.input = Way::Closed;
        self.station.end_input();
    }

    fn collect(&mut self) {
        loop {
            if self.unwritten.len() >= WRITE_BEHIND {
                self.write();
            }
            let has_room = self.unwritten.len() < WRITE_BEHIND;
            let Some(byte) = has_room.then(|| self.station.receive()).flatten() else { return };
            match &mut self.telnet {
                Some(telnet) => telnet.encode(byte, &mut self.unwritten),
                None => self.unwritten.push(byte),
            }
        }
    }
}
