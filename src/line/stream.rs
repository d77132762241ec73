//! Bytes from outside: a socket, a pty, a command's pipes or a BBS's handles, which the host lends.

use std::io;

use crate::hw::clock::Ticks;

/// It never blocks: reading and writing fail with `WouldBlock` instead.
pub(crate) trait Stream {
    /// Gives 0 at the end of the input. Any other failure means that nobody is reading either.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize>;

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize>;

    /// One that a modem has dialled is read and written only once it is open. It is asked at every
    /// event, so it may hold virtual time back to the wall clock.
    fn progress(&mut self, _now: Ticks) -> Progress {
        Progress::Open
    }

    /// Whether its input is known to end, though some may still be unread.
    fn is_ending(&self) -> bool {
        false
    }

    /// Whether all that it has taken has been passed on, or never can be.
    fn is_flushed(&mut self) -> bool {
        true
    }

    /// Tells its program that there is no more to read, and lets it go on writing.
    fn close_output(&mut self) {}

    /// Whether one direction can end and leave the other open.
    fn can_half_close(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Trying,
    Open,
    Refused,
    Unreachable,
}
