//! Threads for slow work, so that one caller's disk or password never holds up another's line.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

/// Enough that a few jobs waiting for a lock do not hold up the rest.
const MOST_THREADS: usize = 16;

type Job = Box<dyn FnOnce() + Send>;

/// Threads are started as they are needed, and end with the pool. Each PC has at most a job or
/// two under way, which bounds the queue.
pub(super) struct Pool {
    jobs: Sender<Job>,
    queue: Arc<Mutex<Receiver<Job>>>,
    unfinished: Arc<AtomicUsize>,
    threads: Mutex<usize>,
}

impl Pool {
    pub fn new() -> Self {
        let (jobs, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        Self { jobs, queue, unfinished: Arc::default(), threads: Mutex::new(0) }
    }

    pub fn submit(&self, job: Job) {
        let Ok(mut threads) = self.threads.lock() else { return job() };
        let unfinished = self.unfinished.fetch_add(1, Ordering::Relaxed) + 1;
        if *threads < unfinished.min(MOST_THREADS) && self.start_thread() {
            *threads += 1;
        }
        if *threads == 0 {
            // The host has no thread to spare. A stall is better than a job never done.
            self.unfinished.fetch_sub(1, Ordering::Relaxed);
            return job();
        }
        _ = self.jobs.send(job);
    }

    fn start_thread(&self) -> bool {
        let (queue, unfinished) = (self.queue.clone(), self.unfinished.clone());
        let next = move || queue.lock().ok()?.recv().ok();
        let work = move || {
            while let Some(job) = next() {
                job();
                unfinished.fetch_sub(1, Ordering::Relaxed);
            }
        };
        std::thread::Builder::new().name("worker".into()).spawn(work).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_job_that_waits_does_not_hold_up_the_one_that_it_waits_for() {
        let (pool, (release, released), (finish, finished)) =
            (Pool::new(), mpsc::channel(), mpsc::channel());
        pool.submit(Box::new(move || finish.send(released.recv().unwrap()).unwrap()));
        pool.submit(Box::new(move || release.send(7).unwrap()));
        assert_eq!(finished.recv_timeout(Duration::from_secs(60)), Ok(7));
    }
}
