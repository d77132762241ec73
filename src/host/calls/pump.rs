//! Moves bytes between a link and two short queues, speaking the caller's protocol and charset.
//!
//! It is where a caller's cost is bounded: in memory, by reading only what there is room for, and
//! in time, by resting between reads. The wall clock is passed in.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::time::{Duration, Instant};

use super::Link;
use crate::line::{CharDecoder, Charset, Telnet};

/// Nothing more is read while either queue holds this much, and no more than this at one go.
const QUEUE_LIMIT: usize = 1024;
/// The pause after such a read. It lets in twice what the fastest line can carry.
const REST: Duration = Duration::from_millis(40);
/// A caller whose input is still not caught up with after this long is flooding.
const FLOOD_LIMIT: Duration = Duration::from_secs(30);
/// How long a link may refuse all output.
const STALL_LIMIT: Duration = Duration::from_secs(30);
/// How long the carrier outlasts the end of the input, so that the last keys take effect.
const CARRIER_DELAY: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protocol {
    Raw,
    /// Telnet, which we open.
    Telnet,
    /// Telnet that somebody else has opened.
    Negotiated,
}

/// Why a link is of no more use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Closed,
    Flooded,
    Stalled,
}

pub(super) struct Pump {
    link: Box<dyn Link>,
    telnet: Option<Telnet>,
    pub charset: Charset,
    decoder: CharDecoder,
    /// What the caller has typed, in their own charset until it is taken.
    typed: VecDeque<u8>,
    codes: VecDeque<u8>,
    /// What is to be written, exactly as it will be.
    unwritten: Vec<u8>,
    /// When reading is next worth trying.
    read_at: Option<Instant>,
    behind_since: Option<Instant>,
    stalled_since: Option<Instant>,
    closes_at: Option<Instant>,
}

impl Pump {
    pub fn new(link: Box<dyn Link>, protocol: Protocol, charset: Charset, now: Instant) -> Self {
        let mut unwritten = Vec::new();
        let telnet = match protocol {
            Protocol::Raw => None,
            Protocol::Telnet => Some(Telnet::server(&mut unwritten)),
            Protocol::Negotiated => Some(Telnet::negotiated()),
        };
        Self {
            link,
            telnet,
            charset,
            decoder: CharDecoder::default(),
            typed: VecDeque::new(),
            codes: VecDeque::new(),
            unwritten,
            read_at: Some(now),
            behind_since: None,
            stalled_since: None,
            closes_at: None,
        }
    }

    /// The link has news, which may be that its input ends.
    pub fn stir(&mut self, now: Instant, is_ending: bool) {
        self.read_at.get_or_insert(now);
        if is_ending || self.link.is_ending() {
            self.closes_at.get_or_insert(now + CARRIER_DELAY);
        }
    }

    /// Reads what there is room for, and returns how much is new at the end of [`Pump::typed`].
    pub fn read(&mut self, now: Instant) -> usize {
        if self.read_at.is_none_or(|time| time > now) {
            return 0;
        }
        let (mut buffer, before) = ([0; QUEUE_LIMIT], self.typed.len());
        let mut room = QUEUE_LIMIT.saturating_sub(before.max(self.unwritten.len()));
        while room > 0 {
            match self.link.read(&mut buffer[..room]) {
                Ok(count @ 1..) => {
                    room -= count;
                    self.typed.extend(buffer[..count].iter().filter_map(|&byte| {
                        let decode = |telnet: &mut Telnet| telnet.decode(byte, &mut self.unwritten);
                        self.telnet.as_mut().map_or(Some(byte), decode)
                    }));
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                _ => {
                    self.stir(now, true);
                    break;
                }
            }
        }
        self.read_at = (room == 0).then(|| now + REST);
        self.behind_since = (room == 0).then(|| self.behind_since.unwrap_or(now));
        self.typed.len() - before
    }

    pub fn typed(&self) -> &VecDeque<u8> {
        &self.typed
    }

    /// The next thing typed, in the PC's code page.
    pub fn take(&mut self) -> Option<u8> {
        while self.codes.is_empty() {
            self.decoder.decode(self.charset, self.typed.pop_front()?, &mut self.codes);
        }
        self.codes.pop_front()
    }

    pub fn has_room(&self) -> bool {
        self.unwritten.len() < QUEUE_LIMIT
    }

    /// Queues a code from the PC.
    pub fn put(&mut self, code: u8) {
        self.charset.encode(code).for_each(|byte| self.put_bytes(&[byte]));
    }

    /// Queues bytes that are already in the terminal's charset.
    pub fn put_bytes(&mut self, bytes: &[u8]) {
        match &mut self.telnet {
            Some(telnet) => bytes.iter().for_each(|&b| telnet.encode(b, &mut self.unwritten)),
            None => self.unwritten.extend(bytes),
        }
    }

    /// The PC has sent no more for now. See [`Telnet::finish_cr`].
    pub fn finish_cr(&mut self, next: impl FnOnce() -> Option<u8>) {
        if let Some(telnet) = &mut self.telnet {
            telnet.finish_cr(next, &mut self.unwritten);
        }
    }

    /// Writes what the link will take.
    pub fn write(&mut self, now: Instant) {
        while !self.unwritten.is_empty() {
            match self.link.write(&self.unwritten) {
                Ok(count @ 1..) => {
                    self.unwritten.drain(..count);
                    self.stalled_since = None;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.stalled_since.get_or_insert(now);
                    return;
                }
                _ => {
                    self.unwritten.clear();
                    self.closes_at = Some(now);
                }
            }
        }
    }

    /// Whether all output has gone, or never can.
    pub fn is_flushed(&mut self) -> bool {
        self.unwritten.is_empty()
            && !self.link.flush().is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }

    pub fn loss(&self, now: Instant) -> Option<Loss> {
        self.deadlines().find(|&(time, _)| time <= now).map(|(_, loss)| loss)
    }

    /// When it next has something to do, if the link has no news.
    pub fn next_turn(&self) -> Option<Instant> {
        self.deadlines().map(|(time, _)| time).chain(self.read_at).min()
    }

    pub fn finish(mut self) {
        self.link.finish();
    }

    fn deadlines(&self) -> impl Iterator<Item = (Instant, Loss)> {
        let closed = self.closes_at.map(|time| (time, Loss::Closed));
        let stalled = self.stalled_since.map(|time| (time + STALL_LIMIT, Loss::Stalled));
        let flooded = self.behind_since.map(|time| (time + FLOOD_LIMIT, Loss::Flooded));
        [closed, stalled, flooded].into_iter().flatten()
    }
}
