//! A stream over handles that belong to somebody else, with a thread to wait on each.
//!
//! Making an inherited handle non-blocking would change it for the BBS too, for good if the door
//! were killed. Nor can every kind of standard input be polled.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::task::Waker;
use std::time::Duration;

use mio::{Registry, Token};

use super::Pollable;
use crate::line::Stream;
use crate::mutex::locked;

/// Reading this far ahead finds the end of the input even behind a long paste.
const READ_AHEAD: usize = 256 << 10;
const WRITE_BEHIND: usize = 1024;
/// How often a stream that its owner has made non-blocking is tried again.
const RETRY: Duration = Duration::from_millis(5);

type Handles = (Box<dyn Read + Send>, Box<dyn Write + Send>);

pub(super) struct Relay {
    /// Until the threads have them.
    handles: Option<Handles>,
    input: Arc<Channel>,
    output: Arc<Channel>,
}

/// Bytes on their way between a thread and the event loop.
#[derive(Default)]
struct Channel {
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    bytes: VecDeque<u8>,
    /// The stream has ended or failed, or the relay has been dropped.
    closed: bool,
    /// The event loop has been told `WouldBlock`, and waits to be woken.
    awaited: bool,
}

impl Channel {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        locked(&self.queue)
    }

    /// `None` once it is closed.
    fn wait_until(&self, ready: impl Fn(usize) -> bool) -> Option<MutexGuard<'_, Queue>> {
        let waits = |queue: &mut Queue| !queue.closed && !ready(queue.bytes.len());
        self.changed.wait_while(self.lock(), waits).ok().filter(|queue| !queue.closed)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.changed.notify_one();
    }

    fn change(&self, waker: &Waker, change: impl FnOnce(&mut VecDeque<u8>)) {
        let mut queue = self.lock();
        change(&mut queue.bytes);
        if std::mem::take(&mut queue.awaited) {
            waker.wake_by_ref();
        }
    }

    fn fill_from(&self, source: &mut dyn Read, waker: &Waker) {
        let mut buffer = [0; 4096];
        while self.wait_until(|length| length < READ_AHEAD).is_some() {
            let Ok(count @ 1..) = patiently(|| source.read(&mut buffer)) else { return };
            self.change(waker, |bytes| bytes.extend(&buffer[..count]));
        }
    }

    fn empty_into(&self, sink: &mut dyn Write, waker: &Waker) {
        let next = || self.wait_until(|length| length > 0).map(|queue| queue.bytes.clone());
        while let Some(batch) = next().map(Vec::from) {
            let Ok(count @ 1..) = patiently(|| sink.write(&batch)) else { return };
            if patiently(|| sink.flush()).is_err() {
                return;
            }
            self.change(waker, |bytes| drop(bytes.drain(..count)));
        }
    }
}

impl Queue {
    fn would_block<T>(&mut self) -> io::Result<T> {
        self.awaited = true;
        Err(if self.closed { ErrorKind::BrokenPipe } else { ErrorKind::WouldBlock }.into())
    }
}

/// Runs `work` on a thread of its own, and then closes the channel.
fn spawn(
    channel: &Arc<Channel>,
    waker: &Waker,
    work: impl FnOnce(&Channel, &Waker) + Send + 'static,
) -> io::Result<()> {
    let (channel, waker) = (channel.clone(), waker.clone());
    let run = move || {
        work(&channel, &waker);
        channel.close();
        waker.wake_by_ref();
    };
    std::thread::Builder::new().name("relay".into()).spawn(run).map(drop)
}

fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match attempt() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                std::thread::sleep(RETRY);
            }
            result => return result,
        }
    }
}

impl Relay {
    pub fn new(source: impl Read + Send + 'static, sink: impl Write + Send + 'static) -> Self {
        let handles: Handles = (Box::new(source), Box::new(sink));
        Self { handles: Some(handles), input: Arc::default(), output: Arc::default() }
    }
}

impl Pollable for Relay {
    fn register(&mut self, _: &Registry, _: Token, waker: &Waker) -> io::Result<()> {
        let Some((mut source, mut sink)) = self.handles.take() else { return Ok(()) };
        spawn(&self.input, waker, move |input, waker| input.fill_from(&mut source, waker))?;
        spawn(&self.output, waker, move |output, waker| output.empty_into(&mut sink, waker))
    }
}

impl Stream for Relay {
    fn is_ending(&self) -> bool {
        self.input.lock().closed
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut queue = self.input.lock();
        if queue.bytes.is_empty() && !queue.closed {
            return queue.would_block();
        }
        self.input.changed.notify_one();
        queue.bytes.read(buffer)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut queue = self.output.lock();
        if queue.closed || queue.bytes.len() >= WRITE_BEHIND {
            return queue.would_block();
        }
        self.output.changed.notify_one();
        queue.bytes.write(bytes)
    }

    fn is_flushed(&mut self) -> bool {
        let mut queue = self.output.lock();
        queue.awaited |= !queue.bytes.is_empty();
        queue.bytes.is_empty() || queue.closed
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.input.close();
        self.output.close();
    }
}
