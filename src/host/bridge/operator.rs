//! Takes callers at the near end, and puts each through to the far end on a line of its own.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::{Scope, ScopedJoinHandle};

use mio::{Events, Interest, Poll, Token};

use super::call::Call;
use super::modem::{self, Doors};
use super::party::TelnetRole;
use super::socket::{self, Socket};
use super::{GLANCE, Stream};
use crate::Chance;
use crate::host::capture::Capture;
use crate::host::dialler::Sockets;
use crate::host::{notify, signals};
use crate::hw::clock::Ticks;
use crate::line::{Conditions, Connection, Telnet};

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
        std::thread::scope(|scope| {
            let (mut calls, mut tickets) = (Vec::<ScopedJoinHandle<()>>::new(), self.tickets());
            let mut is_failing = false;
            while !signals::stop_requested() {
                calls.retain(|call| !call.is_finished());
                let mut answer = || {
                    if calls.len() >= MOST_CALLS {
                        return Err(ErrorKind::WouldBlock.into());
                    }
                    let (caller, peer) = listener.accept()?;
                    let ticket = tickets(modem::may_dial_out(peer.ip()));
                    self.answer(scope, Socket::new(caller), ticket)
                };
                match answer() {
                    Ok(call) => {
                        calls.push(call);
                        is_failing = false;
                    }
                    Err(error) => {
                        let is_news = error.kind() != ErrorKind::WouldBlock;
                        if is_news && !std::mem::replace(&mut is_failing, true) {
                            notify(format_args!("cannot answer: {error}"));
                        }
                        _ = poll.poll(&mut events, Some(GLANCE));
                    }
                }
            }
        });
        Ok(())
    }

    /// Offers a device, to one caller after another, until the process is told to stop.
    #[cfg(unix)]
    pub fn offer_pty(&self) -> Result<(), String> {
        use std::io::IsTerminal;
        self.check()?;
        let mut tickets = self.tickets();
        while !signals::stop_requested() {
            let pty = super::pty::Pty::new();
            let mut pty = pty.map_err(|error| format!("cannot make a pty: {error}"))?;
            if !io::stdout().is_terminal() {
                _ = writeln!(io::stdout(), "{}", pty.path);
            }
            self.announce(&pty.path);
            while pty.await_caller() {
                let mut is_free = false;
                let ticket = tickets(true);
                self.put_through(&mut pty, ticket, |pty| is_free = pty.release());
                if !is_free {
                    break;
                }
            }
            // If its program now closes the old device, the new one is likely to have its path.
            drop(pty);
            std::thread::sleep(GLANCE);
        }
        Ok(())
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
        self.capture.iter().try_for_each(|path| Capture::create(path, CAPTURE_ROWS).map(drop))
    }

    fn announce(&self, place: impl std::fmt::Display) {
        // In one write, so that whoever waits for it never reads half.
        _ = io::stderr().write_all(format!("listening on {place}\n").as_bytes());
        if self.conditions.noise > 0.0 || !self.conditions.jitter.is_zero() {
            notify(format_args!("the faults follow from --seed {}", self.seed));
        }
    }

    /// Each is given whether its caller may dial out.
    fn tickets(&self) -> impl FnMut(bool) -> Ticket {
        let (mut seeds, mut number) = (Chance::new(self.seed), 0);
        move |may_dial_out| {
            number += 1;
            Ticket { number, seed: seeds.seed(), may_dial_out }
        }
    }

    fn answer<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        mut caller: Socket,
        ticket: Ticket,
    ) -> io::Result<ScopedJoinHandle<'scope, ()>> {
        let call = move || self.put_through(&mut caller, ticket, Socket::close_output);
        std::thread::Builder::new().name("call".into()).spawn_scoped(scope, call)
    }

    /// Makes one call, and says how it went.
    fn put_through<S: Stream>(&self, near: &mut S, ticket: Ticket, hang_up: impl FnOnce(&mut S)) {
        let report = |news: String| notify(format_args!("#{}: {news}", ticket.number));
        match &self.far {
            Far::Service(address) => {
                match socket::connect(address) {
                    Ok(mut far) => self.converse(near, &mut far, ticket, report),
                    Err(error) => report(format!("cannot connect to {address}: {error}")),
                }
                hang_up(near);
            }
            Far::Modem(doors) => {
                self.lend_modem(near, doors, ticket, report);
                hang_up(near);
            }
            #[cfg(unix)]
            Far::Command { program, args } => {
                let name = program.display();
                let process = super::command::start(program, args).map(|(mut far, process)| {
                    self.converse(near, &mut far, ticket, report);
                    process
                });
                let process =
                    process.inspect_err(|why| report(format!("cannot run {name}: {why}")));
                hang_up(near);
                if let Some(status) = process.ok().and_then(super::command::Process::dismiss) {
                    report(format!("{name} failed, with {status}"));
                }
            }
            #[cfg(not(unix))]
            Far::Command { .. } => hang_up(near),
        }
    }

    fn start_capture(&self, ticket: Ticket, report: impl Fn(String)) -> Option<Capture> {
        let path = capture_path(self.capture.as_ref()?, ticket.number);
        Capture::create(&path, CAPTURE_ROWS).map_err(report).ok()
    }

    fn lend_modem(
        &self,
        near: &mut dyn Stream,
        doors: &Doors,
        ticket: Ticket,
        report: impl Fn(String),
    ) {
        let capture = self.start_capture(ticket, &report);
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
        let capture = self.start_capture(ticket, &report);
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
