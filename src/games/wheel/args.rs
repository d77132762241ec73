//! The door's arguments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Play,
    Setup,
    Bulletin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Args {
    pub task: Task,
    /// The configuration file, if one was named.
    pub file: Option<String>,
}

impl Args {
    pub fn parse(args: &[String]) -> Result<Self, String> {
        let (task, rest) = match args.first().map(|word| word.to_ascii_lowercase()).as_deref() {
            Some("setup") => (Task::Setup, &args[1..]),
            Some("bulletin") => (Task::Bulletin, &args[1..]),
            _ => (Task::Play, args),
        };
        if rest.len() > 1 {
            let args = args.join(" ");
            return Err(format!("wheel takes [local|setup|bulletin] [FILE.CFG], not \"{args}\""));
        }
        Ok(Self { task, file: rest.first().cloned() })
    }
}
