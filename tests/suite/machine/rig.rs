//! Small guests, written in the tests that run them.

use std::time::Duration;

use beigebox::{Harness, Pc, Program, Result};

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// Starts `main` as the program `guest`.
pub fn start<F>(options: &str, main: impl Fn(Pc) -> F + Send + Sync + 'static) -> Harness
where
    F: Future<Output = Result<()>> + 'static,
{
    Harness::with([Program::new("guest", main)], &format!("run guest {options}"))
}

/// Waits for the program to end, and says how it did.
#[track_caller]
pub fn ending(pc: &mut Harness) -> Result<()> {
    let mut pause = ms(50);
    while pc.ending().is_none() {
        assert!(pause.as_secs() < 10_000, "the program has not ended:\n{}", pc.screen());
        pc.wait(pause);
        pause *= 2;
    }
    pc.ending().unwrap()
}

/// Runs `main` to its end. An assertion that fails inside it fails the test.
#[track_caller]
pub fn run<F>(options: &str, main: impl Fn(Pc) -> F + Send + Sync + 'static) -> Harness
where
    F: Future<Output = Result<()>> + 'static,
{
    let mut pc = start(options, main);
    assert_eq!(ending(&mut pc), Ok(()));
    pc
}

/// A PC with nothing running, after these script commands, given with `;` between them.
pub fn bare(options: &str, commands: &str) -> Harness {
    let mut pc = Harness::new(&format!("run bare {options}"));
    ask(&mut pc, commands);
    pc
}

/// What script commands, given with `;` between them, print, all on one line.
#[track_caller]
pub fn ask(pc: &mut Harness, commands: &str) -> String {
    pc.script(&commands.replace(';', "\n")).trim_end().replace('\n', " ")
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected} ± {tolerance}");
}
