//! TCP, with little room for the host to take in bytes ahead of the wire.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, SocketAddr, ToSocketAddrs};
use std::time::Duration;

use mio::net::{TcpListener, TcpStream};
use mio::{Interest, Registry, Token};
use socket2::{Domain, Type};

use super::Stream;

/// Room for a farewell screen and no more. What a closed peer has yet to hand over is thrown away
/// by its host as soon as anything is sent to it.
const RECEIVE_BUFFER: usize = 8 << 10;
const TIME_TO_CONNECT: Duration = Duration::from_secs(20);
const BACKLOG: i32 = 128;

pub(super) struct Socket(pub TcpStream);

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
    Ok(Socket(TcpStream::from_std(socket.into())))
}

/// Tries each of the addresses that a name has.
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
    let nowhere = Err(io::Error::new(ErrorKind::NotFound, "that name has no address"));
    name.to_socket_addrs()?.fold(nowhere, |last, address| last.or_else(|_| attempt(address)))
}

impl Stream for Socket {
    fn register(&mut self, registry: &Registry, token: Token) -> io::Result<()> {
        // Otherwise the host would gather up the bytes that the line has spaced out.
        _ = self.0.set_nodelay(true);
        registry.register(&mut self.0, token, Interest::READABLE | Interest::WRITABLE)
    }

    fn close_output(&mut self) {
        _ = self.0.shutdown(Shutdown::Write);
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Closing with input unread resets the connection, which can cost the peer our last words.
impl Drop for Socket {
    fn drop(&mut self) {
        crate::host::calls::Link::finish(&mut self.0);
    }
}
