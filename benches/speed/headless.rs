//! How much faster than real time a script runs.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::process::beigebox;
use crate::report::Goal::AtLeast;
use crate::report::{medians, show};
use crate::{Result, guests};

/// From any page of Pacmania to a new demonstration, once that is under way. It takes over 3 s.
pub const DEMONSTRATION: &str =
    "key Up\nexpect \"High scores\"\nkey F7\nexpect \"DEMO\"\nwait 3s\n";
const MINUTES: usize = 30;

pub fn measure() -> Result<()> {
    let speed = |command, minute: &str| {
        let (seconds, _) = play(command, tempfile::tempdir()?.path(), &minute.repeat(MINUTES))?;
        Ok([60.0 * MINUTES as f64 / seconds])
    };
    let [call] = medians(|| speed(guests::stand_in("run stream --baud 2400")?, "wait 60s\n"))?;
    show("a call at 2400 baud, its line always full", call, "times", AtLeast(1000.0));
    // Started afresh each minute, since a game that has ended would cost less.
    let minute = format!("{DEMONSTRATION}wait 57s\n");
    let [pacmania] = medians(|| speed(beigebox("run pacmania"), &minute))?;
    show("Pacmania", pacmania, "times", AtLeast(200.0));
    Ok(())
}

/// Runs a script with no window. Returns the seconds that it took, and its standard error.
pub fn play(mut command: Command, disk: &Path, script: &str) -> Result<(f64, String)> {
    command.args("--ui none --seed 1 --date 1990-04-22T20:00 --script - --disk".split(' '));
    time(command.arg(disk), script)
}

/// The same for any command, which must succeed.
pub fn time(command: &mut Command, input: &str) -> Result<(f64, String)> {
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let start = Instant::now();
    let mut process = command.spawn()?;
    process.stdin.take().ok_or("it has no standard input")?.write_all(input.as_bytes())?;
    let output = process.wait_with_output()?;
    let (seconds, log) = (start.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    if output.status.success() { Ok((seconds, log)) } else { Err(log.into()) }
}
