//! `unsqueeze`: what USQ.COM did.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Failure, is_same_file};
use crate::Problem;
use crate::host::folder::{read_named, write_atomically};
use crate::kit::squeeze;

/// For the file and for what it expands to. It is more than a hard disk of the time held.
const SIZE_LIMIT: usize = 32 << 20;

const EXAMPLES: &str = "\
Examples:
  beigebox unsqueeze CATEGORY.AQ -o CATEGORY.A     Expand it to a file
  beigebox unsqueeze README.DQC -o - | less        Read it";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Unsqueeze {
    /// A file squeezed by SQ or SQ2, such as CATEGORY.AQ
    file: PathBuf,
    /// Where to write it; - is standard output. The name stored in the file is only shown
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace OUT if it is there already
    #[arg(long)]
    force: bool,
}

impl Unsqueeze {
    pub fn run(&self) -> Result<(), Failure> {
        let (from, to) = (self.file.display().to_string(), self.output.display().to_string());
        let bytes = read_named(&self.file, SIZE_LIMIT)?;
        let original = squeeze::unsqueeze(&bytes, SIZE_LIMIT)
            .and_then(|found| found.ok_or("it is not squeezed: it lacks SQ's magic, 76 FF".into()))
            .map_err(|cause| Problem::new(&from, cause))?;
        if to == "-" {
            return Ok(io::stdout().write_all(&original.bytes)?);
        }
        let refusal = |cause| Err(Problem::new(&to, cause).into());
        let write = match self.output.metadata() {
            // A device or a pipe is written to, not replaced.
            Ok(there) if !there.is_file() => std::fs::write(&self.output, &original.bytes),
            Ok(_) if is_same_file(&self.file, &self.output) => {
                return refusal("this is the squeezed file itself; choose another name");
            }
            Ok(_) if !self.force => {
                return refusal(
                    "it exists already; choose another name, or replace it with --force",
                );
            }
            _ => write_atomically(&self.output, &original.bytes),
        };
        write.map_err(|error| Problem::new(&to, error))?;
        let (size, name) = (original.bytes.len(), original.name);
        Ok(writeln!(io::stdout(), "{from} -> {to}: {size} bytes, squeezed as \"{name}\"")?)
    }
}
