//! Calls from one virtual PC to another.
//!
//! The answering PC is one more lazy device on the caller's serial port: it is run up to the
//! caller's time whenever that port is, even in the middle of the caller's step. So bytes reach the
//! caller at exactly their time. One that reaches the answering PC during a step of its own is
//! taken at the end of that step, as it would be from a socket.

use std::cell::RefCell;
use std::rc::Rc;

use super::circuit::{Circuit, End, Plan, Tap};
use super::conditions::Conditions;
use super::modem::Modem;
use super::tally::{Lights, Summary};
use crate::bios::post::{self, Post};
use crate::hw::clock::Ticks;
use crate::hw::uart::Uart;
use crate::kit::door::Caller;
use crate::machine::{Bus, Exchange, Hardware, Launch, Line, Machine, PortSettings, Site, Trace};
use crate::{Chance, Files};

/// What the user has chosen for calls.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CallTerms {
    pub baud: u32,
    pub conditions: Conditions,
    pub user: Option<String>,
    pub rows: usize,
    pub minutes: u32,
}

/// Both ends of a call. Its parts are shared with the exchange, for the host to reach.
#[derive(Clone)]
struct Call {
    circuit: Rc<RefCell<Circuit>>,
    answerer: Rc<RefCell<Machine>>,
}

/// Answers each call with a new PC.
pub(crate) struct LocalExchange {
    hardware: Hardware,
    site: Site,
    terms: RefCell<CallTerms>,
    seeds: RefCell<Chance>,
    watched: bool,
    tap: Option<Tap>,
    trace: Option<Trace>,
    latest: RefCell<Option<Call>>,
    earlier: RefCell<Vec<Summary>>,
}

impl LocalExchange {
    pub fn new(hardware: Hardware, site: Site, terms: CallTerms, seed: u64) -> Self {
        let (terms, seeds) = (terms.into(), Chance::new(seed).into());
        let (latest, earlier) = Default::default();
        Self {
            hardware,
            site,
            terms,
            seeds,
            watched: false,
            tap: None,
            trace: None,
            latest,
            earlier,
        }
    }

    /// Has the answering PCs keep their frames, and the circuits note their bytes.
    pub fn observed(self, watched: bool, tap: Option<Tap>) -> Self {
        Self { watched, tap, ..self }
    }

    pub fn traced(self, trace: Option<Trace>) -> Self {
        Self { trace, ..self }
    }

    /// The PC that answered the latest call, which may have ended.
    pub fn answerer(&self) -> Option<Rc<RefCell<Machine>>> {
        self.latest.borrow().as_ref().map(|call| call.answerer.clone())
    }

    /// Whether the caller has a carrier.
    pub fn is_connected(&self, now: Ticks) -> bool {
        self.lights(now).carrier
    }

    /// Whether the caller had a carrier, and has it no longer.
    pub fn has_hung_up(&self, now: Ticks) -> bool {
        self.latest.borrow().is_some() && !self.is_connected(now)
    }

    pub fn lights(&self, now: Ticks) -> Lights {
        let latest = self.latest.borrow();
        latest.as_ref().map(|call| call.circuit.borrow().lights(now)).unwrap_or_default()
    }

    /// Every call so far, the latest last.
    pub fn summaries(&self, now: Ticks) -> Vec<Summary> {
        let latest = self.latest.borrow().as_ref().map(|call| call.circuit.borrow().summary(now));
        self.earlier.borrow().iter().copied().chain(latest).collect()
    }

    /// Makes the line go dead.
    pub fn drop_carrier(&self, now: Ticks) {
        if let Some(call) = &*self.latest.borrow() {
            call.circuit.borrow_mut().cut(now);
            call.answerer.borrow_mut().notice_lines();
        }
    }

    /// Lets the answering PC save and end.
    pub fn switch_off(&self) {
        if let Some(answerer) = self.answerer() {
            answerer.borrow_mut().switch_off();
        }
    }
}

impl Exchange for LocalExchange {
    fn baud(&self) -> u32 {
        self.terms.borrow().baud
    }

    fn set_baud(&self, baud: u32) {
        self.terms.borrow_mut().baud = baud;
        if let Some(call) = &*self.latest.borrow() {
            call.circuit.borrow_mut().set_baud(baud);
            call.answerer.borrow_mut().notice_lines();
        }
    }

    fn user(&self) -> Option<String> {
        self.terms.borrow().user.clone()
    }

    fn connect(&self, now: Ticks, mut launch: Launch, user: Option<String>) -> Box<dyn Line> {
        self.switch_off();
        let terms = self.terms.borrow();
        self.earlier.replace(self.summaries(now));
        let seed = self.seeds.borrow_mut().seed();
        let CallTerms { baud, conditions, .. } = *terms;
        let plan =
            Plan { baud, conditions, far: End::Answerer, seed: !seed, tap: self.tap.clone() };
        let mut caller = Caller::new(&user.unwrap_or_default(), plan.baud_at(End::Answerer));
        (caller.rows, caller.minutes) = (terms.rows, terms.minutes);
        let program = self.site.programs.iter().find(|program| program.id == launch.program);
        let files = Files::new(self.site.drives.clone());
        let config = program.and_then(|program| (program.configure)(&files, &launch.args).ok());
        let config = config.unwrap_or_default();
        let caller = caller.configured(&config);
        launch.drop_file = Some(caller.to_door_sys());
        let hardware = Hardware { serial_ports: config.serial_ports, ..self.hardware.clone() };

        let circuit = Rc::new(RefCell::new(Circuit::new(plan, now)));
        let boot = async move |pc| post::boot(pc, Post::Quick, launch).await;
        let mut machine = Machine::new(&hardware, self.site.clone(), seed, now, boot);
        let modem = Modem::new(circuit.clone(), End::Answerer).locked(caller.locked_baud.is_some());
        machine.operate(|bus| bus.plug(caller.card(), Box::new(modem)));
        machine.inspect(|bus| bus.probe = self.trace.as_ref().map(|trace| trace.probe("sysop")));
        if self.watched {
            machine.inspect(Bus::watch);
        }

        let call = Call { circuit: circuit.clone(), answerer: Rc::new(RefCell::new(machine)) };
        self.latest.replace(Some(call.clone()));
        Box::new(CallersLine { modem: Modem::new(circuit, End::Caller), call })
    }
}

struct CallersLine {
    modem: Modem,
    call: Call,
}

impl Line for CallersLine {
    fn catch_up(&mut self, now: Ticks, uart: &mut Uart) {
        let mut answerer = self.call.answerer.borrow_mut();
        self.modem.transmit(now, uart);
        answerer.notice_lines();
        answerer.run_until(now);
        // A door that fails before it has raised DTR cannot hang up by dropping it.
        if answerer.ending().is_some() {
            self.call.circuit.borrow_mut().close(End::Answerer, answerer.now());
        }
        self.modem.deliver(uart);
        answerer.notice_lines();
    }

    fn next_event(&self) -> Ticks {
        self.modem.next_event().min(self.call.answerer.borrow().next_event())
    }

    fn port_settings(&self) -> PortSettings {
        self.modem.port_settings()
    }
}
