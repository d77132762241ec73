//! The modem's settings, and the result codes as they shape them.

use super::command::Switch;
use crate::hw::clock::Ticks;
use crate::machine::Flow;

pub(super) const RINGS_TO_ANSWER: usize = 0;
pub(super) const RINGS_SEEN: usize = 1;
pub(super) const ESCAPE: usize = 2;
pub(super) const CR: usize = 3;
pub(super) const LF: usize = 4;
pub(super) const BACKSPACE: usize = 5;

/// An S-register that holds a time, with its unit in milliseconds.
#[derive(Clone, Copy)]
pub(super) struct Timer(usize, u64);

pub(super) const DIAL_WAIT: Timer = Timer(6, 1000);
pub(super) const CARRIER_WAIT: Timer = Timer(7, 1000);
pub(super) const COMMA: Timer = Timer(8, 1000);
pub(super) const CARRIER_DETECT: Timer = Timer(9, 100);
pub(super) const CARRIER_LOSS: Timer = Timer(10, 100);
pub(super) const TONE: Timer = Timer(11, 1);
pub(super) const GUARD: Timer = Timer(12, 20);
pub(super) const IDLE_LIMIT: Timer = Timer(30, 10_000);

/// S0 to S12. The rest are 0.
const FACTORY_REGISTERS: [u8; 13] = [0, 0, b'+', b'\r', b'\n', 8, 2, 50, 2, 6, 14, 95, 50];

/// Speeds that have a number of their own for CONNECT.
const CONNECT_CODES: [(u32, u8); 9] = [
    (1200, 5),
    (2400, 10),
    (4800, 11),
    (9600, 12),
    (14_400, 13),
    (19_200, 14),
    (38_400, 28),
    (57_600, 18),
    (115_200, 87),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Code {
    Ok,
    Connect(u32),
    Ring,
    NoCarrier,
    Error,
    NoDialTone,
    Busy,
    NoAnswer,
}

/// What the modem does when DTR falls: `&D0` to `&D3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DtrAction {
    Ignore,
    Escape,
    HangUp,
    Reset,
}

#[derive(Clone, Debug)]
pub(super) struct Profile {
    pub echo: bool,
    quiet: bool,
    verbose: bool,
    /// `X0` to `X4`.
    detail: u8,
    pub speaker: bool,
    pub dcd_follows_carrier: bool,
    pub dtr: DtrAction,
    pub flow: Flow,
    pub registers: [u8; 256],
}

impl Profile {
    pub fn factory(flow: Flow) -> Self {
        Self {
            echo: true,
            quiet: false,
            verbose: true,
            detail: 4,
            speaker: true,
            dcd_follows_carrier: true,
            dtr: DtrAction::HangUp,
            flow,
            registers: std::array::from_fn(|n| FACTORY_REGISTERS.get(n).copied().unwrap_or(0)),
        }
    }

    pub fn set(&mut self, switch: Switch, value: u8) {
        match (switch, value) {
            (Switch::Echo, _) => self.echo = value != 0,
            (Switch::Quiet, _) => self.quiet = value != 0,
            (Switch::Verbose, _) => self.verbose = value != 0,
            (Switch::Detail, _) => self.detail = value,
            (Switch::Speaker, _) => self.speaker = value != 0,
            (Switch::Dcd, _) => self.dcd_follows_carrier = value != 0,
            (Switch::Dtr, 0) => self.dtr = DtrAction::Ignore,
            (Switch::Dtr, 1) => self.dtr = DtrAction::Escape,
            (Switch::Dtr, 2) => self.dtr = DtrAction::HangUp,
            (Switch::Dtr, _) => self.dtr = DtrAction::Reset,
            (Switch::Flow, 3) => self.flow = Flow::RtsCts,
            (Switch::Flow, 4) => self.flow = Flow::XonXoff,
            (Switch::Flow, _) => self.flow = Flow::None,
        }
    }

    pub fn time(&self, Timer(register, unit): Timer) -> Ticks {
        Ticks::millis(u64::from(self.registers[register]) * unit)
    }

    /// A modem that does not listen for the dial tone waits instead.
    pub fn time_to_dial(&self, digits: usize, commas: usize) -> Ticks {
        let blind_wait = if self.hears_dial_tone() { Ticks::ZERO } else { self.time(DIAL_WAIT) };
        let tones = Ticks(self.time(TONE).0 * 2 * digits as u64);
        blind_wait + tones + Ticks(self.time(COMMA).0 * commas as u64)
    }

    pub fn result(&self, code: Code) -> Vec<u8> {
        let (number, words) = match code {
            Code::Ok => (0, "OK".into()),
            Code::Connect(baud) if self.detail > 0 && baud > 300 => {
                let code = CONNECT_CODES.iter().find(|code| code.0 == baud);
                (code.map_or(1, |code| code.1), format!("CONNECT {baud}"))
            }
            Code::Connect(_) => (1, "CONNECT".into()),
            Code::Ring => (2, "RING".into()),
            Code::Error => (4, "ERROR".into()),
            Code::NoDialTone if self.hears_dial_tone() => (6, "NO DIALTONE".into()),
            Code::Busy if self.detail >= 3 => (7, "BUSY".into()),
            Code::NoAnswer if self.detail > 0 => (8, "NO ANSWER".into()),
            _ => (3, "NO CARRIER".into()),
        };
        match (self.quiet, self.verbose) {
            (true, _) => Vec::new(),
            (false, true) => self.information(&[words]),
            (false, false) => number.to_string().bytes().chain([self.registers[CR]]).collect(),
        }
    }

    pub fn information(&self, lines: &[String]) -> Vec<u8> {
        let end = [self.registers[CR], self.registers[LF]];
        let lead = end.into_iter().filter(|_| self.verbose);
        lead.chain(lines.iter().flat_map(|line| line.bytes().chain(end))).collect()
    }

    fn hears_dial_tone(&self) -> bool {
        matches!(self.detail, 2 | 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn x_chooses_the_results_that_are_told_apart() {
        let codes = [Code::Connect(1200), Code::NoDialTone, Code::Busy, Code::NoAnswer];
        let mut profile = Profile::factory(Flow::None);
        profile.set(Switch::Verbose, 0);
        let told = [0, 1, 2, 3, 4].map(|detail| {
            profile.set(Switch::Detail, detail);
            String::from_utf8(codes.map(|code| profile.result(code)).concat()).unwrap()
        });
        let expected = ["1 3 3 3 ", "5 3 3 8 ", "5 6 3 8 ", "5 3 7 8 ", "5 6 7 8 "];
        assert_eq!(told.map(|told| told.replace('\r', " ")), expected);
    }
}
