//! What ten times the players or questions cost. The server's sections do the same for callers.

use std::fs;
use std::path::Path;

use crate::guests::{PEAK, stand_in};
use crate::report::Goal::{self, AtMost};
use crate::report::{medians, show};
use crate::{Result, headless};

/// Ten times, with a tenth more for "about".
pub const IN_PROPORTION: Goal = AtMost(11.0);

/// Does some work on a disk with this many of something. Returns its seconds and standard error.
type Work = fn(&Path, usize) -> Result<(f64, String)>;

pub fn measure() -> Result<()> {
    compare("players in a wheel word", 10_000, play_a_word)?;
    compare("questions imported", 3000, import)?;
    compare("questions in a trivia round", 3000, start_a_round)
}

fn compare(what: &str, fewer: usize, work: Work) -> Result<()> {
    let cost = |count| {
        let (seconds, log) = work(tempfile::tempdir()?.path(), count)?;
        let peak = log.lines().last().and_then(|line| line.strip_prefix(PEAK));
        Ok([1e3 * seconds, peak.ok_or(&*log)?.parse()?])
    };
    let (few, many) = (medians(|| cost(fewer))?, medians(|| cost(10 * fewer))?);
    show(&format!("{} {what}", 10 * fewer), many[0], "ms", Goal::None);
    show(&format!("the time, against that for {fewer}"), many[0] / few[0], "times", IN_PROPORTION);
    show("the peak memory", many[1] / few[1], "times", IN_PROPORTION);
    Ok(())
}

/// It reads the scores, and writes them and both bulletins at the spin and at the end.
fn play_a_word(disk: &Path, players: usize) -> Result<(f64, String)> {
    let line = |n: usize| format!("\"Player {n}\",\"04-01-1990\",\"{}\"\r\n", n * 7919 % 5000);
    put(disk, "WHEEL/WHEEL.DAT", String::from_iter((0..=players).map(line)))?;
    put(disk, "WHEEL/WORD3.LST", "GIRAFFE\r\n".repeat(60))?;
    let script = "\
        expect \"Your choice\"\nkey 3\nexpect \"to spin\"\nkey Enter\nexpect \"GUESS or\"\n\
        type \"guess giraffe\\n\"\nexpect \"You win\"\n";
    headless::play(stand_in("run wheel --user Ada --baud 38400")?, disk, script)
}

fn import(disk: &Path, questions: usize) -> Result<(f64, String)> {
    let row = |n: usize| format!("Which number follows {n}?,{},Seven,Blue,None of these\n", n + 1);
    let rows = String::from_iter((0..questions).map(row));
    put(disk, "sums.csv", format!("question,answer,wrong1,wrong2,wrong3\n{rows}"))?;
    let mut command = stand_in("import sums.csv --category S --title Sums --disk .")?;
    headless::time(command.current_dir(disk), "")
}

fn start_a_round(disk: &Path, questions: usize) -> Result<(f64, String)> {
    import(disk, questions)?;
    let script = "\
        expect \"Configuration\"\nkey Enter\nexpect \"Bob Perez\"\nkey Space\n\
        expect \"Choose a category\"\nkey S\nexpect \"Choose a level\"\nkey 1\n\
        expect \"Which number follows\"\n";
    headless::play(stand_in("run trivia")?, disk, script)
}

fn put(disk: &Path, name: &str, text: String) -> Result<()> {
    let path = disk.join(name);
    fs::create_dir_all(path.parent().unwrap_or(disk))?;
    Ok(fs::write(path, text)?)
}
