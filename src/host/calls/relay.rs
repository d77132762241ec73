//! A link over streams that belong to somebody else, with a thread to wait on each.
//!
//! Making an inherited handle non-blocking would change it for the BBS too, for good if the door
//! were killed. Nor can every kind of standard input be polled.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use mio::{Registry, Token};

use super::Link;
use super::event_loop::Bell;

/// Reading this far ahead finds the end of the input even behind a long paste.
const READ_AHEAD: usize = 256 << 10;
const WRITE_BEHIND: usize = 1024;
/// How often a stream that its owner has made non-blocking is tried again.
const RETRY: Duration = Duration::from_millis(5);

type Streams = (Box<dyn Read + Send>, Box<dyn Write + Send>);

pub(super) struct Relay {
    /// Until the threads have them.
    streams: Option<Streams>,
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
    /// The stream has ended or failed, or the link has been dropped.
    closed: bool,
    /// The event loop has been told `WouldBlock`, and waits for the bell.
    awaited: bool,
}

impl Channel {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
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

    fn change(&self, bell: &Bell, change: impl FnOnce(&mut VecDeque<u8>)) {
        let mut queue = self.lock();
        change(&mut queue.bytes);
        if std::mem::take(&mut queue.awaited) {
            bell.ring();
        }
    }

    fn fill_from(&self, source: &mut dyn Read, bell: &Bell) {
        let mut buffer = [0; 4096];
        while self.wait_until(|length| length < READ_AHEAD).is_some() {
            let Ok(count @ 1..) = patiently(|| source.read(&mut buffer)) else { return };
            self.change(bell, |bytes| bytes.extend(&buffer[..count]));
        }
    }

    fn empty_into(&self, sink: &mut dyn Write, bell: &Bell) {
        let next = || self.wait_until(|length| length > 0).map(|queue| queue.bytes.clone());
        while let Some(batch) = next().map(Vec::from) {
            let Ok(count @ 1..) = patiently(|| sink.write(&batch)) else { return };
            if patiently(|| sink.flush()).is_err() {
                return;
            }
            self.change(bell, |bytes| drop(bytes.drain(..count)));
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
    bell: &Bell,
    work: impl FnOnce(&Channel, &Bell) + Send + 'static,
) -> io::Result<()> {
    let (channel, bell) = (channel.clone(), bell.clone());
    let run = move || {
        work(&channel, &bell);
        channel.close();
        bell.ring();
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
        let streams: Streams = (Box::new(source), Box::new(sink));
        Self { streams: Some(streams), input: Arc::default(), output: Arc::default() }
    }
}

impl Link for Relay {
    fn attach(&mut self, _: &Registry, _: Token, bell: Bell) -> io::Result<()> {
        let Some((mut source, mut sink)) = self.streams.take() else { return Ok(()) };
        spawn(&self.input, &bell, move |input, bell| input.fill_from(&mut source, bell))?;
        spawn(&self.output, &bell, move |output, bell| output.empty_into(&mut sink, bell))
    }

    fn is_ending(&self) -> bool {
        self.input.lock().closed
    }
}

impl Read for Relay {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut queue = self.input.lock();
        if queue.bytes.is_empty() && !queue.closed {
            return queue.would_block();
        }
        self.input.changed.notify_one();
        queue.bytes.read(buffer)
    }
}

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut queue = self.output.lock();
        if queue.closed || queue.bytes.len() >= WRITE_BEHIND {
            return queue.would_block();
        }
        self.output.changed.notify_one();
        queue.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut queue = self.output.lock();
        if queue.bytes.is_empty() { Ok(()) } else { queue.would_block() }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.input.close();
        self.output.close();
    }
}
