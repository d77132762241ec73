//! WHEEL.DAT: the champion on line 1, and then this month's players.

use std::cmp::Reverse;
use std::collections::HashSet;

use beigebox::Problem;
use beigebox::kit::text::{TextFile, harmless};

use super::day::Day;
use super::quoted;
use super::rules::Dollars;

const NAME_LIMIT: usize = 35;
/// Holds line 1 until somebody has won a month.
const NOBODY: &str = "Nobody yet";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: String,
    /// A player's last play; for the champion, a day in the month now being played.
    pub date: Day,
    pub score: Dollars,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Line {
    Read(Entry),
    /// Written back as it is, for the sysop to mend.
    Unread {
        text: String,
        cause: String,
    },
    Blank,
}

/// The first line is never [`Line::Blank`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scores {
    /// Blank lines before the champion's, kept so that line numbers stay true.
    margin: usize,
    lines: Vec<Line>,
}

impl Entry {
    fn parse(text: &str) -> Result<Self, String> {
        let fields = quoted::fields(text.trim_end_matches([',', ' ', '\t']));
        let [name, date, score] = &fields[..] else {
            return Err("the line is not \"name\",\"MM-DD-YYYY\",\"score\"".into());
        };
        let name = Some(harmless(name, NAME_LIMIT)).filter(|name| !name.is_empty());
        let digits = score.trim().replacen('$', "", 1);
        let whole = digits.strip_suffix(".00").or(digits.strip_suffix(".0")).unwrap_or(&digits);
        let dollars = whole.parse().map(Dollars);
        Ok(Self {
            name: name.ok_or("the name is missing")?,
            date: Day::parse(date).ok_or(format!("\"{date:.20}\" is not a date as MM-DD-YYYY"))?,
            score: dollars.map_err(|_| format!("\"{score:.20}\" is not a whole number"))?,
        })
    }

    fn is_for(&self, name: &str) -> bool {
        self.name.to_uppercase() == name.to_uppercase()
    }
}

impl Line {
    fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Read(entry) => Some(entry),
            _ => None,
        }
    }

    fn entry_mut(&mut self) -> Option<&mut Entry> {
        if let Self::Read(entry) = self { Some(entry) } else { None }
    }
}

impl Scores {
    pub fn parse(file: &TextFile) -> Self {
        let margin = file.lines().take_while(|(_, text)| text.trim().is_empty()).count();
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        for (_, text) in file.lines().skip(margin) {
            let unread = |cause| Line::Unread { text: text.into(), cause };
            lines.push(match Entry::parse(text) {
                _ if text.trim().is_empty() => Line::Blank,
                Ok(entry) if lines.is_empty() || seen.insert(entry.name.to_uppercase()) => {
                    Line::Read(entry)
                }
                Ok(entry) => unread(format!("{} has an earlier line already", entry.name)),
                Err(cause) => unread(cause),
            });
        }
        lines.truncate(
            lines.iter().rposition(|line| *line != Line::Blank).map_or(0, |last| last + 1),
        );
        Self { margin: if lines.is_empty() { 0 } else { margin }, lines }
    }

