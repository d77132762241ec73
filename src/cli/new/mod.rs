//! `new`: a crate for one game. Doc comments on options are the text of `--help`.
//!
//! The game is one of the examples under a new name, so what is written is known to work.

mod source;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use self::source::Source;
use super::Failure;
use crate::Program;

const EXAMPLES: &str = "\
Examples:
  beigebox new maze                       A text game, to make your own
  beigebox new duel --door                A door
  beigebox new maze --path ~/checkout     Built on that checkout";

const NAME_LIMIT: usize = 32;
/// Cargo or Windows keeps these for itself.
const RESERVED: &str = "beigebox build deps examples incremental test con prn aux nul";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct NewArgs {
    /// The folder to make, whose name is the game's id
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// Start from a door, which is played down a line
    #[arg(long)]
    door: bool,
    /// Take beigebox from this folder [default: where this command was built from]
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Take beigebox from this git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,
}

struct Example {
    id: &'static str,
    code: &'static str,
    /// Its path in the crate, and its text.
    content: (&'static str, &'static str),
}

const GAME: Example = Example {
    id: "jumble",
    code: include_str!("../../../examples/jumble.rs"),
    content: ("content/WORDS.TXT", include_str!("../../../examples/content/WORDS.TXT")),
};

const DOOR: Example = Example {
    id: "hunch",
    code: include_str!("../../../examples/hunch.rs"),
    content: ("content/WELCOME.TXT", include_str!("../../../examples/content/WELCOME.TXT")),
};

pub(super) fn new(programs: &[Program], args: &NewArgs) -> Result<(), Failure> {
    let id = id_of(&args.folder, programs).map_err(Failure::Usage)?;
    let source = match (&args.path, &args.git) {
        (Some(folder), _) => Source::folder(folder)?,
        (_, Some(url)) => Source::git(url)?,
        _ => Source::of_this_command()?,
    };
    let files = files(if args.door { &DOOR } else { &GAME }, &id, &source);
    let folder = args.folder.display();
    write(&args.folder, &files).map_err(|error| format!("cannot make {folder}: {error}"))?;
    let next = format!("  cd {folder}\n  cargo test\n  cargo run -- run {id}");
    Ok(writeln!(io::stdout(), "Made {folder}, which takes beigebox from {source}. Next:\n{next}")?)
}

fn id_of(folder: &Path, programs: &[Program]) -> Result<String, String> {
    let id = folder.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let is_plain = id.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if !is_plain || !id.starts_with(|c: char| c.is_ascii_alphabetic()) || id.len() > NAME_LIMIT {
        return Err(format!(
            "{} cannot name a game: use up to {NAME_LIMIT} letters, digits, - and _, \
             starting with a letter",
            folder.display()
        ));
    }
    let mut taken = programs.iter().map(|program| program.id).chain(RESERVED.split(' '));
    if taken.any(|name| name == id) { Err(format!("the name {id} is taken")) } else { Ok(id) }
}

fn title(id: &str) -> String {
    let words = id.split(['-', '_']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect::<Vec<_>>().join(" ")
}

fn files(example: &Example, id: &str, source: &Source) -> [(&'static str, String); 6] {
    // By way of marks, since the new name may hold the old one.
    let code = (example.code.replace(example.id, "@NAME@"))
        .replace(&title(example.id), "@TITLE@")
        .replace(&example.id.to_uppercase(), "@FOLDER@")
        .replace("\"content/", "\"../content/");
    let fill = |text: &str| {
        (text.replace("@NAME@", id).replace("@TITLE@", &title(id)))
            .replace("@FOLDER@", &id.to_uppercase())
            .replace("@SOURCE@", &source.keys())
    };
    [
        ("Cargo.toml", fill(include_str!("Cargo.toml.in"))),
        // Cargo keeps from this the versions that Beigebox was tested with.
        ("Cargo.lock", include_str!("../../../Cargo.lock").into()),
        ("README.md", fill(include_str!("README.md.in"))),
        (".gitignore", "/target\n".into()),
        ("src/main.rs", fill(&code)),
        (example.content.0, example.content.1.into()),
    ]
}

fn write(folder: &Path, files: &[(&str, String)]) -> io::Result<()> {
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(io::Error::other("it is there already, and has been left as it is"));
    }
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::File::create_new(path)?.write_all(text.as_bytes())
    })
}
