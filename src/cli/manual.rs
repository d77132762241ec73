//! `completions` and `man`, both made from the commands' own definitions. Doc comments on options
//! are the text of `--help`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Failure;
use super::args::Cli;
use crate::Program;
use crate::session::suggest::or_nearest;

const COMPLETIONS_EXAMPLES: &str = "\
Each example needs its folder to be there.

Examples:
  beigebox completions bash > ~/.local/share/bash-completion/completions/beigebox
  beigebox completions zsh > ~/.zfunc/_beigebox
  beigebox completions fish > ~/.config/fish/completions/beigebox.fish";

const MAN_EXAMPLES: &str = "\
Examples:
  beigebox man run | man -l -                    Read the page for one command
  beigebox man --out ~/.local/share/man/man1     Install them all";

#[derive(Debug, Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub(super) struct CompletionsArgs {
    /// Which shell they are for
    shell: Shell,
}

#[derive(Debug, Args)]
#[command(after_help = MAN_EXAMPLES)]
pub(super) struct ManArgs {
    /// The command whose page is wanted [default: the main page]
    command: Option<String>,
    /// Write every page to this folder
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub(super) fn completions(programs: &[Program], args: &CompletionsArgs) -> Result<(), Failure> {
    let ids = PossibleValuesParser::new(programs.iter().map(|program| program.id));
    let offer =
        |arg: Arg| if arg.get_id() == "program" { arg.value_parser(ids.clone()) } else { arg };
    let mut cli = Cli::named().mut_subcommands(|command| command.mut_args(offer));
    let name = cli.get_name().to_owned();
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut cli, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn man(args: &ManArgs) -> Result<(), Failure> {
    let mut cli = Cli::named().disable_help_subcommand(true);
    cli.build();
    if let Some(folder) = &args.out {
        let refusal = |error| format!("cannot write to {}: {error}", folder.display());
        return Ok(write_pages(&cli, folder).map_err(refusal)?);
    }
    let command = match &args.command {
        None => &cli,
        Some(name) => cli.find_subcommand(name).ok_or_else(|| {
            let names = cli.get_subcommands().map(Command::get_name);
            Failure::Usage(or_nearest(format!("there is no command called {name}"), name, names))
        })?,
    };
    Ok(io::stdout().write_all(&page(command)?.1)?)
}

fn write_pages(cli: &Command, folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    [cli].into_iter().chain(cli.get_subcommands()).try_for_each(|command| {
        let (name, text) = page(command)?;
        std::fs::write(folder.join(name), text)
    })
}

/// A page's file name and its text.
fn page(command: &Command) -> io::Result<(String, Vec<u8>)> {
    let man = Man::new(command.clone().after_help(None::<&str>));
    let man = man.source(concat!("Beigebox ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text)?;
    // The generator would run the examples' lines together, under the heading EXTRA.
    for part in command.get_after_help().unwrap_or_default().to_string().split("\n\n") {
        match part.strip_prefix("Examples:\n") {
            Some(lines) => writeln!(text, ".SH EXAMPLES\n.nf\n{}\n.fi", roff(lines))?,
            None => writeln!(text, ".SH NOTES\n{}", roff(part))?,
        }
    }
    Ok((man.get_filename(), text))
}

fn roff(text: &str) -> String {
    let line = |line: &str| format!(r"\&{}", line.trim().replace('\\', r"\e").replace('-', r"\-"));
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::session::command::split_words;

    #[test]
    fn every_command_has_examples_and_each_is_accepted() {
        let cli = Cli::command();
        for command in [&cli].into_iter().chain(cli.get_subcommands()) {
            let (name, help) = (command.get_name(), command.get_after_help().unwrap_or_default());
            let help = help.to_string();
            let examples = help.split_once("Examples:\n").map_or("", |parts| parts.1);
            assert!(examples.contains(name), "{name} has no examples");
            for line in examples.lines().filter_map(|line| line.strip_prefix("  beigebox")) {
                // What follows two spaces is a remark, and what follows > or | is the shell's.
                let line = line.split("  ").next().unwrap().split(['>', '|']).next().unwrap();
                let words = split_words(&format!("beigebox {line}")).unwrap();
                assert_eq!(Cli::try_parse_from(words).err().map(|e| e.to_string()), None);
            }
        }
    }
}
