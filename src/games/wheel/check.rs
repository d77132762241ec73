//! The game's files, for `beigebox check`.

use beigebox::kit::door::DoorConfig;
use beigebox::kit::text::TextFile;
use beigebox::{Fact, Files, Format, Problem, Report};

use super::config::{self, Config, Package, Plays};
use super::folder::{self, SIZE_LIMIT};
use super::instructions;
use super::scores::Scores;
use super::words::List;

pub struct Kind {
    kind: &'static str,
    claims_name: fn(&str) -> bool,
    claims_content: fn(&TextFile) -> bool,
    read: fn(&str, &[u8]) -> Result<Report, Problem>,
}

pub const WORDS: Kind = Kind {
    kind: "words",
    claims_name: |name| name.starts_with("WORD") && name.ends_with(".LST"),
    claims_content: |file| {
        let List { words, improper, .. } = List::parse(file);
        words.len() > 4 * improper.len() && words.len() <= file.lines().count() && words.len() >= 10
    },
    read: |name, bytes| {
        let List { words, improper, shortage } = List::parse(&decode(name, bytes)?);
        Ok(Report::new(improper.into_iter().chain(shortage))
            .with("words", Fact::Number(words.len())))
    },
};

pub const CONFIG: Kind = Kind {
    kind: "wheel-config",
    claims_name: |name| name.starts_with("WHEEL") && name.ends_with(".CFG"),
    claims_content: |file| Config::parse(file).is_ok(),
    read: |name, bytes| {
        let config = Config::parse(&decode(name, bytes)?)?;
        let locked = config.locked_baud.map_or(Fact::Absent, |baud| Fact::Number(baud as usize));
        Ok(Report::default()
            .with("bbs", Fact::Text(config.bbs))
            .with("sysop", Fact::Text(config.sysop.join(" ").trim().into()))
            .with("dropfile", Fact::Text(config.drop_file))
            .with("colour_bulletin", Fact::Text(config.colour_bulletin))
            .with("mono_bulletin", Fact::Text(config.mono_bulletin))
            .with("locked_baud", locked)
            .with("once_a_day", Fact::Flag(config.plays == Plays::OnceADay))
            .with("topics", Fact::Text(config.topics.join(", "))))
    },
};

pub const SCORES: Kind = Kind {
    kind: "wheel-scores",
    claims_name: |name| name == folder::SCORES_FILE,
    claims_content: |file| {
        let is_quoted = file.lines().next().is_some_and(|(_, line)| line.starts_with('"'));
        is_quoted && Scores::parse(file).champion().is_some()
    },
    read: |name, bytes| {
        let scores = Scores::parse(&folder::decode_scores(name, bytes)?);
        let champion = scores.champion().map(|entry| Fact::Text(entry.name.clone()));
        Ok(Report::new(scores.problems(name))
            .with("champion", champion.unwrap_or(Fact::Absent))
            .with("players", Fact::Number(scores.ranking().len())))
    },
};

pub const INSTRUCTIONS: Kind = Kind {
    kind: "wheel-instructions",
    claims_name: |name| name == folder::INSTRUCTIONS_FILE,
    claims_content: |_| false,
    read: |name, bytes| {
        let (sheets, problems) = instructions::parse(&decode(name, bytes)?);
        Ok(Report::new(problems).with("pages", Fact::Number(sheets.len())))
    },
};

pub const BOARD: Kind = Kind {
    kind: "wheel-board",
    claims_name: |name| name == folder::BOARD_FILE,
    claims_content: |_| false,
    read: |name, bytes| {
        let package = Package::parse(&decode(name, bytes)?)?;
        Ok(Report::default().with("dropfile", Fact::Text(package.drop_file.into())))
    },
};

pub const PORTS: Kind = Kind {
    kind: "wheel-ports",
    claims_name: |name| name == folder::PORT_FILE,
    claims_content: |_| false,
    read: |name, bytes| {
        let ports = config::set_ports(&decode(name, bytes)?, &mut DoorConfig::default())?;
        Ok(Report::default().with("ports", Fact::Number(ports)))
    },
};

fn decode(name: &str, bytes: &[u8]) -> Result<TextFile, Problem> {
    TextFile::decode(name, bytes, SIZE_LIMIT)
}

impl Format for Kind {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn claims_name(&self, name: &str) -> bool {
        (self.claims_name)(name)
    }

    fn claims_content(&self, bytes: &[u8]) -> bool {
        decode("", bytes).is_ok_and(|file| (self.claims_content)(&file))
    }

    fn check(&self, name: &str, bytes: &[u8], _: &Files) -> Report {
        (self.read)(name, bytes).unwrap_or_else(|problem| Report::new([problem]))
    }
}
