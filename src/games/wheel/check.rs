//! The game's files, for `beigebox check`.

use beigebox::kit::door::DoorConfig;
use beigebox::kit::text::TextFile;
use beigebox::{Files, Format, Problem, Report};

use super::config::{Config, Plays};
use super::folder::{self, BOARD_FILE, INSTRUCTIONS_FILE, PORT_FILE, SCORES_FILE, SIZE_LIMIT};
use super::hookup::{self, Package};
use super::instructions;
use super::scores::Scores;
use super::words::List;

pub const WORDS: Format =
    Format::new("words", |name| name.starts_with("WORD") && name.ends_with(".LST"), words)
        .or_by_content(|bytes| decode("", bytes).is_ok_and(|file| is_mostly_words(&file)));
pub const CONFIG: Format =
    Format::new("wheel-config", |name| name.starts_with("WHEEL") && name.ends_with(".CFG"), config)
        .or_by_content(|bytes| decode("", bytes).is_ok_and(|file| Config::parse(&file).is_ok()));
pub const SCORES: Format = Format::new("wheel-scores", |name| name == SCORES_FILE, scores)
    .or_by_content(|bytes| decode("", bytes).is_ok_and(|file| starts_with_a_champion(&file)));
pub const INSTRUCTIONS: Format =
    Format::new("wheel-instructions", |name| name == INSTRUCTIONS_FILE, instructions);
pub const BOARD: Format = Format::new("wheel-board", |name| name == BOARD_FILE, board);
pub const PORTS: Format = Format::new("wheel-ports", |name| name == PORT_FILE, ports);

fn is_mostly_words(file: &TextFile) -> bool {
    let List { words, improper, .. } = List::parse(file);
    words.len() > 4 * improper.len() && words.len() <= file.lines().count() && words.len() >= 10
}

fn starts_with_a_champion(file: &TextFile) -> bool {
    let is_quoted = file.lines().next().is_some_and(|(_, line)| line.starts_with('"'));
    is_quoted && Scores::parse(file).champion().is_some()
}

fn words(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let List { words, improper, shortage } = List::parse(&decode(name, bytes)?);
    Ok(Report::new(improper.into_iter().chain(shortage)).number("words", words.len()))
}

fn config(name: &str, bytes: &[u8], files: &Files) -> Result<Report, Problem> {
    let config = Config::parse(&decode(name, bytes)?)?;
    let (colour, mono) = (config.colour_bulletin.as_str(), config.mono_bulletin.as_str());
    let faults = [(5, colour, ""), (6, mono, colour)].map(|(line, path, other)| {
        folder::check_bulletin(files, path, other).err().map(|cause| Problem::at(name, line, cause))
    });
    Ok(Report::new(faults.into_iter().flatten())
        .text("bbs", config.bbs)
        .text("sysop", config.sysop.join(" ").trim().to_owned())
        .text("dropfile", config.drop_file)
        .text("colour_bulletin", config.colour_bulletin)
        .text("mono_bulletin", config.mono_bulletin)
        .number("locked_baud", config.locked_baud.map(|baud| baud as usize))
        .flag("once_a_day", config.plays == Plays::OnceADay)
        .text("topics", config.topics.join(", ")))
}

fn scores(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let scores = Scores::parse(&folder::decode_scores(name, bytes)?);
    Ok(Report::new(scores.problems(name))
        .text("champion", scores.champion().map(|entry| entry.name.clone()))
        .number("players", scores.ranking().len()))
}

fn instructions(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let (sheets, problems) = instructions::parse(&decode(name, bytes)?);
    Ok(Report::new(problems).number("pages", sheets.len()))
}

fn board(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let package = Package::parse(&decode(name, bytes)?)?;
    Ok(Report::new([]).text("dropfile", package.drop_file.to_owned()))
}

fn ports(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    let ports = hookup::set_ports(&decode(name, bytes)?, &mut DoorConfig::default())?;
    Ok(Report::new([]).number("ports", ports))
}

fn decode(name: &str, bytes: &[u8]) -> Result<TextFile, Problem> {
    TextFile::decode(name, bytes, SIZE_LIMIT)
}
