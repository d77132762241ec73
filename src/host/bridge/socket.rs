//! TCP, with little room for the host to take in bytes ahead of the wire.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr};
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use socket2::{Domain, Type};

use super::{Stream, orphan};
use crate::host::dialler::{try_each, tune};

/// Room for a farewell screen and no more, since it delays the effect of every key.
const RECEIVE_BUFFER: usize = 8 << 10;
const TIME_TO_CONNECT: Duration = Duration::from_secs(20);
const BACKLOG: i32 = 128;

pub(super) struct Socket {
    stream: TcpStream,
    /// The last read got all that it asked for, so the peer's host may be holding more.
    has_backlog: bool,
}

impl Socket {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, has_backlog: false }
    }
}

pub(super) fn listen(address: &str) -> io::Result<TcpListener> {
    let socket = open(address, |socket, address| {
        // On Windows this would let two programs share the port.
        socket.set_reuse_address(cfg!(unix))?;
        socket.bind(&address.into())?;
        socket.listen(BACKLOG)
    })?;
    Ok(TcpListener::from_std(socket.into()))
}

pub(super) fn connect(address: &str) -> io::Result<Socket> {
    let socket =
        open(address, |socket, address| socket.connect_timeout(&address.into(), TIME_TO_CONNECT))?;
    Ok(Socket::new(TcpStream::from_std(socket.into())))
}

fn open(
    name: &str,
    start: impl Fn(&socket2::Socket, SocketAddr) -> io::Result<()>,
) -> io::Result<socket2::Socket> {
    let attempt = |address| {
        let socket = socket2::Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // A window once offered cannot be taken back, so this comes first.
        socket.set_recv_buffer_size(RECEIVE_BUFFER)?;
        start(&socket, address)?;
        socket.set_nonblocking(true).map(|()| socket)
    };
    try_each(name, attempt)
}

impl Stream for Socket {
    fn register(&mut self, registry: &Registry, token: Token) -> io::Result<()> {
        _ = tune(socket2::SockRef::from(&self.stream));
        registry.register(&mut self.stream, token, Interest::READABLE | Interest::WRITABLE)
    }

    fn close_output(&mut self) {
        _ = self.stream.shutdown(Shutdown::Write);
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.stream.read(buffer);
        self.has_backlog = read.as_ref().is_ok_and(|&count| count == buffer.len());
        read
    }
}

impl Write for Socket {
    /// One byte to a socket that has been closed makes its host drop all that it has yet to send.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.has_backlog && orphan::is_peer_of(&self.stream) {
            return Err(ErrorKind::BrokenPipe.into());
        }
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Closing with input unread resets the connection, which can cost the peer our last words.
impl Drop for Socket {
    fn drop(&mut self) {
        crate::host::calls::Link::finish(&mut self.stream);
    }
}
