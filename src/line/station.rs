//! A serial port that the host drives, as a PC's serial driver would: a UART, and a short queue
//! each way under the line's flow control.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use super::circuit::{Circuit, End};
use super::endpoint::LineEnd;
use super::exchange::LocalExchange;
use super::hayes::Hayes;
use super::modem::Modem;
use crate::hw::clock::Ticks;
use crate::hw::flag;
use crate::hw::uart::Uart;
use crate::hw::uart::registers::*;
use crate::kit::telephone::Exchange;
use crate::machine::{Flow, Line, XOFF, XON};

/// How far ahead of the UART a sender may get.
const SEND_BUFFER: usize = 64;
/// The line is asked to stop while this many bytes are unread. Past twice as many, they overrun.
const HOLD_AT: usize = 128;

/// A line that can tell which byte it will deliver next, if one is on its way.
pub(super) trait Peek: Line {
    fn peek(&self) -> Option<u8>;
}

pub(crate) struct Station {
    uart: Uart,
    line: Box<dyn Peek>,
    now: Ticks,
    unsent: VecDeque<u8>,
    unread: VecDeque<u8>,
    is_input_over: bool,
    /// Under XON/XOFF: whether the last such byte from each was XOFF.
    xoff_from_line: bool,
    xoff_from_host: bool,
    xoff_to_line: bool,
}

impl Station {
    /// A port on a Hayes modem, from time zero.
    pub fn with_hayes(exchange: Rc<LocalExchange>) -> Self {
        Self::new(Box::new(Hayes::new(exchange.clone())), exchange.baud())
    }

    /// A port on the modem at one end of a circuit that began at time zero.
    pub fn on(circuit: &Rc<RefCell<Circuit>>, end: End) -> Self {
        let baud = circuit.borrow().baud(end);
        Self::new(Box::new(Modem::new(circuit.clone(), end)), baud)
    }

    /// Opens a port on `line`, and raises DTR.
    fn new(line: Box<dyn Peek>, baud: u32) -> Self {
        let (mut uart, now) = (Uart::default(), Ticks::ZERO);
        // Never slower than the line, so that the line sets the pace.
        uart.set_divisor((TOP_BAUD / baud.clamp(2, TOP_BAUD)) as u16);
        uart.write(now, LCR, line.port_settings().lcr);
        uart.write(now, MCR, MCR_DTR | MCR_RTS);
        let mut station = Self {
            uart,
            line,
            now,
            unsent: VecDeque::new(),
            unread: VecDeque::new(),
            is_input_over: false,
            xoff_from_line: false,
            xoff_from_host: false,
            xoff_to_line: false,
        };
        station.catch_up(now);
        station
    }

    /// How many bytes it is ready to be given. They are asked for in batches, and in good time.
    pub fn room(&self) -> usize {
        if self.unsent.len() > SEND_BUFFER / 2 { 0 } else { SEND_BUFFER - self.unsent.len() }
    }

    /// Nothing more will be given to it, so an XOFF from the host could never be taken back.
    pub fn end_input(&mut self) {
        self.is_input_over = true;
    }

    /// Whether the input is over, and all of it has left the UART.
    pub fn has_sent_all(&mut self) -> bool {
        self.is_input_over && self.unsent.is_empty() && self.shows(LSR, LSR_TEMT)
    }

    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn has_carrier(&mut self) -> bool {
        self.shows(MSR, MSR_DCD)
    }

    /// It keeps exact time only if this is called at each [`Station::next_event`].
    pub fn catch_up(&mut self, now: Ticks) {
        self.now = now;
        loop {
            self.uart.catch_up(now);
            self.line.catch_up(now, &mut self.uart);
            let flow = self.line.port_settings().flow;
            self.read_uart(flow);
            let is_held = flow == Flow::RtsCts && self.unread.len() >= HOLD_AT;
            let outputs = MCR_DTR | flag(!is_held, MCR_RTS);
            if outputs != self.uart.outputs() {
                self.uart.write(now, MCR, outputs);
            } else if let Some(byte) = self.next_to_send(flow) {
                self.uart.write(now, THR, byte);
            } else {
                return;
            }
        }
    }

    pub fn next_event(&self) -> Ticks {
        self.uart.next_event().min(self.line.next_event())
    }

    /// The latest time to catch up by. No frame arrives before it is whole, so the UART may start
    /// each in arrears, and a stream then needs attention once a byte and not twice.
    pub fn next_deadline(&self) -> Ticks {
        (self.uart.next_event() + self.uart.format().frame_time()).min(self.line.next_event())
    }

    fn read_uart(&mut self, flow: Flow) {
        while self.unread.len() < 2 * HOLD_AT && self.shows(LSR, LSR_DR) {
            match (flow, self.uart.read(self.now, RBR)) {
                (Flow::XonXoff, byte @ (XON | XOFF)) => self.xoff_from_line = byte == XOFF,
                (_, byte) => self.unread.push_back(byte),
            }
        }
    }

    fn next_to_send(&mut self, flow: Flow) -> Option<u8> {
        if !self.shows(LSR, LSR_THRE) {
            return None;
        }
        match flow {
            Flow::None => self.unsent.pop_front(),
            Flow::RtsCts => self.shows(MSR, MSR_CTS).then(|| self.unsent.pop_front())?,
            Flow::XonXoff => self.next_under_xon(),
        }
    }

