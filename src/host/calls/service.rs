//! What is offered to callers, and what is known of a call before and after.

use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::{Local, NaiveDateTime, TimeDelta};

use super::pump::Loss;
use super::{Link, Protocol};
use crate::bios::post::{self, Post};
use crate::disk::Drives;
use crate::hw::clock::Ticks;
use crate::kit::door::Caller;
use crate::line::{Charset, Conditions, Remote, Summary};
use crate::machine::{Event, Hardware, Launch, Machine, Nodes, Pulse, Site, Trace, Workers};
use crate::{Program, Result};

/// The same for every call.
pub(crate) struct Service {
    pub programs: Arc<[Program]>,
    pub drives: Arc<Drives>,
    pub hardware: Hardware,
    pub nodes: Arc<Nodes>,
    pub launch: Launch,
    pub conditions: Conditions,
    pub trace: Option<Trace>,
    /// A date, and the moment at which it was that. Without it, the host's calendar is used.
    pub calendar: Option<(NaiveDateTime, Instant)>,
}

/// How a call is to be taken.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub caller: Caller,
    pub protocol: Protocol,
    /// Whether the terminal is asked what it can do. If so, that decides `caller.ansi`...
    pub probes: bool,
    /// ...and these, where they are not given.
    pub charset: Option<Charset>,
    pub rows: Option<usize>,
}

/// A caller who is waiting to be answered.
pub(crate) struct Arrival {
    pub link: Box<dyn Link>,
    pub terms: Terms,
    pub seed: u64,
    /// Called with each thing that its program has for the log.
    pub log: Box<dyn Fn(Event) + Send>,
    /// Called when the call is over, just before its link is closed.
    pub report: Box<dyn FnOnce(Record) + Send>,
}

/// How a call went.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// As they turned out to be.
    pub caller: Caller,
    pub charset: Charset,
    pub length: Duration,
    pub line: Summary,
    pub ending: Result<()>,
    /// Why the carrier was dropped, if it was.
    pub loss: Option<Loss>,
}

/// What one event loop gives the machines that it runs.
#[derive(Clone)]
pub(super) struct Facilities {
    pub service: Arc<Service>,
    pub pulse: Arc<Pulse>,
    pub workers: Workers,
}

impl Facilities {
    /// A PC that is about to run the service's program for `caller`, and the line to it.
    pub fn switch_on(&self, caller: &Caller, seed: u64) -> (Machine, Remote) {
        let service = &self.service;
        let set_date = service.calendar.and_then(|(date, moment)| {
            date.checked_add_signed(TimeDelta::from_std(moment.elapsed()).ok()?)
        });
        let site = Site {
            programs: service.programs.clone(),
            drives: service.drives.clone(),
            epoch: set_date.unwrap_or_else(|| Local::now().naive_local()),
            workers: Some(self.workers.clone()),
            exchange: None,
            pulse: self.pulse.clone(),
            nodes: service.nodes.clone(),
        };
        let launch = Launch { drop_file: Some(caller.to_door_sys()), ..service.launch.clone() };
        let boot = async move |pc| post::boot(pc, Post::Quick, launch).await;
        let mut machine = Machine::new(&service.hardware, site, seed, Ticks::ZERO, boot);
        let probe = service.trace.as_ref().map(|trace| trace.probe(format!("node{}", caller.node)));
        machine.inspect(|bus| bus.probe = probe);
        let (remote, modem) = Remote::call(caller.baud, service.conditions, !seed);
        machine.operate(|bus| bus.plug(caller.card(), modem));
        (machine, remote)
    }
}
