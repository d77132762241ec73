//! The ADVENT folder: the menu, and each adventure's files.

use beigebox::kit::Art;
use beigebox::kit::text::TextFile;
use beigebox::{Files, Problem};

use super::story::{self, Question};

pub const FOLDER: &str = r"C:\ADVENT";
pub const MENU_FILE: &str = "MENU.DAT";
pub const MOST_GAMES: usize = 40;
pub const SIZE_LIMIT: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Menu {
    file: TextFile,
    /// Game *n* is the *n*th, with the line that it is on.
    titles: Vec<(usize, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adventure {
    pub intro: Option<Art>,
    pub questions: Vec<Question>,
    pub winner: Option<Art>,
}

impl Menu {
    pub fn new(file: TextFile) -> Self {
        let titles = file.lines().map(|(line, title)| (line, title.trim().replace('\t', " ")));
        Self { titles: titles.filter(|(_, title)| !title.is_empty()).collect(), file }
    }

    pub fn load(files: &Files) -> Result<Self, Problem> {
        let path = format!("{FOLDER}\\{MENU_FILE}");
        let file = TextFile::read(files, &path, SIZE_LIMIT)?;
        file.map(Self::new).ok_or_else(|| Problem::new(path, "the file is missing"))
    }

    /// The titles that can be chosen.
    pub fn titles(&self) -> Vec<&str> {
        self.titles.iter().take(MOST_GAMES).map(|(_, title)| title.as_str()).collect()
    }

    /// What is wrong with the menu itself.
    pub fn problem(&self) -> Option<Problem> {
        if self.titles.is_empty() {
            return Some(self.file.problem(1, "there are no titles"));
        }
        let cause = format!("a menu can have only {MOST_GAMES} games");
        self.titles.get(MOST_GAMES).map(|(line, _)| self.file.problem(*line, cause))
    }

    /// Blames the title of a game whose file is not there.
    pub fn missing(&self, number: usize) -> Problem {
        let cause = format!("GAME.{number} is missing");
        match number.checked_sub(1).and_then(|index| self.titles.get(index)) {
            Some((line, _)) => self.file.problem(*line, cause),
            None => Problem::new(FOLDER, cause),
        }
    }
}

impl Adventure {
    pub fn load(files: &Files, menu: &Menu, number: usize) -> Result<Self, Vec<Problem>> {
        let path = |stem: &str| format!("{FOLDER}\\{stem}.{number}");
        let game = TextFile::read(files, &path("GAME"), SIZE_LIMIT).map_err(|problem| [problem])?;
        let (questions, problems) = story::parse(&game.ok_or([menu.missing(number)])?);
        if !problems.is_empty() {
            return Err(problems);
        }
        let screen = |stem| Art::read(files, &path(stem), SIZE_LIMIT).map_err(|problem| [problem]);
        Ok(Self { intro: screen("INTRO")?, questions, winner: screen("WINNER")? })
    }
}