    /// The line is held while either the host or the unread queue needs it to be.
    fn next_under_xon(&mut self) -> Option<u8> {
        while let Some(&byte @ (XON | XOFF)) = self.unsent.front() {
            self.xoff_from_host = byte == XOFF;
            self.unsent.pop_front();
        }
        let holds = (self.xoff_from_host && !self.is_input_over) || self.unread.len() >= HOLD_AT;
        if std::mem::replace(&mut self.xoff_to_line, holds) != holds {
            return Some(if holds { XOFF } else { XON });
        }
        if self.xoff_from_line { None } else { self.unsent.pop_front() }
    }

    fn shows(&mut self, register: u16, bit: u8) -> bool {
        self.uart.read(self.now, register) & bit != 0
    }
}

/// What it is sent waits for the next [`Station::catch_up`].
impl LineEnd for Station {
    fn is_clear_to_send(&self, _: Ticks) -> bool {
        self.unsent.len() < SEND_BUFFER
    }

    fn send(&mut self, _: Ticks, byte: u8) {
        self.unsent.push_back(byte);
    }

    fn receive(&mut self, _: Ticks) -> Option<u8> {
        self.unread.pop_front()
    }

    fn peek(&self) -> Option<u8> {
        self.unread.front().copied().or_else(|| self.line.peek())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::{Conditions, Plan, Summary};
    use super::*;

    fn connect(baud: u32, conditions: Conditions) -> (Rc<RefCell<Circuit>>, [Station; 2]) {
        let plan = Plan { baud, conditions, far: End::Answerer, seed: 1, tap: None };
        let circuit = Rc::new(Circuit::new(plan, Ticks::ZERO).into());
        let stations = [End::Caller, End::Answerer].map(|end| Station::on(&circuit, end));
        (circuit, stations)
    }

    /// Sends `data` to a reader who starts at `reads_from`. Gives what is read, and when it ends.
    fn carry(
        data: &[u8],
        baud: u32,
        conditions: Conditions,
        reads_from: Ticks,
    ) -> (Vec<u8>, f64, Summary) {
        let (circuit, [mut from, mut to]) = connect(baud, conditions);
        let (mut data, mut read) = (data.iter(), Vec::new());
        let (mut now, mut last) = (Ticks::ZERO, Ticks::ZERO);
        while now != Ticks::NEVER {
            data.by_ref().take(from.room()).for_each(|&byte| from.send(now, byte));
            from.catch_up(now);
            to.catch_up(now);
            while let Some(byte) = (now >= reads_from).then(|| to.receive(now)).flatten() {
                read.push(byte);
                last = now;
                to.catch_up(now);
            }
            let wakes = if now < reads_from { reads_from } else { Ticks::NEVER };
            now = from.next_event().min(to.next_event()).min(wakes).max(now);
        }
        (read, Duration::from(last).as_secs_f64(), circuit.borrow().summary(last))
    }

    fn letters(count: usize) -> Vec<u8> {
        (b'a'..=b'w').cycle().take(count).collect()
    }

    #[test]
    fn a_stream_takes_the_time_that_its_rate_and_framing_give() {
        for baud in [110, 300, 1200, 2400, 9600, 14_400, 14_500, 33_600, 115_200] {
            for (framing, bits) in [("8N1", 10.0), ("7E2", 11.0), ("8O2", 12.0)] {
                let line = Conditions { framing: framing.parse().unwrap(), ..Default::default() };
                let (read, seconds, _) = carry(&letters(500), baud, line, Ticks::ZERO);
                assert_eq!(read, letters(500));
                let ideal = 500.0 * bits / f64::from(baud);
                assert!((seconds - ideal).abs() < 2e-6, "{baud} {framing}: {seconds} for {ideal}");
            }
        }
    }

    #[test]
    fn attention_at_each_deadline_delivers_every_byte_on_time_and_is_needed_once_a_byte() {
        let line = Conditions { latency: Duration::from_micros(5300), ..Default::default() };
        let (_, mut ports) = connect(14_400, line);
        letters(60).into_iter().for_each(|byte| ports[0].send(Ticks::ZERO, byte));
        let (mut wakes, mut read, mut woken_at) = (0, 0, Ticks::ZERO);
        while read < 60 {
            let mut now = Ticks::ZERO;
            loop {
                now = ports.iter().map(Station::next_event).fold(woken_at, Ticks::min).max(now);
                ports.iter_mut().for_each(|port| port.catch_up(now));
                if ports[1].receive(now).is_some() {
                    read += 1;
                    assert!(woken_at - now < Ticks(4), "byte {read} is late");
                }
                if now == woken_at {
                    break;
                }
            }
            woken_at = ports.iter().map(Station::next_deadline).fold(Ticks::NEVER, Ticks::min);
            wakes += 1;
        }
        assert!(wakes <= 66, "{wakes}");
    }

    #[test]
    fn a_reader_who_stops_loses_bytes_only_with_no_flow_control() {
        let late = |flow| {
            let line = Conditions { flow, ..Default::default() };
            let (read, _, summary) = carry(&letters(6000), 115_200, line, Ticks::millis(2000));
            (read, summary.sent.overruns)
        };
        assert_eq!(late(Flow::RtsCts), (letters(6000), 0));
        assert_eq!(late(Flow::XonXoff), (letters(6000), 0));
        let (read, overruns) = late(Flow::None);
        assert_eq!((read.len(), overruns), (257, 6000 - 257));
    }

    #[test]
    fn xon_and_xoff_are_data_unless_they_are_the_flow_control() {
        let read = |flow| {
            carry(b"a\x13b\x11c", 2400, Conditions { flow, ..Default::default() }, Ticks::ZERO).0
        };
        assert_eq!(read(Flow::RtsCts), b"a\x13b\x11c");
        assert_eq!(read(Flow::XonXoff), b"abc");
    }
}
