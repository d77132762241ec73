//! The sockets that a modem dials.

use std::cell::{Cell, OnceCell};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use crate::hw::clock::Ticks;
use crate::line::{Dialler, Progress, Stream};

/// For each of a host's addresses.
const PATIENCE: Duration = Duration::from_secs(60);
/// Virtual time may run this far ahead, so that not every event costs a sleep.
const LEAD: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(crate) struct Sockets {
    /// Nothing else keeps virtual time to the wall clock, so an open socket must.
    pub keeps_time: bool,
    pub assumes_telnet: bool,
    /// A connection that was made in advance, for the first call.
    pub ready: Cell<Option<TcpStream>>,
    /// Why the first connection that failed did so.
    pub failure: Rc<OnceCell<String>>,
}

impl Sockets {
    /// For a terminal that is run as fast as it will go.
    pub fn telnet() -> Self {
        Self { keeps_time: true, assumes_telnet: true, ..Self::default() }
    }
}

/// Waits for a connection to HOST:PORT.
pub(crate) fn connect(address: &str) -> io::Result<TcpStream> {
    let explain = |error: io::Error| {
        io::Error::new(error.kind(), format!("cannot connect to {address}: {error}"))
    };
    let attempt = |address| {
        let stream = TcpStream::connect_timeout(&address, PATIENCE)?;
        tune(socket2::SockRef::from(&stream))?;
        stream.set_nonblocking(true).map(|()| stream)
    };
    try_each(address, attempt).map_err(explain)
}

/// Sets a connection up to carry a line's bytes.
pub(crate) fn tune(socket: socket2::SockRef) -> io::Result<()> {
    // Telnet's Synch sends half of a command as urgent, and the other half would be misread alone.
    socket.set_out_of_band_inline(true)?;
    // Otherwise the host would gather up the bytes that the line has spaced out.
    socket.set_tcp_nodelay(true)
}

/// Tries each of the addresses that HOST:PORT has, until one serves.
pub(crate) fn try_each<T>(
    name: &str,
    attempt: impl Fn(SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    let nowhere = Err(io::Error::new(ErrorKind::NotFound, "that name has no address"));
    name.to_socket_addrs()?.fold(nowhere, |last, address| last.or_else(|_| attempt(address)))
}

impl Dialler for Sockets {
    fn open(&self, address: &str) -> Box<dyn Stream> {
        let state = self.ready.take().map(State::Open).unwrap_or_else(|| {
            let ((sender, result), address) = (mpsc::channel(), address.to_owned());
            // If there is no thread to be had, the sender is dropped, and that fails the call.
            let thread = std::thread::Builder::new().name("dialler".into());
            _ = thread.spawn(move || sender.send(connect(&address)));
            State::Trying(result)
        });
        Box::new(Socket {
            state,
            keeps_time: self.keeps_time,
            failure: self.failure.clone(),
            start: None,
        })
    }

    fn assumes_telnet(&self) -> bool {
        self.assumes_telnet
    }
}

enum State {
    Trying(Receiver<io::Result<TcpStream>>),
    Open(TcpStream),
    Failed(ErrorKind),
}

struct Socket {
    state: State,
    keeps_time: bool,
    failure: Rc<OnceCell<String>>,
    /// One moment, by both clocks.
    start: Option<(Instant, Ticks)>,
}

impl Socket {
    fn stream(&mut self) -> io::Result<&mut TcpStream> {
        match &mut self.state {
            State::Open(stream) => Ok(stream),
            _ => Err(ErrorKind::NotConnected.into()),
        }
    }
}

impl Stream for Socket {
    fn progress(&mut self, now: Ticks) -> Progress {
        let (instant, tick) = *self.start.get_or_insert_with(|| (Instant::now(), now));
        let ahead = Duration::from(now - tick).saturating_sub(instant.elapsed());
        if self.keeps_time && ahead > LEAD {
            std::thread::sleep(ahead);
        }
        if let State::Trying(result) = &self.state {
            self.state = match result.try_recv() {
                Ok(Ok(stream)) => State::Open(stream),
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

impl Read for Socket {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream()?.read(bytes)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream()?.flush()
    }
}
