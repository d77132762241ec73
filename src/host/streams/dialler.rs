//! The sockets that a modem dials.

use std::cell::{Cell, OnceCell};
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use super::{Buffers, Socket};
use crate::hw::clock::Ticks;
use crate::line::{Dialler, Endpoint, Progress, Protocol, Stream};

/// For each of a host's addresses.
const PATIENCE: Duration = Duration::from_secs(60);
/// Virtual time may run this far ahead, so that not every event costs a sleep.
const LEAD: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(crate) struct TcpDialler {
    /// Nothing else keeps virtual time to the wall clock, so an open socket must.
    pub keeps_time: bool,
    /// Whether every host is taken to speak telnet. If not, only one that opens with IAC is.
    pub assumes_telnet: bool,
    /// A connection that was made in advance, for the first call.
    pub ready: Cell<Option<Socket>>,
    /// Why the first connection that failed did so.
    pub failure: Rc<OnceCell<String>>,
}

impl TcpDialler {
    /// For a terminal that is run as fast as it will go.
    pub fn telnet() -> Self {
        Self { keeps_time: true, assumes_telnet: true, ..Self::default() }
    }

    /// Waits for a connection to HOST:PORT.
    pub fn connect(address: &str) -> io::Result<Socket> {
        Socket::connect(address, Buffers::Usual, PATIENCE)
    }
}

impl Dialler for TcpDialler {
    fn open(&self, address: &str) -> Endpoint {
        let state = self.ready.take().map(State::Open).unwrap_or_else(|| {
            let ((sender, result), address) = (mpsc::channel(), address.to_owned());
            // If there is no thread to be had, the sender is dropped, and that fails the call.
            let thread = std::thread::Builder::new().name("dialler".into());
            _ = thread.spawn(move || sender.send(Self::connect(&address)));
            State::Trying(result)
        });
        let (keeps_time, failure) = (self.keeps_time, self.failure.clone());
        let protocol =
            if self.assumes_telnet { Protocol::TelnetTerminal } else { Protocol::Detect };
        Endpoint::new(Box::new(DialledSocket { state, keeps_time, failure, start: None }), protocol)
    }
}

enum State {
    Trying(Receiver<io::Result<Socket>>),
    Open(Socket),
    Failed(ErrorKind),
}

struct DialledSocket {
    state: State,
    keeps_time: bool,
    failure: Rc<OnceCell<String>>,
    /// One moment, by both clocks.
    start: Option<(Instant, Ticks)>,
}

impl DialledSocket {
    fn socket(&mut self) -> io::Result<&mut Socket> {
        match &mut self.state {
            State::Open(socket) => Ok(socket),
            _ => Err(ErrorKind::NotConnected.into()),
        }
    }
}

impl Stream for DialledSocket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.socket()?.read(buffer)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.socket()?.write(bytes)
    }

    fn progress(&mut self, now: Ticks) -> Progress {
        let (instant, tick) = *self.start.get_or_insert_with(|| (Instant::now(), now));
        let ahead = Duration::from(now - tick).saturating_sub(instant.elapsed());
        if self.keeps_time && ahead > LEAD {
            std::thread::sleep(ahead);
        }
        if let State::Trying(result) = &self.state {
            self.state = match result.try_recv() {
                Ok(Ok(socket)) => State::Open(socket),
                Ok(Err(error)) => {
                    _ = self.failure.set(error.to_string());
                    State::Failed(error.kind())
                }
                Err(TryRecvError::Disconnected) => State::Failed(ErrorKind::Other),
                Err(TryRecvError::Empty) => return Progress::Trying,
            };
        }
        match self.state {
            State::Open(_) => Progress::Open,
            State::Failed(ErrorKind::ConnectionRefused) => Progress::Refused,
            State::Trying(_) => Progress::Trying,
            State::Failed(_) => Progress::Unreachable,
        }
    }
}
