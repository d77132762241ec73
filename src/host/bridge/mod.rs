//! Anyone's software on the virtual line, by the wall clock: `line`.
//!
//! A [`Stream`] is a program's bytes: a socket, a pty or a command's pipes. A `Party` joins one to
//! a serial port, a `Clock` keeps parties in time, and a `Call` is two of them. The [`Operator`]
//! takes callers and puts each through, on a thread of its own.

mod call;
mod clock;
#[cfg(unix)]
mod command;
mod modem;
mod operator;
mod orphan;
mod party;
#[cfg(unix)]
mod pty;
mod socket;

use std::io::{self, Read, Write};
use std::time::Duration;

use mio::{Registry, Token};

pub(crate) use modem::Doors;
pub(crate) use operator::{Far, Operator, TelnetEnds};

/// How often a thread that has nothing to do looks for a request to stop.
const GLANCE: Duration = Duration::from_millis(100);

/// It never blocks: reading and writing fail with `WouldBlock` instead.
trait Stream: Read + Write {
    fn register(&mut self, registry: &Registry, token: Token) -> io::Result<()>;

    /// Tells its program that there is no more to read, and lets it go on writing.
    fn close_output(&mut self);

    /// Whether one direction can end and leave the other open.
    fn can_half_close(&self) -> bool {
        true
    }
}
