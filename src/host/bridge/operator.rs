//! Takes callers at the near end, and puts each through to the far end on a line of its own.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::ScopedJoinHandle;

use mio::{Events, Interest, Poll, Token};

use super::call::Call;
use super::modem::{self, Doors};
use super::party::TelnetRole;
use super::socket::{self, Socket};
use super::{GLANCE, Stream};
use crate::Chance;
use crate::host::dialler::Sockets;
use crate::host::{notify, signals};
use crate::hw::clock::Ticks;
use crate::line::{Conditions, Connection, Telnet};
use crate::session::capture::{Capture, Source};

/// Further callers wait their turn.
const MOST_CALLS: usize = 64;
const CAPTURE_ROWS: usize = 25;

pub(crate) enum Far {
    /// HOST:PORT.
    Service(String),
    Command {
        program: OsString,
        args: Vec<OsString>,
    },
    Modem(Box<Doors>),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TelnetEnds {
    pub near: bool,
    pub far: bool,
}

pub(crate) struct Operator {
    pub far: Far,
    pub baud: u32,
    pub conditions: Conditions,
    pub seed: u64,
    pub telnet: TelnetEnds,
    pub capture: Option<PathBuf>,
}

/// What sets one call apart from the others.
#[derive(Clone, Copy)]
struct Ticket {
    /// From 1.
    number: u64,
    seed: u64,
    may_dial_out: bool,
}

impl Operator {
    /// Answers TCP until the process is told to stop.
    pub fn listen(&self, address: &str) -> Result<(), String> {
        self.check()?;
        let cannot_listen = |error: io::Error| format!("cannot listen on {address}: {error}");
        let mut listener = socket::listen(address).map_err(cannot_listen)?;
        let (mut poll, mut events) =
            (Poll::new().map_err(cannot_listen)?, Events::with_capacity(1));
        let registry = poll.registry();
        registry.register(&mut listener, Token(0), Interest::READABLE).map_err(cannot_listen)?;
        self.announce(listener.local_addr().map_err(cannot_listen)?);
        let mut is_failing = false;
        self.take_calls(|has_room| {
            match if has_room { listener.accept() } else { Err(ErrorKind::WouldBlock.into()) } {
                Ok((caller, peer)) => {
                    is_failing = false;
                    return Ok(Some((Socket::new(caller), modem::may_dial_out(peer.ip()))));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) if std::mem::replace(&mut is_failing, true) => {}
                Err(error) => notify(format_args!("cannot answer: {error}")),
            }
            _ = poll.poll(&mut events, Some(GLANCE));
            Ok(None)
        })
    }

    /// Offers a device, to one caller after another, until the process is told to stop.
    #[cfg(unix)]
    pub fn offer_pty(&self) -> Result<(), String> {
        use std::io::IsTerminal;
        self.check()?;
        let offer = || {
            let pty = super::pty::Pty::new();
            let pty = pty.map_err(|error| format!("cannot make a pty: {error}"))?;
            if !io::stdout().is_terminal() {
                _ = writeln!(io::stdout(), "{}", pty.path);
            }
            self.announce(&pty.path);
            Ok::<_, String>(pty)
        };
        let mut offered = None;
        self.take_calls(|has_room| {
            let pty = offered.take().map_or_else(offer, Ok)?;
            let opening = has_room.then(|| pty.accept()).flatten();
            if opening.is_some() || pty.attend() {
                offered = Some(pty);
            } else {
                // If its program now closes the old device, the new one is likely to have its path.
                drop(pty);
                std::thread::sleep(GLANCE);
            }
            Ok(opening.map(|opening| (opening, true)))
        })
    }

    #[cfg(not(unix))]
    pub fn offer_pty(&self) -> Result<(), String> {
        Err("this system has no ptys; use --listen".into())
    }

    /// Finds now what would make every call fail.
    fn check(&self) -> Result<(), String> {
        if let Far::Command { program, .. } = &self.far {
            #[cfg(unix)]
            let cause = (!super::command::exists(program)).then_some("there is no such program");
            #[cfg(not(unix))]
            let cause = Some("a command can be the far end only on Unix; use --connect");
            cause.map_or(Ok(()), |why| Err(format!("cannot run {}: {why}", program.display())))?;
        }
        self.capture(1).map(drop)
    }

    fn announce(&self, place: impl std::fmt::Display) {
        // In one write, so that whoever waits for it never reads half.
        _ = io::stderr().write_all(format!("listening on {place}\n").as_bytes());
        if self.conditions.noise > 0.0 || !self.conditions.jitter.is_zero() {
            notify(format_args!("the faults follow from --seed {}", self.seed));
        }
    }

