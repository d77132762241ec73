//! `serve` with a crowd of callers, all receiving or all waiting.

use std::io::Read;
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

use crate::dosbox::{DosBox, LEAN, SLOW};
use crate::growth::IN_PROPORTION;
use crate::load::{BAUD, Crowd};
use crate::process::{Process, beigebox, cpu_share, idle_cpu_share};
use crate::report::Goal::{self, AtMost};
use crate::report::{medians, quantile, show};
use crate::{LOOPBACK, Result, guests};

const CALLERS: usize = 1000;
/// Long enough for the server to give up asking what each terminal is, and to draw a first screen.
const WARM_UP: Duration = Duration::from_secs(5);
/// Fewer bytes than either door starts with, and more than the server's questions take.
const FIRST_SCREEN: usize = 200;
const SPELL: Duration = Duration::from_secs(15);
const DOSBOXES: usize = 8;

pub fn receiving() -> Result<()> {
    let [few, many] = [CALLERS / 10, CALLERS].map(|count| medians(|| stream_to(count)));
    let ([.., few_cpu, few_memory], [error, median, p99, cpu, memory]) = (few?, many?);
    show("1,000 at 14,400 baud: the worst error in rate", error, "%", AtMost(1.0));
    show("an echo, beyond its time on the line: median", median, "ms", Goal::None);
    show("99th percentile", p99, "ms", AtMost(50.0));
    show("the server's CPU", cpu, "% of a core", Goal::None);
    show("its CPU, against that for 100", cpu / few_cpu, "times", IN_PROPORTION);
    show("its memory, against that for 100", memory / few_memory, "times", IN_PROPORTION);
    Ok(())
}

pub fn waiting() -> Result<()> {
    let [their_cpu, their_memory] = medians(dosboxes_waiting)?;
    let [few, many] = [CALLERS / 10, CALLERS].map(|count| medians(|| keep_waiting(count)));
    let ([few_cpu, few_memory], [cpu, memory]) = (few?, many?);
    let each = |all: f64| all / CALLERS as f64;
    show("each of 8 DOSBoxes: CPU", their_cpu, "% of a core", Goal::None);
    show("memory", their_memory, "KiB", Goal::None);
    show("each of 1,000 callers: CPU", each(cpu), "% of a core", AtMost(their_cpu / 100.0));
    show("memory", each(memory), "KiB", AtMost(their_memory / 100.0));
    show("the server's CPU, against that for 100", cpu / few_cpu, "times", IN_PROPORTION);
    show("its memory, against that for 100", memory / few_memory, "times", IN_PROPORTION);
    Ok(())
}

fn stream_to(count: usize) -> Result<[f64; 5]> {
    let (mut server, mut crowd, _disk) =
        serve(guests::stand_in("serve stream --user Ada")?, count)?;
    let (cpu, heard) = cpu_share(&mut [&mut server], || crowd.listen(SPELL, true))?;
    let errors = heard.rates.iter().map(|rate| 100.0 * (rate * 10.0 / f64::from(BAUD) - 1.0).abs());
    let [median, p99] = [0.5, 0.99].map(|share| quantile(&heard.echoes, share));
    Ok([errors.fold(0.0, f64::max), median, p99, cpu, server.kibibytes()?])
}

/// At the adventure door's menu. The figures are the whole server's.
fn keep_waiting(count: usize) -> Result<[f64; 2]> {
    let (mut server, mut crowd, _disk) = serve(beigebox("serve adventure --user Ada"), count)?;
    let (cpu, _) = cpu_share(&mut [&mut server], || crowd.listen(SPELL / 3, false))?;
    Ok([cpu, server.kibibytes()?])
}

fn serve(mut command: Command, count: usize) -> Result<(Process, Crowd, TempDir)> {
    let disk = tempfile::tempdir()?;
    command.args(["--listen", LOOPBACK, "--disk"]).arg(disk.path());
    command.args(["--baud", &BAUD.to_string(), "--nodes", &count.to_string()]);
    let (server, address) = Process::listening(&mut command)?;
    let mut crowd = Crowd::call(address, count)?;
    crowd.listen(WARM_UP, false)?;
    if crowd.fewest_bytes() < FIRST_SCREEN {
        return Err("a caller was not answered".into());
    }
    Ok((server, crowd, disk))
}

fn dosboxes_waiting() -> Result<[f64; 2]> {
    let start = |_| DosBox::sending(BAUD, 1, &[SLOW, LEAN].concat());
    let mut doors = (0..DOSBOXES).map(start).collect::<Result<Vec<_>>>()?;
    doors.iter_mut().try_for_each(|(_, line)| line.read_exact(&mut [0]))?;
    let mut processes: Vec<_> = doors.iter_mut().map(|(door, _)| &mut door.process).collect();
    let cpu = idle_cpu_share(&mut processes, SPELL / 3)?;
    let memory = processes.iter().map(|process| process.kibibytes()).sum::<Result<f64>>()?;
    Ok([cpu, memory].map(|all| all / DOSBOXES as f64))
}
