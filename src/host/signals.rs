//! Requests from outside to stop: Ctrl-C, a closed terminal, `kill`.

use std::sync::atomic::{AtomicBool, Ordering};

static STOP: AtomicBool = AtomicBool::new(false);

/// From now on such a request only sets [`stop_requested`], so that guests can save.
///
/// If the process is still there some seconds later, a guest must be stuck: `last_rites` is run,
/// and the process ends.
#[cfg(unix)]
pub(crate) fn catch(last_rites: fn()) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    const GRACE: std::time::Duration = std::time::Duration::from_secs(5);

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])
    else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            STOP.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            last_rites();
            std::process::exit(128 + signal);
        }
    });
}

#[cfg(not(unix))]
pub(crate) fn catch(_: fn()) {}

pub(crate) fn stop_requested() -> bool {
    STOP.load(Ordering::Relaxed)
}
