//! Threads for slow work, so that one caller's disk, lock or password never holds up another.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::mutex::locked;
use crate::system::{Job, Lane};

/// Each holds its memory while it runs, and more than one for a core would be no faster.
const MOST_HASHES: usize = 4;
/// A thread ends after this long without a job.
const LINGER: Duration = Duration::from_secs(2);

/// A pool for each [`Lane`], in order. A PC has only a job or two under way, which bounds their queues and
/// threads.
pub(super) struct Pools([Arc<Pool>; 2]);

/// Threads are started as they are needed.
struct Pool {
    most_threads: usize,
    state: Mutex<State>,
    has_jobs: Condvar,
}

#[derive(Default)]
struct State {
    jobs: VecDeque<Job>,
    threads: usize,
    /// The threads that are in the middle of a job.
    busy: usize,
}

impl Pools {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self([usize::MAX, cores.min(MOST_HASHES)].map(Pool::new))
    }

    pub fn submit(&self, lane: Lane, job: Job) {
        self.0[lane as usize].submit(job);
    }
}

impl Pool {
    fn new(most_threads: usize) -> Arc<Self> {
        Arc::new(Self { most_threads, state: Mutex::default(), has_jobs: Condvar::new() })
    }

    fn submit(self: &Arc<Self>, job: Job) {
        let mut state = locked(&self.state);
        let wanted = (state.busy + state.jobs.len() + 1).min(self.most_threads);
        if state.threads < wanted && self.start_thread() {
            state.threads += 1;
        }
        if state.threads == 0 {
            // The host has no thread to spare. A stall is better than a job never done.
            drop(state);
            return job();
        }
        state.jobs.push_back(job);
        self.has_jobs.notify_one();
    }

    fn start_thread(self: &Arc<Self>) -> bool {
        let pool = self.clone();
        std::thread::Builder::new().name("worker".into()).spawn(move || pool.work()).is_ok()
    }

    fn work(&self) {
        let mut state = locked(&self.state);
        loop {
            let waited = self.has_jobs.wait_timeout_while(state, LINGER, |s| s.jobs.is_empty());
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
            let Some(job) = state.jobs.pop_front() else { break };
            state.busy += 1;
            drop(state);
            job();
            state = locked(&self.state);
            state.busy -= 1;
        }
        state.threads -= 1;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{RwLock, mpsc};

    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    #[test]
    fn stuck_jobs_hold_up_no_other_and_only_a_few_hashes_run_at_once() {
        for (stuck, other) in [
            (Lane::General, Lane::General),
            (Lane::General, Lane::Hashing),
            (Lane::Hashing, Lane::General),
        ] {
            let (pools, gate) = (Pools::new(), Arc::new(RwLock::new(())));
            let (closed, (finish, finished)) = (gate.write().unwrap(), mpsc::channel());
            for _ in 0..300 {
                let (gate, finish) = (gate.clone(), finish.clone());
                pools.submit(stuck, Box::new(move || finish.send(gate.read().is_err()).unwrap()));
            }
            pools.submit(other, Box::new(move || finish.send(true).unwrap()));
            assert_eq!(finished.recv_timeout(LONG), Ok(true));
            assert!(locked(&pools.0[Lane::Hashing as usize].state).threads <= MOST_HASHES);
            drop(closed);
            assert!((0..300).all(|_| finished.recv_timeout(LONG) == Ok(false)));
        }
    }
}
