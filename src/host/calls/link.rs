//! Where a caller's bytes come from and go to.

use std::io::{self, Read, Write};

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};

use super::event_loop::Bell;

/// A stream that never blocks: reading, writing and flushing fail with `WouldBlock` instead.
pub(crate) trait Link: Read + Write + Send {
    /// Arranges to be noticed when it is worth trying again, by the poller or by ringing.
    fn attach(&mut self, registry: &Registry, token: Token, bell: Bell) -> io::Result<()>;

    /// Whether its input is known to end, though some may still be unread.
    fn is_ending(&self) -> bool {
        false
    }

    /// The call is over.
    fn finish(&mut self) {}
}

impl Link for TcpStream {
    fn attach(&mut self, registry: &Registry, token: Token, _: Bell) -> io::Result<()> {
        crate::host::dialler::tune(socket2::SockRef::from(&*self))?;
        registry.register(self, token, Interest::READABLE | Interest::WRITABLE)
    }

    /// Closing with input unread resets the connection, which can cost the caller our last words.
    fn finish(&mut self) {
        _ = self.shutdown(std::net::Shutdown::Write);
        _ = io::copy(&mut self.take(64 << 10), &mut io::sink());
    }
}
