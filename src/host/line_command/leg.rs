//! One end of a call: a stream on a serial port, read no further ahead than the port has room for.

use crate::hw::clock::Ticks;
use crate::line::{Endpoint, Station};

/// Nothing more is taken from the port while this much waits to be written.
const WRITE_BEHIND: usize = 256;
/// Only telnet's answers can make it this much, and then nothing more is read.
const ANSWER_LIMIT: usize = 4096;
/// Telnet commands take up no room in the port, so a flood of them needs another limit.
const READS_AT_ONCE: usize = 8;

pub(super) struct Leg {
    pub endpoint: Endpoint,
    pub station: Station,
}

impl Leg {
    /// Input that was waiting is read as of `now`, so a host that wakes late leaves no gap in it.
    pub fn catch_up(&mut self, now: Ticks) {
        for _ in 0..READS_AT_ONCE {
            if !self.is_hungry() {
                break;
            }
            self.endpoint.read(self.station.room());
            self.endpoint.send_to(&mut self.station, now);
        }
        if self.endpoint.has_sent_all() {
            self.station.end_input();
        }
        self.receive(now);
        self.station.catch_up(now);
        self.receive(now);
    }

    /// Whether there is input to be read at once.
    pub fn is_hungry(&self) -> bool {
        let has_room = self.station.room() > 0 && self.endpoint.unwritten() < ANSWER_LIMIT;
        has_room && self.endpoint.is_readable()
    }

    pub fn write(&mut self) {
        self.endpoint.finish_cr(&self.station);
        self.endpoint.write();
    }

    /// Nothing more is coming for it. Its output is closed once it has had all that came.
    pub fn wind_up(&mut self) {
        let has_had_all = self.endpoint.unwritten() == 0 && !self.station.has_unread();
        if has_had_all && self.endpoint.is_listening() {
            self.endpoint.hang_up();
        }
    }

    fn receive(&mut self, now: Ticks) {
        loop {
            self.endpoint.receive_from(&mut self.station, now, WRITE_BEHIND);
            if self.endpoint.unwritten() < WRITE_BEHIND || self.endpoint.write() == Some(0) {
                return;
            }
        }
    }
}
