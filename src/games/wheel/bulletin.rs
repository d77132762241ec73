//! The top ten, with the champion, in colour and in plain ASCII.

use beigebox::kit::Attr;
use beigebox::kit::Colour::*;
use beigebox::kit::door::Page;

use super::day::Day;
use super::scores::Scores;

pub const PLACES: usize = 10;
const WIDTH: usize = 66;
const MARGIN: &str = "      ";
const TITLE: &str = "W H E E L   O F   M I S F O R T U N E";
/// The title with its rules, the headings, a full list and the champion.
const MOST_LINES: usize = PLACES + 8;

/// Whether a file is a bulletin, from its title to its champion, and nothing more.
pub fn is_one(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<_> = text.lines().collect();
    // In colour, the last line end is followed by an escape sequence.
    let last = lines.iter().rposition(|line| line.contains(' ')).unwrap_or(0);
    let has = |line: usize, words| lines.get(line).is_some_and(|line| line.contains(words));
    last < MOST_LINES && has(2, TITLE) && has(3, "Top ten for") && has(last, "Champion: ")
}

/// What goes to the BBS's folder.
pub fn file(ansi: bool, bbs: &str, scores: &Scores, today: Day) -> Page {
    let mut page = Page::new(ansi);
    if ansi {
        page.clear();
    }
    draw(&mut page, ansi, bbs, scores, today);
    page
}

/// `ibm` allows the line-drawing characters.
pub fn draw(page: &mut Page, ibm: bool, bbs: &str, scores: &Scores, today: Day) {
    let [top, bottom, thin] = if ibm { ["▄", "▀", "─"] } else { ["=", "=", "-"] };
    let rule =
        |page: &mut Page, stroke: &str| _ = page.ink(Blue).text(MARGIN).line(&stroke.repeat(WIDTH));
    let month = format!("Top ten for {}", today.month_name());
    let place = if bbs.is_empty() { month } else { format!("{month} on {bbs:.34}") };
    rule(page.line(""), top);
    for (ink, text) in [(Yellow, TITLE), (LightCyan, &place)] {
        let text = format!("{text:^WIDTH$}");
        if ibm {
            page.text(MARGIN).style(Attr::ink(ink).on(Blue)).text(&text).style(Attr::PLAIN);
        } else {
            page.text(MARGIN).ink(ink).text(text.trim_end());
        }
        page.line("");
    }
    rule(page, bottom);
    let heads = format!("{MARGIN}  {:>2}  {:<35} {:>10}  Last played", "#", "Player", "Score");
    page.ink(Cyan).line(&heads);
    let ranking = scores.ranking();
    for (place, player) in (1..=PLACES).zip(&ranking) {
        page.ink(if place == 1 { Yellow } else { White });
        page.text(&format!("{MARGIN}  {place:2}  {:<35}", player.name));
        page.ink(if player.score.0 < 0 { LightRed } else { LightGreen });
        page.text(&format!(" {:>10}", player.score)).ink(Grey).line(&format!("   {}", player.date));
    }
    if ranking.is_empty() {
        page.ink(Grey).line(&format!(
            "{MARGIN}      Nobody has played this month. First place is going cheap."
        ));
    }
    rule(page, thin);
    page.ink(LightMagenta).line(&format!("{MARGIN}  {}", champion(scores, 35))).style(Attr::PLAIN);
}

pub fn champion(scores: &Scores, name_limit: usize) -> String {
    match scores.champion() {
        Some(entry) => format!("Champion: {:.name_limit$}, with {}", entry.name, entry.score),
        None => "Champion: nobody yet".into(),
    }
}
