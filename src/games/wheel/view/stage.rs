//! The game on one screen, of which only what changes is sent again.
//!
//! The title and the wheel arrive once. Beside the wheel is a panel for the menu, the word or the
//! top ten; below are the player's standing, a message and the prompt.

use beigebox::kit::Attr;
use beigebox::kit::Colour::{self, *};
use beigebox::kit::door::Page;

use super::super::bulletin::{self, PLACES};
use super::super::day::Day;
use super::super::rules::{Dollars, Round};
use super::super::scores::Scores;
use super::{CREDIT, Tone, View, money_ink, place_text, price, wheel, wrap};

/// The height of screen that it needs.
pub const ROWS: usize = 24;

const PANEL: usize = 34;
const PANEL_TOP: usize = wheel::TOP;
const PRICE_ROW: usize = PANEL_TOP + 2;
const BLOCKS_ROW: usize = PANEL_TOP + 4;
const LEFT_ROW: usize = PANEL_TOP + 8;
const CALLED_ROW: usize = PANEL_TOP + 10;
const STANDING_ROW: usize = wheel::TOP + wheel::HEIGHT + 1;
const MESSAGE_ROW: usize = STANDING_ROW + 2;
const MESSAGE_ROWS: usize = 3;
const PROMPT_ROW: usize = MESSAGE_ROW + 2;
const LEFT_LABEL: &str = "Consonants left  ";
const CALLED_LABEL: &str = "Called           ";

const TITLE: [[&str; 2]; 2] = [
    ["   █ █ █ █ █ █▀▀ █▀▀ █     █▀█ █▀▀   ", "█▀▄▀█ █ █▀ █▀▀ █▀█ █▀█ ▀█▀ █ █ █▄ █ █▀▀"],
    ["   ▀▄▀▄▀ █▀█ ██▄ ██▄ █▄▄   █▄█ █▀    ", "█ ▀ █ █ ▄█ █▀  █▄█ █▀▄  █  █▄█ █ ▀█ ██▄"],
];

/// What is on the caller's screen.
#[derive(Default)]
pub struct Stage {
    lit: Option<usize>,
    /// The rows that hold something, in the panel and below the standing.
    panel_rows: Vec<usize>,
    foot_rows: Vec<usize>,
    /// How many rows of message there are, if the player has yet to answer a prompt below them.
    message_rows: Option<usize>,
    standing: String,
    blocks: Vec<Option<char>>,
}

impl Stage {
    fn clear_panel(&mut self, page: &mut Page) {
        page.style(Attr::PLAIN);
        self.panel_rows.drain(..).for_each(|row| _ = page.goto(PANEL, row).erase_line());
    }

    fn clear_foot(&mut self, page: &mut Page) {
        page.style(Attr::PLAIN);
        self.foot_rows.drain(..).for_each(|row| _ = page.goto(0, row).erase_line());
        self.message_rows = None;
    }

    fn panel<'a>(&mut self, page: &'a mut Page, row: usize) -> &'a mut Page {
        if !self.panel_rows.contains(&row) {
            self.panel_rows.push(row);
        }
        page.goto(PANEL, row)
    }

    /// Draws the blocks from `first` on, each as its colour and letter.
    fn draw_blocks(&mut self, page: &mut Page, first: usize, blocks: &[(Colour, char)]) {
        for (row, edge) in (BLOCKS_ROW..).zip(["▄▄▄", "", "▀▀▀"]) {
            page.goto(PANEL + 4 * first, row);
            for (index, &(paper, letter)) in blocks.iter().enumerate() {
                let ink = if paper == Grey { Black } else { White };
                if edge.is_empty() {
                    if index > 0 {
                        page.style(Attr::ink(ink)).text(" ");
                    }
                    page.style(Attr::ink(ink).on(paper)).text(&format!(" {letter} "));
                } else {
                    page.ink(paper).text(if index > 0 { " " } else { "" }).text(edge);
                }
            }
        }
    }

    fn draw_called(&mut self, page: &mut Page, round: &Round, from: usize) {
        page.goto(PANEL + CALLED_LABEL.len() + 2 * from, CALLED_ROW);
        for &letter in round.called().iter().skip(from) {
            page.ink(if round.word().contains(letter) { White } else { LightRed });
            page.text(&format!("{letter} "));
        }
        let left = round.consonants_left();
        page.goto(PANEL + LEFT_LABEL.len(), LEFT_ROW).ink(Yellow).text(&left.to_string());
        // Only the one that has just gone need be rubbed out.
        if from == 0 {
            page.text(&" ■".repeat(left));
        } else {
            page.goto(PANEL + LEFT_LABEL.len() + 1 + 2 * left, LEFT_ROW);
        }
        page.erase_line();
    }
}

fn look(block: Option<char>) -> (Colour, char) {
    block.map_or((Blue, '?'), |letter| (Grey, letter))
}

impl View for Stage {
    fn backdrop(&mut self, page: &mut Page, bbs: &str) {
        *self = Self { lit: self.lit, ..Self::default() };
        page.clear();
        for [wheel_of, misfortune] in TITLE {
            page.ink(Yellow).text(wheel_of).ink(LightRed).line(misfortune);
        }
        page.ink(Cyan).text(&format!("   {bbs:.28}")).column(76 - CREDIT.len()).text(CREDIT);
        wheel::draw(page, self.lit);
    }

