//! A Hayes modem as the far end: one party, and whoever it dials.

use std::io;
use std::net::IpAddr;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use chrono::TimeDelta;
use mio::{Events, Poll, Token};

use super::call::{REST, sharpen_timers};
use super::party::{Party, TelnetRole};
use super::{GLANCE, Stream};
use crate::Program;
use crate::bios::font;
use crate::host::calls::timer;
use crate::host::dialler::Sockets;
use crate::host::settings::Settings;
use crate::host::signals;
use crate::hw::clock::Ticks;
use crate::line::{CallTerms, Dialler, LocalExchange, Station, Tap};
use crate::machine::{Drives, Exchange, Hardware, Nodes, Premises, SerialPort, Site};

/// A peer that has stopped sending may still be reading, so it is kept until this much silence.
const LINGER: Ticks = Ticks::millis(3000);

/// What every modem's phone book leads to.
pub(crate) struct Doors {
    programs: Arc<[Program]>,
    drives: Arc<Drives>,
    nodes: Arc<Nodes>,
    settings: Settings,
    /// When it was the settings' date.
    opened: Instant,
}

impl Doors {
    /// Anyone may be at the near end, so a name is worth no more than it is under `serve`.
    pub fn new(programs: Arc<[Program]>, drives: Arc<Drives>, settings: Settings) -> Self {
        let nodes = Nodes::new(Premises::Server);
        Self { programs, drives, nodes, settings, opened: Instant::now() }
    }

    /// One modem's exchange, whose time zero is now.
    pub(super) fn exchange(
        &self,
        seed: u64,
        tap: Option<Tap>,
        sockets: Option<Sockets>,
    ) -> LocalExchange {
        let Settings { ref user, date, display, .. } = self.settings;
        let hardware = Hardware {
            adapters: display.adapters(),
            char_rom: font::BUILT_IN.clone(),
            serial_ports: SerialPort::STANDARD,
        };
        let age = TimeDelta::from_std(self.opened.elapsed()).ok();
        let site = Site {
            programs: self.programs.clone(),
            drives: self.drives.clone(),
            epoch: age.and_then(|age| date.checked_add_signed(age)).unwrap_or(date),
            workers: None,
            exchange: None,
            pulse: Arc::default(),
            nodes: self.nodes.clone(),
        };
        let terms = CallTerms { asks_name: user.is_none(), ..self.settings.call_terms() };
        let dialler = sockets.map(|sockets| Rc::new(sockets) as Rc<dyn Dialler>);
        LocalExchange::new(hardware, site, terms, seed).observed(false, tap).with_dialler(dialler)
    }
}

/// Only the local user may dial out, or the modem would be a relay for anyone who could reach it.
pub(super) fn may_dial_out(peer: IpAddr) -> bool {
    peer.to_canonical().is_loopback()
}

/// Until the near end goes, or the process is told to stop. Each call is reported as it ends.
pub(super) fn attend(
    near: &mut dyn Stream,
    role: Option<TelnetRole>,
    exchange: LocalExchange,
    report: &dyn Fn(String),
) -> io::Result<()> {
    let poll = Poll::new()?;
    near.register(poll.registry(), Token(0))?;
    let exchange = Rc::new(exchange);
    let station = Station::new(exchange.clone().modem(), exchange.baud(), Ticks::ZERO);
    let party = Party::new(near, station, role);
    let mut sitting = Sitting { party, exchange, now: Ticks::ZERO, reported: 0, report };
    let ending = sitting.keep_time(poll);
    sitting.exchange.drop_carrier(sitting.now);
    sitting.exchange.switch_off();
    sitting.report_calls();
    ending
}

struct Sitting<'a> {
    party: Party<'a>,
    exchange: Rc<LocalExchange>,
    now: Ticks,
    /// How many calls have been reported.
    reported: usize,
    report: &'a dyn Fn(String),
}

impl Sitting<'_> {
    fn keep_time(&mut self, mut poll: Poll) -> io::Result<()> {
        sharpen_timers();
        let (origin, mut events) = (Instant::now(), Events::with_capacity(4));
        let (mut active_at, mut next_report) = (Ticks::ZERO, Ticks::ZERO);
        while self.party.is_listening() && !signals::stop_requested() {
            let wall = origin.elapsed().into();
            while self.now < wall {
                self.now = self.party.station.next_event().clamp(self.now, wall);
                self.party.catch_up(self.now);
            }
            events.iter().for_each(|event| self.party.notice(event));
            self.party.catch_up(self.now);
            if self.party.has_unwritten() || !self.party.station.has_sent_all() {
                active_at = self.now;
            } else if self.now > active_at + LINGER {
                break;
            }
            self.party.write();
            if self.now >= next_report {
                next_report = self.now + GLANCE.into();
                self.report_calls();
            }
            let rest = if self.party.is_hungry() { self.now + REST } else { next_report };
            let due = Duration::from(self.party.station.next_event().min(rest));
            timer::wait(&mut poll, &mut events, Some(origin + due))?;
        }
        Ok(())
    }

    fn report_calls(&mut self) {
        let calls = self.exchange.summaries(self.now);
        let ended = calls.len() - usize::from(self.exchange.is_connected(self.now));
        let Some(news @ [_, ..]) = calls.get(self.reported..ended) else { return };
        self.reported = ended;
        news.iter().for_each(|call| (self.report)(call.to_string()));
        let ending = self.exchange.answerer().and_then(|door| door.borrow().ending().cloned());
        if let Some(failure) = ending.and_then(Result::err).filter(|error| error.is_failure()) {
            (self.report)(failure.to_string());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_peer_on_loopback_may_dial_out() {
        let may = |peer: &str| may_dial_out(peer.parse().unwrap());
        assert!(["127.0.0.1", "::1", "::ffff:127.0.0.1"].into_iter().all(may));
        assert!(!["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "0.0.0.0"].into_iter().any(may));
    }
}
