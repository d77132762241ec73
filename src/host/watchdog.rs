//! Names a guest that loops without touching the bus, which nothing can stop.

use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::machine::Heartbeat;

const PATIENCE: Duration = Duration::from_secs(5);

/// Watches from another thread, for as long as the heartbeat exists.
pub(crate) fn watch(heartbeat: &Arc<Heartbeat>) {
    let heartbeat = Arc::downgrade(heartbeat);
    let report = |program: &str| {
        super::notify(format!("{program} has not touched the bus for five seconds; it is stuck"));
    };
    std::thread::spawn(move || keep_watch(&heartbeat, || std::thread::sleep(PATIENCE), report));
}

fn keep_watch(heartbeat: &Weak<Heartbeat>, mut pause: impl FnMut(), mut report: impl FnMut(&str)) {
    let (mut last, mut reported) = (None, None);
    while let Some(beat) = heartbeat.upgrade().map(|heartbeat| heartbeat.read()) {
        if let Some(program) = beat.program.filter(|_| last == Some(beat) && reported != last) {
            report(program);
            reported = last;
        }
        last = Some(beat);
        pause();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_step_that_outlasts_a_pause_is_named_and_only_once() {
        let mut heartbeat = Some(Arc::new(Heartbeat::default()));
        let watched = heartbeat.as_ref().map(Arc::downgrade).unwrap();
        let mut pauses = ["", "", "busy", "busy", "stuck", "", "", ""].into_iter();
        let mut named = Vec::new();
        let pause = || match pauses.next() {
            Some("") => {}
            Some(program) => _ = heartbeat.as_ref().unwrap().enter(program),
            None => heartbeat = None,
        };
        keep_watch(&watched, pause, |program| named.push(program.to_owned()));
        assert_eq!(named, ["stuck"]);
    }
}
