//! The arguments, WHEEL.CFG, BOARD.TXT and PORT.CFG.

use beigebox::Problem;
use beigebox::kit::door::{DoorConfig, DropKind};
use beigebox::kit::text::TextFile;

pub const TOPICS: usize = 5;
const LINES: usize = 8 + TOPICS;
/// A bulletin written over one of these would destroy it.
const OWN_FILES: [&str; 6] = ["WHEEL.DAT", "WHEEL.TXT", "BOARD.TXT", "USERS.DAT", ".CFG", ".LST"];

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
            Some("local") => (Task::Play, &args[1..]),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plays {
    Unlimited,
    OnceADay,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub bbs: String,
    /// First and last name.
    pub sysop: [String; 2],
    /// Paths are as written; an empty one means none.
    pub drop_file: String,
    pub colour_bulletin: String,
    pub mono_bulletin: String,
    pub locked_baud: Option<u32>,
    pub plays: Plays,
    pub topics: [String; TOPICS],
}

impl Default for Config {
    fn default() -> Self {
        Self {
            bbs: "Beigebox".into(),
            sysop: Default::default(),
            drop_file: String::new(),
            colour_bulletin: r"C:\WHEEL\BULLET1.SCR".into(),
            mono_bulletin: r"C:\WHEEL\BULLET1.BBS".into(),
            locked_baud: None,
            plays: Plays::Unlimited,
            topics: ["COMPUTERS", "SPORTS", "ANIMALS", "THE BIBLE", "TRAVEL"].map(String::from),
        }
    }
}

impl Config {
    pub fn parse(file: &TextFile) -> Result<Self, Problem> {
        let lines: Vec<_> = file.lines().map(|(_, line)| value(line)).collect();
        let count = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        if count < LINES {
            let cause = format!("the file ends after {count} of its {LINES} lines");
            return Err(file.problem(count + 1, cause));
        }
        let text = |line: usize| lines[line - 1];
        let at = |line| move |cause| file.problem(line, cause);
        let mut config = Self {
            bbs: text(1).into(),
            sysop: [text(2).into(), text(3).into()],
            drop_file: text(4).into(),
            colour_bulletin: bulletin(text(5)).map_err(at(5))?,
            mono_bulletin: bulletin(text(6)).map_err(at(6))?,
            locked_baud: locked_baud(text(7)).map_err(at(7))?,
            plays: plays(text(8)).map_err(at(8))?,
            topics: Default::default(),
        };
        for (line, name) in (9..).zip(&mut config.topics) {
            *name = topic(text(line)).map_err(at(line))?;
        }
        Ok(config)
    }

    /// The file's lines.
    pub fn text(&self) -> Vec<String> {
        let (rate, plays) = (self.locked_text(), self.plays_text());
        let [first, last] = &self.sysop;
        let (colour, mono) = (&self.colour_bulletin, &self.mono_bulletin);
        let lines = [&self.bbs, first, last, &self.drop_file, colour, mono, &rate, &plays];
        lines.into_iter().chain(&self.topics).cloned().collect()
    }

    pub fn locked_text(&self) -> String {
        self.locked_baud.map_or("NO".into(), |baud| baud.to_string())
    }

    pub fn plays_text(&self) -> String {
        if self.plays == Plays::Unlimited { "U" } else { "O" }.into()
    }

    /// Whom a player should tell of a fault.
    pub fn sysop_title(&self) -> String {
        match self.sysop.join(" ").trim() {
            "" => "the sysop".into(),
            name => format!("the sysop ({name:.40})"),
        }
    }
}

/// A line less its margins, its quotes, and any note after `<--`.
pub fn value(line: &str) -> &str {
    let value = line.split("<--").next().unwrap_or(line).trim();
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(value, str::trim)
}

pub fn bulletin(path: &str) -> Result<String, String> {
    let upper = path.to_ascii_uppercase();
    if OWN_FILES.iter().any(|name| upper.trim_end_matches(['\\', '/', '.']).ends_with(name)) {
        return Err("a bulletin of that name could be written over a file that is needed".into());
    }
    Ok(path.into())
}

pub fn locked_baud(text: &str) -> Result<Option<u32>, String> {
    match (text.to_ascii_uppercase().as_str(), text.replace(',', "").parse()) {
        ("NO" | "N" | "0", _) => Ok(None),
        (_, Ok(baud @ 110..=115_200)) => Ok(Some(baud)),
        _ => Err(format!("the locked rate must be NO or from 110 to 115200, not \"{text:.30}\"")),
    }
}

pub fn plays(text: &str) -> Result<Plays, String> {
    match text.to_ascii_uppercase().as_str() {
        "U" | "UNLIMITED" => Ok(Plays::Unlimited),
        "O" | "ONCE" => Ok(Plays::OnceADay),
        _ => Err(format!("plays must be U (unlimited) or O (once a day), not \"{text:.30}\"")),
    }
}

pub fn topic(text: &str) -> Result<String, String> {
    if text.is_empty() { Err("the topic has no name".into()) } else { Ok(text.into()) }
}

/// A BBS package, as BOARD.TXT names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Package {
    pub word: &'static str,
    pub title: &'static str,
    pub drop_file: &'static str,
    pub kind: DropKind,
}