    /// Gives each caller a thread, until the process is told to stop. `next` is told whether there
    /// is room for another, and either waits a moment or gives one, with whether it may dial out.
    fn take_calls<S: Stream + Send>(
        &self,
        mut next: impl FnMut(bool) -> Result<Option<(S, bool)>, String>,
    ) -> Result<(), String> {
        std::thread::scope(|scope| {
            let mut calls = Vec::<ScopedJoinHandle<()>>::new();
            let (mut seeds, mut number) = (Chance::new(self.seed), 0);
            while !signals::stop_requested() {
                calls.retain(|call| !call.is_finished());
                let Some((near, may_dial_out)) = next(calls.len() < MOST_CALLS)? else { continue };
                number += 1;
                let ticket = Ticket { number, seed: seeds.seed(), may_dial_out };
                let thread = std::thread::Builder::new().name("call".into());
                match thread.spawn_scoped(scope, move || self.put_through(near, ticket)) {
                    Ok(call) => calls.push(call),
                    Err(error) => notify(format_args!("cannot answer: {error}")),
                }
            }
            Ok(())
        })
    }

    /// Makes one call, and says how it went.
    fn put_through(&self, mut near: impl Stream, ticket: Ticket) {
        let report = |news: String| notify(format_args!("#{}: {news}", ticket.number));
        match &self.far {
            Far::Service(address) => match socket::connect(address) {
                Ok(mut far) => self.converse(&mut near, &mut far, ticket, report),
                Err(error) => report(format!("cannot connect to {address}: {error}")),
            },
            Far::Modem(doors) => self.lend_modem(&mut near, doors, ticket, report),
            #[cfg(unix)]
            Far::Command { program, args } => {
                let name = program.display();
                let (mut far, process) = match super::command::start(program, args) {
                    Ok(started) => started,
                    Err(error) => return report(format!("cannot run {name}: {error}")),
                };
                self.converse(&mut near, &mut far, ticket, report);
                drop((far, near));
                if let Some(status) = process.dismiss() {
                    report(format!("{name} failed, with {status}"));
                }
            }
            #[cfg(not(unix))]
            Far::Command { .. } => {}
        }
    }

    fn capture(&self, number: u64) -> Result<Option<Capture>, String> {
        let path = self.capture.as_ref().map(|path| capture_path(path, number));
        let file = path.map(|path| crate::host::output(&path, io::BufWriter::new));
        file.map(|file| Capture::new(file?, CAPTURE_ROWS, Source::Unknown)).transpose()
    }

    fn lend_modem(
        &self,
        near: &mut dyn Stream,
        doors: &Doors,
        ticket: Ticket,
        report: impl Fn(String),
    ) {
        let capture = self.capture(ticket.number).map_err(&report).unwrap_or_default();
        let sockets = Sockets { assumes_telnet: self.telnet.far, ..Sockets::default() };
        let sockets = ticket.may_dial_out.then_some(sockets);
        let exchange = doors.exchange(ticket.seed, capture.as_ref().map(Capture::tap), sockets);
        let server = self.telnet.near.then_some::<TelnetRole>(Telnet::server);
        let ending = modem::attend(near, server, exchange, &report);
        let flushed = capture.as_ref().map_or(Ok(()), Capture::flush);
        let ending = ending.map_err(|error| format!("the modem failed: {error}"));
        [flushed, ending].into_iter().filter_map(Result::err).for_each(report);
    }

    fn converse(
        &self,
        near: &mut dyn Stream,
        far: &mut dyn Stream,
        ticket: Ticket,
        report: impl Fn(String),
    ) {
        let capture = self.capture(ticket.number).map_err(&report).unwrap_or_default();
        let tap = capture.as_ref().map(Capture::tap);
        let connection = Connection::new(self.baud, self.conditions, ticket.seed, tap, Ticks::ZERO);
        let server = self.telnet.near.then_some::<TelnetRole>(Telnet::server);
        let client = self.telnet.far.then_some::<TelnetRole>(Telnet::client);
        let call = Call::new(connection, [(near, server), (far, client)]);
        let ending = call.and_then(|mut call| Ok((call.run()?, call)));
        if let Some(Err(failure)) = capture.as_ref().map(Capture::flush) {
            report(failure);
        }
        match ending {
            Ok((summary, call)) => {
                report(summary.to_string());
                call.linger();
            }
            Err(error) => report(format!("the call failed: {error}")),
        }
    }
}

/// The first call has the path that was given, and the others their number in it.
fn capture_path(path: &Path, number: u64) -> PathBuf {
    if number == 1 {
        return path.into();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
    path.with_file_name(name)
}
