//! The commands, as clap reads them. Doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::door::DoorArgs;
use super::options::DeskOptions;
use super::serve::ServeArgs;

const EXAMPLES: &str = "\
Examples:
  beigebox                                  Switch on, and choose from the launcher
  beigebox run adventure --baud 300         Call a door, slowly
  beigebox run adventure local              Play it with no line at all
  beigebox serve adventure                  Open it to `telnet 127.0.0.1 2323`
  beigebox check ADVENT                     Find the mistakes in your own adventures";

/// A virtual IBM PC on which games of 1984-93 run at their true speed and baud.
///
/// With no command, it switches on and shows the launcher.
#[derive(Debug, Parser)]
#[command(name = "beigebox", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    #[command(flatten)]
    pub desk: DeskOptions,
}

#[derive(Debug, Subcommand)]
pub(super) enum Verb {
    /// List the programs, one to a line
    List,
    /// Boot straight into a program; a door runs as a call, unless its argument is `local`
    Run {
        #[command(flatten)]
        program: ProgramArgs,
        #[command(flatten)]
        desk: Box<DeskOptions>,
    },
    /// Run a door under a real BBS, on standard input and output or the drop file's socket
    Door(Box<DoorArgs>),
    /// Answer telnet, with a PC for each caller
    Serve(Box<ServeArgs>),
    /// Watch a text or ANSI file arrive down the line
    View {
        file: PathBuf,
        /// Take blinking as bright paper, whatever its SAUCE record says
        #[arg(long)]
        ice: bool,
        #[command(flatten)]
        desk: Box<DeskOptions>,
    },
    /// Say how content files are understood, and what is wrong with them
    Check {
        /// Print one JSON object for each file
        #[arg(long)]
        json: bool,
        /// Files, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Make a category for The Trivia Machine from questions in another format
    Import(super::import::Import),
    /// Expand a file squeezed by SQ, as USQ.COM did
    Unsqueeze(super::unsqueeze::Unsqueeze),
}

#[derive(Debug, Args)]
pub(super) struct ProgramArgs {
    /// Its id, as `list` gives it
    pub program: String,
    /// Passed to the program
    #[arg(value_name = "ARG")]
    pub args: Vec<String>,
}
