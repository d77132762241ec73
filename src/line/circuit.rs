//! The telephone connection: two one-way wires that carry bytes no faster than the line's rate.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use crate::hw::clock::{Crystal, Ticks};
use crate::hw::uart::Frame;

/// CTS falls while a modem holds this many bytes that it has yet to send...
const MODEM_BUFFER: usize = 16;
/// ...or while the far end has left this many unread.
const UNREAD_LIMIT: usize = 4096;
/// What a sender that ignores CTS puts in beyond this is lost.
const CAPACITY: usize = 2 * UNREAD_LIMIT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Caller,
    Answerer,
}

impl End {
    pub fn other(self) -> Self {
        if self == Self::Caller { Self::Answerer } else { Self::Caller }
    }
}

/// A record of each byte that is delivered: when, and to which end.
pub(crate) type Tap = Rc<RefCell<Vec<(Ticks, End, u8)>>>;

#[derive(Debug, Default)]
struct Wire {
    /// Bytes on their way or waiting to be read, each with its time of arrival.
    bytes: VecDeque<(Ticks, u8)>,
    /// An unbroken run is timed as a whole, from its start, so that it cannot drift.
    run_start: Ticks,
    run_half_bits: u64,
    free_at: Ticks,
    /// When the sender's carrier ends.
    closed_at: Option<Ticks>,
}

#[derive(Debug)]
pub(super) struct Circuit {
    baud: u32,
    half_bit_clock: Crystal,
    /// Indexed by the end that sends.
    wires: [Wire; 2],
    tap: Option<Tap>,
}

impl Circuit {
    pub fn new(baud: u32, tap: Option<Tap>) -> Self {
        Self { baud, half_bit_clock: Crystal::hertz(2 * baud), wires: Default::default(), tap }
    }

    pub fn baud(&self) -> u32 {
        self.baud
    }

    pub fn set_baud(&mut self, baud: u32) {
        (self.baud, self.half_bit_clock) = (baud, Crystal::hertz(2 * baud));
        for wire in &mut self.wires {
            (wire.run_start, wire.run_half_bits) = (wire.free_at, 0);
        }
    }

    /// A frame crosses as it is sent if the line keeps up with the port, and else waits its turn.
    pub fn send(&mut self, from: End, frame: Frame) {
        let wire = &mut self.wires[from as usize];
        if wire.closed_at.is_some() || wire.bytes.len() >= CAPACITY {
            return;
        }
        if frame.start > wire.free_at {
            (wire.run_start, wire.run_half_bits) = (frame.start, 0);
        }
        wire.run_half_bits += frame.format.half_bits();
        wire.free_at = wire.run_start + self.half_bit_clock.time_of(wire.run_half_bits);
        wire.bytes.push_back((wire.free_at.max(frame.end), frame.byte));
    }

    /// When the next byte for an end arrives, or arrived.
    pub fn next_arrival(&self, to: End) -> Option<Ticks> {
        self.wire(to.other()).bytes.front().map(|&(at, _)| at)
    }

    pub fn receive(&mut self, to: End, now: Ticks) -> Option<u8> {
        let (_, byte) = self.wires[to.other() as usize].bytes.pop_front()?;
        if let Some(tap) = &self.tap {
            tap.borrow_mut().push((now, to, byte));
        }
        Some(byte)
    }

    /// From when an end is clear to send, as things stand.
    pub fn clear_at(&self, from: End) -> Ticks {
        let bytes = &self.wire(from).bytes;
        match bytes.len() {
            ..MODEM_BUFFER => Ticks::ZERO,
            UNREAD_LIMIT.. => Ticks::NEVER,
            length => bytes[length - MODEM_BUFFER].0,
        }
    }

    /// An end hangs up. What it has already sent still arrives.
    pub fn close(&mut self, end: End, now: Ticks) {
        let wire = &mut self.wires[end as usize];
        wire.closed_at.get_or_insert(now.max(wire.free_at));
    }

    /// The line goes dead, and all that was on it is lost.
    pub fn cut(&mut self, now: Ticks) {
        for wire in &mut self.wires {
            wire.bytes.clear();
            wire.closed_at = Some(now);
        }
    }

    /// When an end's carrier ends, if it has hung up.
    pub fn closed_at(&self, end: End) -> Option<Ticks> {
        self.wire(end).closed_at
    }

    fn wire(&self, from: End) -> &Wire {
        &self.wires[from as usize]
    }
}
