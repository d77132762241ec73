//! Waiting for a file's lock, in turn and not for ever.
//!
//! The system's own wait can be neither timed nor broken off, so the lock is tried again and again.
//! Only the first in each queue tries, so a crowd costs little more than one waiter does.

use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use crate::machine::CallState;

/// How long a queue may stand still before a waiter gives up...
const PATIENCE: Duration = Duration::from_secs(10);
/// ...and one whose call is over, who may still have a game to save.
const LAST_PATIENCE: Duration = Duration::from_secs(2);
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
/// How often those further back look at their calls.
const GLANCE: Duration = Duration::from_millis(200);

static QUEUES: Mutex<BTreeMap<PathBuf, Queue>> = Mutex::new(BTreeMap::new());

struct Queue {
    waiters: VecDeque<Thread>,
    /// When one of them last got the lock.
    moved_at: Instant,
}

/// This thread's place in a queue, which it leaves when this is dropped.
struct Place<'a> {
    lock: &'a Path,
    joined_at: Instant,
}

/// Calls `take` until it says true, whenever it is this thread's turn for the `lock`.
pub(crate) fn wait(
    lock: &Path,
    call: &CallState,
    take: &mut dyn FnMut() -> io::Result<bool>,
) -> io::Result<()> {
    let place = Place::join(lock);
    loop {
        let (is_first, still_for) = place.look();
        if is_first && take()? {
            place.note_success();
            return Ok(());
        }
        if still_for >= if call.is_over() { LAST_PATIENCE } else { PATIENCE } {
            let cause = "another program has kept it locked for too long";
            return Err(io::Error::new(io::ErrorKind::TimedOut, cause));
        }
        let pause = (still_for / 4).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        thread::park_timeout(if is_first { pause } else { GLANCE });
    }
}

impl<'a> Place<'a> {
    fn join(lock: &'a Path) -> Self {
        let joined_at = Instant::now();
        let empty = || Queue { waiters: VecDeque::new(), moved_at: joined_at };
        queues().entry(lock.into()).or_insert_with(empty).waiters.push_back(thread::current());
        Self { lock, joined_at }
    }

    /// Whether it is the first, and for how long it has seen the queue stand still.
    fn look(&self) -> (bool, Duration) {
        let queue = &queues()[self.lock];
        let is_first = queue.waiters[0].id() == thread::current().id();
        (is_first, queue.moved_at.max(self.joined_at).elapsed())
    }

    fn note_success(&self) {
        if let Some(queue) = queues().get_mut(self.lock) {
            queue.moved_at = Instant::now();
        }
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let (mut queues, me) = (queues(), thread::current().id());
        let Some(queue) = queues.get_mut(self.lock) else { return };
        queue.waiters.retain(|waiter| waiter.id() != me);
        match queue.waiters.front() {
            Some(next) => next.unpark(),
            None => _ = queues.remove(self.lock),
        }
    }
}

fn queues() -> MutexGuard<'static, BTreeMap<PathBuf, Queue>> {
    QUEUES.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn waiters_get_a_lock_in_the_order_of_their_coming() {
        let (lock, is_free, order) =
            (Path::new("in order"), &AtomicBool::new(false), &Mutex::new(Vec::new()));
        thread::scope(|scope| {
            for number in 0..8 {
                let mut take = move || {
                    let is_taken = is_free.load(Ordering::Relaxed);
                    order.lock().unwrap().extend(is_taken.then_some(number));
                    Ok(is_taken)
                };
                scope.spawn(move || wait(lock, &CallState::default(), &mut take).unwrap());
                while queues().get(lock).map_or(0, |queue| queue.waiters.len()) <= number {
                    thread::yield_now();
                }
            }
            is_free.store(true, Ordering::Relaxed);
        });
        assert!(order.lock().unwrap().iter().copied().eq(0..8));
        assert!(!queues().contains_key(lock));
    }

    #[test]
    fn a_call_that_is_over_still_gets_a_busy_lock_but_gives_up_on_a_stuck_one() {
        let (lock, call, mut tries) = (Path::new("over"), CallState::default(), 0..);
        call.end();
        wait(lock, &call, &mut || Ok(tries.next() == Some(1))).unwrap();
        let mut tries = 0..;
        let error = wait(lock, &call, &mut || Ok(tries.next() == Some(500))).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::TimedOut);
    }
}
