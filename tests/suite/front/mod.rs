//! The front ends, as real processes in real time. They wait for things to happen, never for a
//! length of time.

mod monitors;
#[cfg(unix)]
mod terminal;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;

use std::time::{Duration, Instant};

use crate::support::beigebox;

const PATIENCE: Duration = Duration::from_secs(90);

/// Tries `look` until it succeeds. Its last error is the test's failure.
#[track_caller]
fn eventually<T>(mut look: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match look() {
            Ok(found) => return found,
            Err(seen) if start.elapsed() > PATIENCE => panic!("{seen}"),
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}

#[test]
fn with_neither_display_nor_terminal_it_says_what_to_do() {
    let home = tempfile::tempdir().unwrap();
    let ran = beigebox(home.path(), "", "");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(ran.err.contains("neither a display nor a terminal") && ran.err.contains("--script"));
    assert_eq!(beigebox(home.path(), "--ui none", "").status, 2);
    assert!(beigebox(home.path(), "--ui terminal", "").err.contains("needs a terminal"));
}
