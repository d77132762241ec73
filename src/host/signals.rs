//! Requests from outside to stop: Ctrl-C, a closed terminal, `kill`.

use std::io;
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
pub(crate) fn catch_as(grace: Duration, heeds_hangup: bool, last_rites: fn()) {
    let Ok(mut signals) = signals(heeds_hangup) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.next() {
            STOP.store(true, Ordering::Relaxed);
            std::thread::sleep(grace);
            last_rites();
            std::process::exit(128 + signal);
        }
    });
}

#[cfg(unix)]
fn signals(heeds_hangup: bool) -> io::Result<impl Iterator<Item = i32>> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let all = std::iter::from_fn(move || signals.forever().next());
    Ok(all.filter(move |&signal| heeds_hangup || signal != SIGHUP))
}

/// Ctrl-C and Ctrl-Break, both as signal 2. signal-hook's handler crashes under Wine.
#[cfg(windows)]
fn signals(_: bool) -> io::Result<impl Iterator<Item = i32>> {
    let (sender, caught) = std::sync::mpsc::channel();
    ctrlc::set_handler(move || _ = sender.send(2)).map_err(io::Error::other)?;
    Ok(caught.into_iter())
}

pub(crate) fn stop_requested() -> bool {
    STOP.load(Ordering::Relaxed)
}
