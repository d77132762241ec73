//! The telephone connection: a wire each way, a carrier, and a count of what has crossed.

use std::rc::Rc;

use super::conditions::{Conditions, Framing};
use super::tally::{Lights, Summary, Tally};
use super::wire::{Tuning, Wire};
use crate::Chance;
use crate::hw::clock::Ticks;
use crate::hw::uart::{Character, Frame};
use crate::machine::Flow;

/// A modem asks its port to stop while it holds this many bytes that it has yet to send...
const MODEM_BUFFER: usize = 16;
/// ...or while the far end has left this many unread.
const UNREAD_LIMIT: usize = 4096;
/// If the port goes on regardless, the modem has room for this many more, and loses the rest.
const HEADROOM: usize = 240;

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

/// Is told of each byte that is delivered: when, and to which end.
pub(crate) type Tap = Rc<dyn Fn(Ticks, End, u8)>;

/// All that a circuit is made from.
#[derive(Clone)]
pub(crate) struct Plan {
    pub baud: u32,
    pub conditions: Conditions,
    /// The end that the conditions mean by far.
    pub far: End,
    pub seed: u64,
    pub tap: Option<Tap>,
}

impl Plan {
    /// The speed at which an end sends and listens.
    pub fn baud_at(&self, end: End) -> u32 {
        self.conditions.far_baud.filter(|_| end == self.far).unwrap_or(self.baud)
    }

    fn framing_at(&self, end: End) -> Framing {
        self.conditions.far_framing.filter(|_| end == self.far).unwrap_or(self.conditions.framing)
    }
}

/// One end's share of the circuit.
struct Side {
    tuning: Tuning,
    /// What it sends goes on this.
    wire: Wire,
    /// When its carrier ends, once it has hung up.
    closed_at: Option<Ticks>,
    received: Tally,
}

pub(crate) struct Circuit {
    plan: Plan,
    sides: [Side; 2],
    started_at: Ticks,
    /// When the line itself fails.
    dead_at: Ticks,
}

impl Circuit {
    pub fn new(plan: Plan, now: Ticks) -> Self {
        let mut seeds = Chance::new(plan.seed);
        let sides = [End::Caller, End::Answerer].map(|end| Side {
            tuning: Tuning::new(plan.baud_at(end), plan.framing_at(end)),
            wire: Wire::new(&mut seeds),
            closed_at: None,
            received: Tally::default(),
        });
        let dead_at = plan.conditions.drop_after.map_or(Ticks::NEVER, |time| now + time.into());
        Self { plan, sides, started_at: now, dead_at }
    }

    pub fn baud(&self, end: End) -> u32 {
        self.side(end).tuning.baud
    }

    pub fn framing(&self, end: End) -> Framing {
        self.side(end).tuning.framing
    }

    /// How long a frame of an end's takes to send.
    pub fn frame_time(&self, end: End) -> Ticks {
        self.side(end).tuning.frame_time()
    }

    pub fn flow(&self) -> Flow {
        self.plan.conditions.flow
    }

    /// What is already on the line still arrives whole.
    pub fn set_baud(&mut self, baud: u32) {
        self.plan.baud = baud;
        for end in [End::Caller, End::Answerer] {
            let tuning = Tuning::new(self.plan.baud_at(end), self.framing(end));
            let was = std::mem::replace(&mut self.sides[end as usize].tuning, tuning);
            self.sides[end.other() as usize].wire.retune(was, tuning);
        }
    }

    /// An end's UART has been given another framing.
    pub fn set_framing(&mut self, end: End, framing: Framing) {
        self.sides[end as usize].tuning.framing = framing;
    }

    pub fn send(&mut self, from: End, frame: Frame) {
        let is_full = self.has_room_at(from, HEADROOM) > frame.start;
        let side = &mut self.sides[from as usize];
        match (side.closed_at.is_some() || frame.start >= self.dead_at, is_full) {
            (true, _) => {}
            (false, true) => self.note_overrun(from.other()),
            (false, false) => side.wire.send(frame, side.tuning, &self.plan.conditions),
        }
    }

