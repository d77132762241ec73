//! The game as plain ASCII that scrolls, in colour for those who can take it.

use beigebox::kit::Colour::*;
use beigebox::kit::door::Page;

use super::super::bulletin;
use super::super::day::Day;
use super::super::rules::{Dollars, Round, WEDGES};
use super::super::scores::Scores;
use super::{CREDIT, Tone, View, money_ink, price, wrap};

const WHEEL: [&str; 5] =
    [r"    .-'|'-.  ", r"   / \ | / \ ", r"  (---(?)---)", r"   \ / | \ / ", r"    '-.|.-'  "];

#[derive(Default)]
pub struct Scroll {
    /// How far along its row the spin's pointer reaches.
    pointer_end: usize,
}

impl View for Scroll {
    fn backdrop(&mut self, page: &mut Page, bbs: &str) {
        let captions = ["", "W H E E L   O F   M I S F O R T U N E", CREDIT, bbs, ""];
        page.clear().line("");
        for ((art, caption), ink) in
            WHEEL.iter().zip(captions).zip([Grey, Yellow, Cyan, Grey, Grey])
        {
            page.ink(LightMagenta).text(art).ink(ink).line(format!("    {caption:.60}").trim_end());
        }
    }

    fn menu(&mut self, page: &mut Page, topics: &[String], scores: &Scores) {
        page.line("");
        let numbered = ('1'..).zip(topics.iter().map(String::as_str));
        for (key, topic) in numbered {
            page.ink(Yellow).text(&format!("   [{key}] ")).ink(White).line(&format!("{topic:.70}"));
        }
        for (key, title) in [('I', "Instructions"), ('T', "Top ten"), ('Q', "Quit")] {
            page.ink(Yellow).text(&format!("   [{key}] ")).ink(Grey).text(title);
        }
        page.ink(LightMagenta).line(&format!("\n\n {}", bulletin::champion(scores, 35)));
    }

    fn top_ten(&mut self, page: &mut Page, bbs: &str, scores: &Scores, today: Day) {
        bulletin::draw(page, false, bbs, scores, today);
    }

    fn standing(&mut self, page: &mut Page, _: &str, score: Dollars, place: &str) {
        page.ink(Grey).text(" Score ").ink(money_ink(score)).text(&score.to_string());
        page.ink(Grey).line(format!("   {place}").trim_end());
    }

    fn topic(&mut self, page: &mut Page, topic: &str) {
        page.ink(LightCyan).line(&format!("\n --- {topic:.68} ---"));
    }

    fn start_spin(&mut self, page: &mut Page) {
        let values: String = WEDGES.iter().map(|value| format!("{value:>4} ")).collect();
        page.ink(Yellow).line(&format!("\n  {}", values.trim_end())).ink(White);
    }

    /// A carriage return is all the cursor movement that this needs.
    fn point_at(&mut self, page: &mut Page, wedge: usize) {
        let row = format!("   {}/^\\", "     ".repeat(wedge));
        let width = std::mem::replace(&mut self.pointer_end, row.len());
        page.column(0).text(&format!("{row:<width$}"));
    }

    fn stop_at(&mut self, page: &mut Page, wedge: usize) {
        self.point_at(page, wedge);
        page.line("");
    }

    fn round(&mut self, page: &mut Page, round: &Round) {
        let [terms, value] = price(round);
        self.update(page.text(" ").ink(Grey).text(&terms).ink(LightGreen).line(&value), round);
    }

    fn update(&mut self, page: &mut Page, round: &Round) {
        let called: String = round.called().iter().map(|letter| format!(" {letter}")).collect();
        let called = if called.is_empty() { called } else { format!("Called:{called}") };
        let left = format!("Consonants left: {}", round.consonants_left());
        let letters = round.blocks().into_iter().map(|block| block.unwrap_or('?'));
        blocks(page, &String::from_iter(letters), [&left, &called]);
    }

    fn reveal(&mut self, page: &mut Page, round: &Round, solved: bool) {
        blocks(page, round.word(), [if solved { "*** SOLVED ***" } else { "" }, ""]);
    }

    fn say(&mut self, page: &mut Page, tone: Tone, text: &str) {
        page.ink(tone.ink());
        wrap(text).iter().for_each(|line| _ = page.text(" ").line(line));
    }

    fn prompt(&mut self, page: &mut Page, text: &str) {
        page.ink(Yellow).text(&format!("\n {text} ")).ink(White);
    }
}

/// `notes` go beside the blocks and below them.
fn blocks(page: &mut Page, letters: &str, notes: [&str; 2]) {
    let edge = format!("   +{}", "---+".repeat(letters.len()));
    let row: String = letters.chars().map(|letter| format!(" {letter} |")).collect();
    page.ink(Cyan).line(&format!("\n{edge}")).ink(White).text(&format!("   |{row}"));
    page.ink(Grey).line(format!("   {}", notes[0]).trim_end()).ink(Cyan).line(&edge);
    if !notes[1].is_empty() {
        page.ink(Grey).line(&format!(" {}", notes[1]));
    }
}
