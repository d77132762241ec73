//! The streams that a BBS hands to a door: standard input and output, or an open socket.

use std::io;
use std::net::TcpStream;

use super::Pollable;
use super::relay::Relay;

pub(crate) fn standard_streams() -> Box<dyn Pollable> {
    Box::new(Relay::new(io::stdin(), io::stdout()))
}

/// A copy of the socket with this handle. The BBS's own is never closed, shut down or changed,
/// except that bytes are no longer gathered up before they are sent.
///
/// It must be called before this process opens any socket, which might be given the same number.
pub(crate) fn inherited_socket(handle: u32) -> io::Result<Box<dyn Pollable>> {
    let socket = duplicate(handle)?;
    // This fails for anything but a socket, of whatever family.
    socket.take_error()?;
    _ = socket.set_nodelay(true);
    Ok(Box::new(Relay::new(socket.try_clone()?, socket)))
}

#[cfg(unix)]
#[expect(unsafe_code)]
fn duplicate(handle: u32) -> io::Result<TcpStream> {
    let number = handle.try_into().map_err(io::Error::other)?;
    // SAFETY: the number is not -1, and is borrowed only for one `dup`, which fails if nothing is
    // open there. No other thread is running yet to open or close it meanwhile.
    let borrowed = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
    Ok(borrowed.try_clone_to_owned()?.into())
}

#[cfg(windows)]
#[expect(unsafe_code)]
fn duplicate(handle: u32) -> io::Result<TcpStream> {
    if handle == u32::MAX {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    // The standard library starts Winsock only when it first makes a socket of its own.
    drop(std::net::UdpSocket::bind("127.0.0.1:0"));
    // SAFETY: the handle is not INVALID_SOCKET, and is borrowed only to be duplicated, which
    // fails if it is no socket. No other thread is running yet to open or close it meanwhile.
    let borrowed = unsafe { std::os::windows::io::BorrowedSocket::borrow_raw(handle as _) };
    Ok(borrowed.try_clone_to_owned()?.into())
}

/// While this lasts, a terminal on standard input or output passes every byte as it is.
#[cfg(unix)]
pub(crate) struct RawTerminal(Vec<(std::os::fd::BorrowedFd<'static>, rustix::termios::Termios)>);

#[cfg(unix)]
impl RawTerminal {
    pub fn enter() -> Self {
        use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
        let make_raw = |stream| {
            let before = tcgetattr(stream).ok()?;
            let mut raw = before.clone();
            raw.make_raw();
            tcsetattr(stream, OptionalActions::Now, &raw).ok().map(|()| (stream, before))
        };
        let streams = [rustix::stdio::stdin(), rustix::stdio::stdout()];
        Self(streams.into_iter().filter_map(make_raw).collect())
    }
}

#[cfg(unix)]
impl Drop for RawTerminal {
    /// In reverse, since the two are usually one terminal.
    fn drop(&mut self) {
        for (stream, before) in self.0.iter().rev() {
            _ = rustix::termios::tcsetattr(stream, rustix::termios::OptionalActions::Now, before);
        }
    }
}

#[cfg(not(unix))]
pub(crate) struct RawTerminal(bool);

#[cfg(not(unix))]
impl RawTerminal {
    pub fn enter() -> Self {
        let is_terminal = io::IsTerminal::is_terminal(&io::stdin());
        Self(is_terminal && crossterm::terminal::enable_raw_mode().is_ok())
    }
}

#[cfg(not(unix))]
impl Drop for RawTerminal {
    fn drop(&mut self) {
        if self.0 {
            _ = crossterm::terminal::disable_raw_mode();
        }
    }
}
