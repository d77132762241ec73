//! `line`: anyone's software on the virtual line. Doc comments on options are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use clap::{ArgGroup, Args, ValueEnum};

use super::Failure;
use super::choices::{Choices, LINE, Tables};
use super::options::DiskOptions;
use super::run::fresh_settings;
use super::serve::address;
use crate::Program;
use crate::host::line_command::{Far, Operator, TelnetEnds};
use crate::host::{entropy, signals};
use crate::kit::bbs::nodes::Deployment;
use crate::session::power::Blueprint;

const EXAMPLES: &str = "\
Examples:
  beigebox line --listen 2300 --connect 127.0.0.1:23 --telnet   A BBS, at 2400 baud
  beigebox line --listen 2300 --baud 300 -- cat story.txt       A command, for `nc 127.0.0.1 2300`
  beigebox line --pty --noise 1e-4 --baud 9600 -- rz            A dirty line, for `minicom -D`
  beigebox line --pty --modem                                   A modem: ATDT555-0100 is the board";

const OWN_OPTIONS: &str = "
The line
  seed N     What noise and jitter follow from [default: random]
  date DATE  The calendar at the start, such as 1990-04-22T20:00 [default: now]";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(
    override_usage = "beigebox line [OPTIONS] <--listen ADDR|--pty> <--connect ADDR|--modem|-- COMMAND...>"
)]
#[command(group(ArgGroup::new("near").required(true)), group(ArgGroup::new("far").required(true)))]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "user" | "rows" | "minutes" | "idle" | "date" => arg.help_heading("Doors, with --modem"),
    "baud" => arg.help_heading("The line"),
    _ => arg,
}))]
pub(super) struct LineArgs {
    /// Take callers on HOST:PORT, or a port on loopback; port 0 is any that is free
    #[arg(long, value_name = "ADDR", value_parser = address, group = "near")]
    listen: Option<String>,
    /// Make a device that a program can open as a serial port
    #[arg(long, group = "near")]
    pty: bool,
    /// Put each caller through to HOST:PORT, or a port on loopback
    #[arg(long, value_name = "ADDR", value_parser = address, group = "far")]
    connect: Option<String>,
    /// Give each caller a Hayes modem, which dials our doors, the board and HOST:PORT
    #[arg(long, group = "far")]
    modem: bool,
    /// Run this for each caller, with the line on its standard input and output
    #[arg(last = true, value_name = "COMMAND", group = "far")]
    command: Vec<OsString>,
    /// Speak telnet on the TCP ends, or on only one of them [default: raw bytes]
    #[arg(long, value_name = "END", num_args = 0..=1, default_missing_value = "both")]
    telnet: Option<Ends>,
    /// Write what the near end receives as an asciicast; the second call's is FILE-2.cast
    #[arg(long, value_name = "FILE.cast")]
    capture: Option<PathBuf>,
    #[command(flatten)]
    choices: Choices<Self>,
    #[command(flatten)]
    disk: DiskOptions,
}

impl Tables for LineArgs {
    const TABLES: &[&str] = &[LINE, OWN_OPTIONS];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Ends {
    Near,
    Far,
    Both,
}

pub(super) fn line(programs: Arc<[Program]>, args: &LineArgs) -> Result<(), Failure> {
    let mut settings = fresh_settings();
    args.choices.apply(&mut settings)?;
    let (far, telnet) = (args.far(programs)?, args.telnet_ends()?);
    let operator = Operator { far, settings, telnet, capture: args.capture.clone() };
    signals::catch(|| ());
    Ok(match &args.listen {
        Some(address) => operator.listen(address),
        None => operator.offer_pty(),
    }?)
}

impl LineArgs {
    fn far(&self, programs: Arc<[Program]>) -> Result<Far, String> {
        match &self.command[..] {
            [] if self.modem => {
                // Anyone may be at the near end, so a name is worth no more than under `serve`.
                let drives = self.disk.mount(&self.disk.root()?)?;
                let blueprint = Blueprint::new(programs, drives, Deployment::Server, entropy);
                Ok(Far::Modem(blueprint, Instant::now()))
            }
            [] => Ok(Far::Service(self.connect.clone().unwrap_or_default())),
            #[cfg(unix)]
            words => Ok(Far::Command(words.into())),
            #[cfg(not(unix))]
            _ => Err("a command can be the far end only on Unix; use --connect".into()),
        }
    }

    fn telnet_ends(&self) -> Result<TelnetEnds, Failure> {
        let Some(ends) = self.telnet else { return Ok(TelnetEnds::default()) };
        let near = ends != Ends::Far && self.listen.is_some();
        let far = ends != Ends::Near && (self.connect.is_some() || self.modem);
        let misplaced =
            "--telnet is for a TCP end: near with --listen, or far with --connect or --modem";
        (near || far).then_some(TelnetEnds { near, far }).ok_or(Failure::Usage(misplaced.into()))
    }
}