    fn menu(&mut self, page: &mut Page, topics: &[String], scores: &Scores) {
        self.clear_panel(page);
        self.panel(page, PANEL_TOP).ink(LightCyan).text("Pick a topic");
        for (index, topic) in topics.iter().enumerate() {
            self.panel(page, PANEL_TOP + 2 + index).ink(Yellow).text(&format!("{}  ", index + 1));
            page.ink(White).text(&format!("{topic:.42}"));
        }
        self.panel(page, PANEL_TOP + 8);
        for (key, title) in [("I", "  Instructions   "), ("T", "  Top ten   "), ("Q", "  Quit")] {
            page.ink(Yellow).text(key).ink(Grey).text(title);
        }
        self.panel(page, PANEL_TOP + 10)
            .ink(LightMagenta)
            .text(&format!("{:.45}", bulletin::champion(scores, 22)));
    }

    fn top_ten(&mut self, page: &mut Page, _: &str, scores: &Scores, today: Day) {
        self.clear_panel(page);
        self.panel(page, PANEL_TOP)
            .ink(LightCyan)
            .text(&format!("Top ten for {}", today.month_name()));
        let ranking = scores.ranking();
        for (place, player) in (1..=PLACES).zip(&ranking) {
            self.panel(page, PANEL_TOP + 1 + place).ink(if place == 1 { Yellow } else { White });
            page.text(&format!("{place:2}  {:<28.28}", player.name));
            page.ink(money_ink(player.score)).text(&format!(" {:>9.12}", player.score));
        }
        if ranking.is_empty() {
            self.panel(page, PANEL_TOP + 2).ink(Grey).text("Nobody has played this month.");
        }
        self.say(page, Tone::Plain, &bulletin::champion(scores, 35));
    }

    fn standing(
        &mut self,
        page: &mut Page,
        name: &str,
        score: Dollars,
        place: Option<(usize, usize)>,
    ) {
        let figures = format!("Score {score:<10} {}", place_text(place));
        if self.standing == figures {
            return;
        }
        let bar = Attr::ink(White).on(Blue);
        if self.standing.is_empty() {
            page.goto(0, STANDING_ROW).style(bar).text(&format!(" {name:<0$.0$} ", PANEL - 2));
        } else {
            page.goto(PANEL, STANDING_ROW).style(bar);
        }
        let width = if self.standing.is_empty() {
            super::WIDTH - PANEL
        } else {
            self.standing.len().max(figures.len())
        };
        page.text(&format!("{figures:<width$.0$}", super::WIDTH - PANEL)).style(Attr::PLAIN);
        self.standing = figures;
    }

    fn topic(&mut self, page: &mut Page, topic: &str) {
        self.clear_panel(page);
        self.panel(page, PANEL_TOP).ink(LightCyan).text(&format!("{topic:.45}"));
    }

    fn start_spin(&mut self, page: &mut Page) {
        self.clear_foot(page);
        self.panel(page, PRICE_ROW).text("Round it goes...");
    }

    fn point_at(&mut self, page: &mut Page, wedge: usize) {
        match self.lit.replace(wedge) {
            Some(old) if old == wedge => return,
            Some(old) => wheel::light(page, old, false),
            None => {}
        }
        wheel::light(page, wedge, true);
    }

    fn stop_at(&mut self, page: &mut Page, wedge: usize) {
        self.point_at(page, wedge);
    }

    fn round(&mut self, page: &mut Page, round: &Round) {
        price(self.panel(page, PRICE_ROW), round);
        self.blocks = round.blocks();
        self.panel_rows.extend(BLOCKS_ROW..BLOCKS_ROW + 3);
        self.draw_blocks(page, 0, &round.blocks().into_iter().map(look).collect::<Vec<_>>());
        self.panel(page, LEFT_ROW).ink(Grey).text(LEFT_LABEL);
        self.panel(page, CALLED_ROW).text(CALLED_LABEL.trim_end());
        self.draw_called(page, round, 0);
    }

    fn update(&mut self, page: &mut Page, round: &Round) {
        let before = std::mem::replace(&mut self.blocks, round.blocks());
        for (index, block) in round.blocks().into_iter().enumerate() {
            if before.get(index) != Some(&block) {
                self.draw_blocks(page, index, &[look(block)]);
            }
        }
        self.draw_called(page, round, round.called().len().saturating_sub(1));
    }

    fn reveal(&mut self, page: &mut Page, round: &Round, solved: bool) {
        let paper = |block: Option<char>| match (solved, block) {
            (true, _) => Green,
            (false, Some(_)) => Grey,
            (false, None) => Red,
        };
        let blocks: Vec<_> =
            round.blocks().into_iter().map(paper).zip(round.word().chars()).collect();
        self.draw_blocks(page, 0, &blocks);
        if round.is_uncovered() {
            self.draw_called(page, round, round.called().len().saturating_sub(1));
        }
    }

    fn say(&mut self, page: &mut Page, tone: Tone, text: &str) {
        self.clear_foot(page);
        page.ink(tone.ink());
        for (row, line) in (MESSAGE_ROW..MESSAGE_ROW + MESSAGE_ROWS).zip(wrap(text)) {
            page.goto(1, row).text(&line);
            self.foot_rows.push(row);
        }
        page.line("");
        self.message_rows = Some(self.foot_rows.len());
    }

    /// A message stays for one prompt, and goes with the next.
    fn prompt(&mut self, page: &mut Page, text: &str) {
        let rows = self.message_rows.take().unwrap_or_else(|| {
            self.clear_foot(page);
            0
        });
        let row = PROMPT_ROW.max(MESSAGE_ROW + rows);
        self.foot_rows.push(row);
        page.goto(1, row).ink(Yellow).text(text).ink(White).text(" ");
    }
}