    /// The file's lines.
    pub fn text(&self) -> Vec<String> {
        let lines = self.lines.iter().map(|line| match line {
            Line::Read(Entry { name, date, score }) => {
                format!(r#""{name}","{date}","{}""#, score.0)
            }
            Line::Unread { text, .. } => text.clone(),
            Line::Blank => String::new(),
        });
        std::iter::repeat_n(String::new(), self.margin).chain(lines).collect()
    }

    /// The lines that cannot be read.
    pub fn problems(&self, path: &str) -> Vec<Problem> {
        let problems =
            (self.margin + 1..).zip(&self.lines).filter_map(|(number, line)| match line {
                Line::Unread { cause, .. } => Some(Problem::at(path, number, cause)),
                _ => None,
            });
        problems.collect()
    }

    pub fn champion(&self) -> Option<&Entry> {
        self.lines.first()?.entry().filter(|entry| entry.name != NOBODY || entry.score.0 != 0)
    }

    /// Best first; of two who are level, the one who joined first.
    pub fn ranking(&self) -> Vec<&Entry> {
        let mut players: Vec<_> = self.players().collect();
        players.sort_by_key(|player| Reverse(player.score));
        players
    }

    /// A player's entry, and their place from 1.
    pub fn standing(&self, name: &str) -> Option<(usize, &Entry)> {
        (1..).zip(self.ranking()).find(|(_, player)| player.is_for(name))
    }

    pub fn has_played(&self, name: &str, day: Day) -> bool {
        self.players().any(|player| player.is_for(name) && player.date == day)
    }

    /// Brings the file up to `today`. In a new month that crowns the leader and clears the scores.
    pub fn turn_calendar(&mut self, today: Day) {
        let date = today.first_of_month();
        let nobody = Entry { name: NOBODY.into(), date, score: Dollars(0) };
        if self.lines.is_empty() {
            return self.lines.push(Line::Read(nobody));
        }
        let reigning = self.lines[0].entry().cloned();
        let latest_play = self.players().map(|player| player.date).max();
        let Some(month) = reigning.as_ref().map(|entry| entry.date).or(latest_play) else { return };
        // How long ago the last play was, in months; less than 0 if the calendar has been set back.
        let since_play = latest_play.map(|play| today.months_since(play));
        match (today.months_since(month), reigning) {
            // The sysop has changed only the month on line 1, as the original allowed.
            (months @ 1.., Some(reigning)) if months % 12 == 0 && since_play == Some(0) => {
                self.lines[0] = Line::Read(Entry { date, ..reigning });
            }
            (1.., reigning) => {
                let leader =
                    self.ranking().first().copied().filter(|best| best.score.0 > 0).cloned();
                let champion = Entry { date, ..leader.or(reigning).unwrap_or(nobody) };
                self.lines.retain(|line| matches!(line, Line::Unread { .. }));
                self.lines.insert(0, Line::Read(champion));
            }
            // A date far ahead would stop the months for good. One month ahead is left alone,
            // since another node's clock may just have passed midnight.
            // If plays are dated ahead too, it is today that is wrong.
            (..-1, Some(reigning)) if since_play.is_none_or(|months| months >= 0) => {
                self.lines[0] = Line::Read(Entry { date, ..reigning });
            }
            _ => {}
        }
    }

    /// Adds to a player's score, for a word that was begun on `date`.
    ///
    /// The calendar must have been turned first, so that line 1 is taken.
    pub fn credit(&mut self, name: &str, date: Day, amount: Dollars) {
        let Dollars(score) = &mut self.player(name, date).score;
        *score = score.saturating_add(amount.0);
    }

    /// Notes that a player has begun a word.
    pub fn begin(&mut self, name: &str, today: Day) {
        self.player(name, today).date = today;
    }

    /// Everybody who has a line.
    pub fn names(&self) -> Vec<String> {
        self.champion().into_iter().chain(self.players()).map(|entry| entry.name.clone()).collect()
    }

    /// Gives a player's lines another name. If that has a line too, the two become one.
    pub fn rename(&mut self, old: &str, new: &str) {
        let line_of = |name| {
            (1..self.lines.len()).find(|&at| self.lines[at].entry().is_some_and(|e| e.is_for(name)))
        };
        if let (Some(from), Some(_)) = (line_of(old), line_of(new))
            && let Line::Read(Entry { date, score, .. }) = self.lines.remove(from)
        {
            let player = self.player(new, date);
            (player.date, player.score.0) =
                (player.date.max(date), player.score.0.saturating_add(score.0));
        }
        for entry in self.lines.iter_mut().filter_map(Line::entry_mut).filter(|e| e.is_for(old)) {
            entry.name = new.into();
        }
    }

    /// A player's entry, which is added with `date` if they have none.
    fn player(&mut self, name: &str, date: Day) -> &mut Entry {
        if !self.players().any(|player| player.is_for(name)) {
            self.lines.push(Line::Read(Entry { name: name.into(), date, score: Dollars(0) }));
        }
        let mut entries = self.lines.iter_mut().filter_map(Line::entry_mut);
        entries.rfind(|entry| entry.is_for(name)).expect("it is there, or has just been added")
    }

    fn players(&self) -> impl Iterator<Item = &Entry> {
        self.lines.iter().skip(1).filter_map(Line::entry)
    }
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::{file, noise};
    use super::*;

    const MARCH: &str = "Old,03-01-1990,90\nAnn,03-05-1990,40\nBob,03-06-1990,70\nCy,03-07-1990,70";

    fn on(day: &str, text: &str) -> Scores {
        let mut scores = Scores::parse(&file(text));
        scores.turn_calendar(Day::parse(day).unwrap());
        scores
    }

    #[test]
    fn neither_a_call_with_an_old_date_nor_an_old_year_on_line_1_clears_the_month() {
        let after_old_call = on("04-22-1984", MARCH).text().join("\n");
        assert_eq!(on("03-20-1990", &after_old_call).ranking().len(), 3);
        assert_eq!(on("03-20-1990", &MARCH.replacen("1990", "1988", 1)), on("03-20-1990", MARCH));
    }

    #[test]
    fn a_new_month_or_year_crowns_the_leader_and_clears_the_rest() {
        assert_eq!(on("03-31-1990", MARCH).ranking().len(), 3);
        assert_eq!(on("04-09-1990", MARCH).text(), [r#""Bob","04-01-1990","70""#]);
        assert_eq!(on("03-09-1991", MARCH).text(), [r#""Bob","03-01-1991","70""#]);
    }

    #[test]
    fn the_champion_outlasts_a_month_in_which_nobody_made_money() {
        let scores = on("04-09-1990", "Old,03-01-1990,90\nAnn,03-05-1990,-20");
        assert_eq!(scores.text(), [r#""Old","04-01-1990","90""#]);
    }

    #[test]
    fn a_score_may_be_spelt_as_a_spreadsheet_saves_it() {
        let score =
            |text| Entry::parse(&format!("Ann,3/5/90,{text}")).ok().map(|entry| entry.score.0);
        assert_eq!(
            ["-$40", "40.00", "\" 40\",", "40.5"].map(score),
            [Some(-40), Some(40), Some(40), None]
        );
    }

    #[test]
    fn a_clock_that_goes_back_clears_nothing() {
        assert_eq!(on("02-28-1990", MARCH), on("03-09-1990", MARCH));
        assert_eq!(on("06-15-1989", MARCH), on("03-09-1990", MARCH));
        // Only line 1 is ahead here, so it is line 1 that is wrong.
        let scores = on("03-09-1990", &MARCH.replacen("1990", "2090", 1));
        assert_eq!(
            (scores.text()[0].as_str(), scores.ranking().len()),
            (r#""Old","03-01-1990","90""#, 3)
        );
    }

    #[test]
    fn the_champion_plays_on_a_line_of_their_own_in_any_case_of_name() {
        let (mut scores, day) =
            (on("03-09-1990", "Old,03-09-1990,90"), Day::parse("03-09-1990").unwrap());
        assert!(!scores.has_played("Old", day));
        scores.begin("Old", day);
        scores.credit("OLD", day, Dollars(-20));
        assert!(scores.has_played("old", day));
        assert_eq!(scores.text(), [r#""Old","03-09-1990","90""#, r#""Old","03-09-1990","-20""#]);
    }

    #[test]
    fn a_new_name_takes_the_title_along_and_joins_any_line_that_it_has() {
        let mut scores = on("03-09-1990", &MARCH.replace("Old", "ann"));
        scores.rename("Ann", "annie");
        scores.rename("Cy", "Bob");
        let expected = "annie,03-01-1990,90\nannie,03-05-1990,40\nBob,03-07-1990,140";
        assert_eq!(scores, on("03-09-1990", expected));
    }

    #[test]
    fn a_bad_first_line_moves_down_only_when_there_is_a_champion_to_take_its_place() {
        let text = "Old,someday,90\nAnn,03-05-1990,40\nann,03-05-1990,1";
        let problems = on("03-09-1990", text).problems("F");
        assert!(problems.iter().map(Problem::to_string).eq([
            "F, line 1: \"someday\" is not a date as MM-DD-YYYY",
            "F, line 3: ann has an earlier line already",
        ]));
        assert_eq!(
            on("04-01-1990", text).text()[..2],
            [r#""Ann","04-01-1990","40""#, "Old,someday,90"]
        );
    }

    #[test]
    fn whatever_is_read_no_bad_line_is_lost_and_the_result_reads_back() {
        let pieces = [
            "\nAnn,03-05-1990,40",
            "\nBob,3/6/90,-7",
            "\n",
            "\n",
            "x",
            ",",
            "\"",
            "9999999999999999999",
        ];
        let (mut chance, day) = (Chance::new(3), Day::parse("04-09-1990").unwrap());
        for _ in 0..1000 {
            let mut scores = Scores::parse(&file(&noise(&mut chance, &pieces, 12)));
            let before = scores.text();
            let bad: Vec<_> =
                scores.problems("F").iter().map(|p| &before[p.line.unwrap() - 1]).collect();
            scores.turn_calendar(day);
            scores.credit("Zoë", day, Dollars(5));
            let after = scores.text();
            assert!(bad.iter().all(|line| after.contains(line)), "{before:?} {after:?}");
            let again = Scores::parse(&file(&after.join("\n")));
            assert_eq!(again.standing("Zoë").unwrap().1.score, Dollars(5), "{after:?}");
        }
    }
}