    /// When the next byte for an end arrives, or arrived.
    pub fn next_arrival(&self, to: End) -> Option<Ticks> {
        let arrival = self.side(to.other()).wire.next_arrival(self.side(to).tuning);
        arrival.filter(|&at| at <= self.dead_at)
    }

    /// The next byte for an end, if one is on its way unharmed.
    pub fn peek(&self, to: End) -> Option<u8> {
        self.side(to.other()).wire.peek(self.side(to).tuning)
    }

    /// The next character that has arrived by `now`.
    pub fn receive(&mut self, to: End, now: Ticks) -> Option<Character> {
        loop {
            let arrival = self.next_arrival(to).filter(|&at| at <= now)?;
            let tuning = self.side(to).tuning;
            if let Some(character) = self.sides[to.other() as usize].wire.receive(tuning) {
                self.sides[to as usize].received.count(
                    arrival,
                    character.errors,
                    tuning.frame_time(),
                );
                self.plan.tap.iter().for_each(|tap| tap(now, to, character.byte));
                return Some(character);
            }
        }
    }

    /// A byte for an end has been lost for want of room.
    pub fn note_overrun(&mut self, to: End) {
        self.sides[to as usize].received.overruns += 1;
    }

    /// From when an end is clear to send, as things stand.
    pub fn clear_at(&self, from: End) -> Ticks {
        self.has_room_at(from, 0)
    }

    /// An end hangs up. What it has already sent still arrives.
    pub fn close(&mut self, end: End, now: Ticks) {
        let side = &mut self.sides[end as usize];
        side.closed_at
            .get_or_insert((now + self.plan.conditions.latency.into()).max(side.wire.quiet_at()));
    }

    /// The line goes dead, and all that was on it is lost.
    pub fn cut(&mut self, now: Ticks) {
        self.dead_at = self.dead_at.min(now);
        self.sides.iter_mut().for_each(|side| side.wire.clear());
    }

    /// When an end's carrier ends, as things stand.
    ///
    /// It outlasts the far end's last byte, unless this end is not `listening` for bytes.
    pub fn carrier_until(&self, end: End, listening: bool) -> Ticks {
        match (self.side(end).closed_at, self.side(end.other()).closed_at) {
            (Some(_), _) => Ticks::ZERO,
            (None, Some(at)) if !listening || self.next_arrival(end).is_none() => {
                at.min(self.dead_at)
            }
            _ => self.dead_at,
        }
    }

    pub fn summary(&self, now: Ticks) -> Summary {
        let ends = self.sides.iter().filter_map(|side| side.closed_at);
        Summary {
            baud: self.plan.baud,
            length: (ends.fold(now.min(self.dead_at), Ticks::min) - self.started_at).into(),
            received: self.side(End::Caller).received,
            sent: self.side(End::Answerer).received,
        }
    }

    pub fn lights(&self, now: Ticks) -> Lights {
        let summary = self.summary(now);
        Lights {
            carrier: now < self.carrier_until(End::Caller, true),
            receiving: summary.received.is_active(now),
            sending: summary.sent.is_active(now),
            clear_to_send: self.clear_at(End::Caller) <= now,
            rate: summary.received.recent_rate(now),
            errors: summary.errors(),
        }
    }

    fn has_room_at(&self, from: End, headroom: usize) -> Ticks {
        let (side, Conditions { latency, jitter, .. }) = (self.side(from), self.plan.conditions);
        let is_backed_up =
            side.wire.len().checked_sub(UNREAD_LIMIT + headroom).is_some_and(|more| {
                // What is still on its way is not unread.
                more as u64 >= Ticks::from(latency + jitter).0 / side.tuning.frame_time().0
            });
        if is_backed_up { Ticks::NEVER } else { side.wire.holds_fewer_at(MODEM_BUFFER + headroom) }
    }

    fn side(&self, end: End) -> &Side {
        &self.sides[end as usize]
    }
}
