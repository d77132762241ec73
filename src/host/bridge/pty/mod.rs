//! A device that a program can open as it would a serial port. To open it is to call, and to
//! close it is to hang up.

use std::fs::File;
use std::io::ErrorKind::{BrokenPipe, Interrupted, WouldBlock};
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::{Duration, Instant};

use mio::unix::SourceFd;
use mio::{Interest, Registry, Token};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionbio, ioctl_fionread};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{OptionalActions, QueueSelector, tcflush, tcgetattr, tcsetattr};

use super::Stream;
use crate::host::signals;

/// Nothing tells of a device being opened, so it is looked at this often.
const LOOK: Duration = Duration::from_millis(10);
/// After a call, how long a program that has read all it was sent has to close the device.
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

pub(super) struct Pty {
    master: File,
    pub path: String,
    /// The call has seen the device closed, so whoever has it open now is the next caller.
    was_closed: bool,
}

impl Pty {
    pub fn new() -> io::Result<Self> {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        grantpt(&master)?;
        unlockpt(&master)?;
        let path = ptsname(&master, [])?.to_string_lossy().into_owned();
        let pty = Self { master: master.into(), path, was_closed: false };
        let device = pty.open_device()?;
        let mut modes = tcgetattr(&device)?;
        modes.make_raw();
        tcsetattr(&device, OptionalActions::Now, &modes)?;
        ioctl_fionbio(&pty.master, true)?;
        Ok(pty)
    }

    /// Waits for a program to open it, or to have left bytes in it. False if told to stop first.
    pub fn await_caller(&self) -> bool {
        while !signals::stop_requested() {
            if self.is_open() || self.state().contains(PollFlags::IN) {
                return true;
            }
            std::thread::sleep(LOOK);
        }
        false
    }

    /// Ends a call. Returns false if the program holds on, so that only dropping this will tell
    /// it. That would lose what it has not read, so it is given time for that first.
    pub fn release(&mut self) -> bool {
        let is_free = std::mem::take(&mut self.was_closed) || self.await_closing();
        // The next caller must not be given the leavings of this one.
        is_free && self.open_device().is_ok_and(|it| tcflush(it, QueueSelector::IFlush).is_ok())
    }

    fn await_closing(&self) -> bool {
        let mut read_all_at = Instant::now();
        while self.is_open() {
            if signals::stop_requested() || read_all_at.elapsed() > TIME_TO_CLOSE {
                return false;
            }
            // It must not be left blocked in writing to a line that is dead.
            self.discard_input();
            std::thread::sleep(LOOK);
            if self.open_device().and_then(|device| Ok(ioctl_fionread(device)?)).unwrap_or(0) > 0 {
                read_all_at = Instant::now();
            }
        }
        self.discard_input();
        true
    }

    fn discard_input(&self) {
        _ = io::copy(&mut (&self.master).take(64 << 10), &mut io::sink());
    }

    fn open_device(&self) -> io::Result<OwnedFd> {
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(&self.path, flags, Mode::empty())?)
    }

    fn is_open(&self) -> bool {
        !self.state().contains(PollFlags::HUP)
    }

    fn state(&self) -> PollFlags {
        let mut master = [PollFd::new(&self.master, PollFlags::IN)];
        _ = rustix::io::retry_on_intr(|| poll(&mut master, Some(&Timespec::default())));
        master[0].revents()
    }
}

impl Stream for Pty {
    fn register(&mut self, registry: &Registry, token: Token) -> io::Result<()> {
        let interests = Interest::READABLE | Interest::WRITABLE;
        registry.register(&mut SourceFd(&self.master.as_raw_fd()), token, interests)
    }

    fn close_output(&mut self) {}

    fn can_half_close(&self) -> bool {
        false
    }
}

impl Read for Pty {
    /// Linux tells of a closed device by an error, and others by an end.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.master.read(buffer) {
            Ok(count @ 1..) => Ok(count),
            Err(error) if matches!(error.kind(), WouldBlock | Interrupted) => Err(error),
            _ => {
                self.was_closed = true;
                Err(BrokenPipe.into())
            }
        }
    }
}

impl Write for Pty {
    /// What comes for a closed port is lost, as it would be on a real one.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_open() { self.master.write(bytes) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