/// The first is the default.
pub const PACKAGES: [Package; 6] = [
    Package::new("WILDCAT", "Wildcat before 3.0", "CALLINFO.BBS", DropKind::CallInfo),
    Package::new("GAP", "GAP, or Wildcat from 3.0", "DOOR.SYS", DropKind::DoorSys),
    Package::new("PCB", "PCBoard", "PCBOARD.SYS", DropKind::PcBoard),
    Package::new("SPITFIRE", "Spitfire", "SFDOORS.DAT", DropKind::SfDoors),
    Package::new("QBBS", "QuickBBS", "DORINFO1.DEF", DropKind::DorInfo),
    Package::new("DOOR32", "Synchronet, Mystic and others", "DOOR32.SYS", DropKind::Door32),
];

impl Package {
    const fn new(
        word: &'static str,
        title: &'static str,
        drop_file: &'static str,
        kind: DropKind,
    ) -> Self {
        Self { word, title, drop_file, kind }
    }

    pub fn parse(file: &TextFile) -> Result<Self, Problem> {
        let Some((line, word)) = values(file).next() else { return Ok(PACKAGES[0]) };
        PACKAGES.into_iter().find(|package| package.word.eq_ignore_ascii_case(word)).ok_or_else(
            || {
                let words = PACKAGES.map(|package| package.word).join(", ");
                file.problem(line, format!("\"{word:.30}\" is none of {words}"))
            },
        )
    }
}

/// Applies PORT.CFG, and says how many ports it moves.
pub fn set_ports(file: &TextFile, config: &mut DoorConfig) -> Result<usize, Problem> {
    for (line, text) in values(file) {
        set_port(text, config).map_err(|cause| file.problem(line, cause))?;
    }
    Ok(values(file).count())
}

/// Applies a line such as `COM3 3E8 5`.
pub fn set_port(text: &str, config: &mut DoorConfig) -> Result<(), String> {
    let text = text.to_ascii_uppercase().replace("IRQ", " ");
    let words: Vec<_> = text.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty()).collect();
    let read = || {
        let [com, address, irq] = words[..] else { return None };
        let hex = address.trim_start_matches("0X").trim_start_matches("&H").trim_end_matches('H');
        let com = com.strip_prefix("COM")?.parse().ok()?;
        Some((com, u16::from_str_radix(hex, 16).ok()?, irq.parse().ok()?))
    };
    let (com, address, irq) = read().ok_or("this is not a port, address and IRQ, as COM3 3E8 5")?;
    config.set_jumpers(com, address, irq)
}

fn values(file: &TextFile) -> impl Iterator<Item = (usize, &str)> {
    file.lines().map(|(line, text)| (line, value(text))).filter(|(_, text)| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::{file, noise};
    use super::*;

    fn with_line(number: usize, text: &str) -> Result<Config, String> {
        let mut lines = Config::default().text();
        lines[number - 1] = text.into();
        Config::parse(&file(&lines.join("\n"))).map_err(|problem| problem.to_string())
    }

    #[test]
    fn notes_quotes_and_case_are_passed_over() {
        assert_eq!(with_line(7, " 19,200  <-- locked").unwrap().locked_baud, Some(19_200));
        assert_eq!(with_line(8, "\"o\"").unwrap().plays, Plays::OnceADay);
    }

    #[test]
    fn each_mistake_is_named_with_its_line() {
        for (line, text, cause) in [
            (5, "wheel.dat", "could be written over"),
            (7, "YES", "NO or from 110"),
            (8, "0", "U (unlimited) or O"),
            (10, "", "no name"),
            (13, "", "ends after 12 of its 13"),
        ] {
            let error = with_line(line, text).unwrap_err();
            assert!(
                error.starts_with(&format!("F, line {line}: ")) && error.contains(cause),
                "{error}"
            );
        }
    }

    #[test]
    fn board_txt_names_a_drop_file_and_wildcat_is_the_default() {
        let kinds = ["", "gap", "\nPCB ", "Spitfire", "QBBS"]
            .map(|text| Package::parse(&file(text)).unwrap().kind);
        use DropKind::*;
        assert_eq!(kinds, [CallInfo, DoorSys, PcBoard, SfDoors, DorInfo]);
        assert_eq!(Package::parse(&file("\nRBBS")).unwrap_err().line, Some(2));
    }

    #[test]
    fn a_port_may_be_spelt_in_several_ways() {
        let mut expected = DoorConfig::default();
        expected.set_jumpers(3, 0x2A0, 5).unwrap();
        for text in ["COM3 2A0 5", "com3: 0x2a0, irq5", "COM3,&H2A0,IRQ 5", "\nCOM3 02A0h 5\n"] {
            let mut config = DoorConfig::default();
            assert_eq!(
                (set_ports(&file(text), &mut config), &config),
                (Ok(1), &expected),
                "{text}"
            );
        }
    }

    #[test]
    fn whatever_is_accepted_reads_back_the_same() {
        let pieces = ["NO", "U", "COM3 ", "2A0 ", "5", "300", "<--", "é", " ", "\n"];
        let (mut chance, mut accepted) = (Chance::new(6), 0);
        for _ in 0..1000 {
            let text = noise(&mut chance, &pieces, 4);
            let blamed = set_ports(&file(&text), &mut DoorConfig::default()).err();
            assert!(
                blamed
                    .into_iter()
                    .chain(Package::parse(&file(&text)).err())
                    .all(|p| p.line.is_some())
            );
            if let Ok(config) = with_line(1 + chance.below(LINES), &text) {
                assert_eq!(Config::parse(&file(&config.text().join("\n"))), Ok(config));
                accepted += 1;
            }
        }
        assert!(accepted > 100);
    }
}
