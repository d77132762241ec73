//! WHEEL.CFG.

use beigebox::Problem;

use beigebox::kit::text::TextFile;

pub const TOPICS: usize = 5;
pub const LINES: usize = 8 + TOPICS;
/// A bulletin written over one of these would destroy it.
const OWN_FILES: [&str; 6] = ["WHEEL.DAT", "WHEEL.TXT", "BOARD.TXT", "USERS.DAT", ".CFG", ".LST"];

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
    fn whatever_is_accepted_reads_back_the_same() {
        let pieces = ["NO", "U", "COM3 ", "2A0 ", "5", "300", "<--", "é", " ", "\n"];
        let (mut chance, mut accepted) = (Chance::new(6), 0);
        for _ in 0..1000 {
            let text = noise(&mut chance, &pieces, 4);
            if let Ok(config) = with_line(1 + chance.below(LINES), &text) {
                assert_eq!(Config::parse(&file(&config.text().join("\n"))), Ok(config));
                accepted += 1;
            }
        }
        assert!(accepted > 100);
    }
}
