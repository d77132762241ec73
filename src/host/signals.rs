//! Requests from outside to stop: Ctrl-C, a closed terminal, `kill`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static STOP: AtomicBool = AtomicBool::new(false);

/// From now on such a request only sets [`stop_requested`], so that guests can save.
///
/// If the process is still there some seconds later, a guest must be stuck: `last_rites` is run,
/// and the process ends.
pub(crate) fn catch(last_rites: fn()) {
    catch_as(Duration::from_secs(5), true, last_rites);
}

/// The same, with a `grace` of its own, and perhaps taking no notice of SIGHUP.
#[cfg(unix)]
pub(crate) fn catch_as(grace: Duration, heeds_hangup: bool, last_rites: fn()) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().find(|&signal| heeds_hangup || signal != SIGHUP) {
            STOP.store(true, Ordering::Relaxed);
            std::thread::sleep(grace);
            last_rites();
            std::process::exit(128 + signal);
        }
    });
}

#[cfg(not(unix))]
pub(crate) fn catch_as(_: Duration, _: bool, _: fn()) {}

pub(crate) fn stop_requested() -> bool {
    STOP.load(Ordering::Relaxed)
}
