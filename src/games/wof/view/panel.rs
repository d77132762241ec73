//! The Loader's panel: how the game stands, for a caller who is logging on.

use beigebox::kit::door::Page;

use super::super::config::LoaderInfo;
use super::super::config::palette::Role::*;
use super::super::rules::game::{Finish, Game};
use super::super::rules::puzzle::Letter;
use super::look::{self, Look};
use super::{TITLE, money};

/// Inside the frame: room for a label and the longest puzzle.
const INSIDE: usize = 63;
const GUESSED_WIDTH: usize = 19;
const ARROW: &str = "<---";

pub fn panel(page: &mut Page, look: &Look, game: &Game, info: LoaderInfo) {
    let mut areas = Vec::new();
    if info.shows_last() {
        areas.push(winner("Last winner", game.winners.first()));
    }
    if info.shows_current() {
        areas.push(current(game, look));
    }
    if info.shows_bonus() {
        areas.push(winner("Bonus round", game.bonus_winner.as_ref()));
    }
    let title = format!(" {} 6.0 ", TITLE.to_uppercase());
    page.text("\n");
    if look.lean {
        look.subheading(page, title.trim());
        return areas.iter().flatten().for_each(|row| look.line(page, row));
    }
    let [top, divider, foot, side] = match look.is_ibm() {
        true => [["╔", "═", "╗"], ["╟", "─", "╢"], ["╚", "═", "╝"], ["║"; 3]],
        false => [[".", "=", "."], ["|", "-", "|"], ["'", "=", "'"], ["|"; 3]],
    };
    let edge = |[left, fill, right]: [&str; 3], title: &str| {
        let (room, title) = (INSIDE + 2 - title.len(), Heading.on(title));
        let [before, after] = [room / 2, room.div_ceil(2)].map(|length| fill.repeat(length));
        format!("{}{title}{}", Frame.on(format!("{left}{before}")), Frame.on(after + right))
    };
    for (index, area) in areas.iter().enumerate() {
        look.line(page, &if index == 0 { edge(top, &title) } else { edge(divider, "") });
        for row in area {
            look.text(page, &format!("{} {row}", Frame.on(side[0])));
            if look.is_ansi() {
                page.column(INSIDE + 3);
            } else {
                page.text(&" ".repeat((INSIDE + 1).saturating_sub(look::width(row))));
            }
            look.line(page, &Frame.on(side[0]));
        }
    }
    look.line(page, &edge(foot, ""));
}

fn row(label: &str, value: impl std::fmt::Display) -> String {
    format!("{label:>11}: {value}")
}

fn winner(label: &str, finish: Option<&Finish>) -> Vec<String> {
    let Some(Finish { name, won, day, puzzle, .. }) = finish else {
        return vec![row(label, "nobody has won yet")];
    };
    let won = Money.on(money(won.unwrap_or(0)));
    let who = format!("{}, {won}, {day}", Strong.on(format!("{name:.25}")));
    vec![row(label, who), row("Solved", Key.on(&puzzle.text))]
}

fn current(game: &Game, look: &Look) -> Vec<String> {
    if !game.is_set_up() {
        return vec![row("In play", "nothing yet: the first puzzle is yours to start")];
    }
    let round = &game.round;
    let last = game.turn.as_ref().map_or("nobody yet", |turn| &turn.name);
    vec![
        row("In play", format!("puzzle {}, {}", round.number, Heading.on(&round.puzzle.category))),
        row("Puzzle", Strong.on(look.hide(&round.pattern()))),
        row("Guessed", Key.on(guessed(&round.called))),
        row("Last player", last),
    ]
}

/// The letters in order of calling. If they overflow, the latest, behind an arrow.
pub fn guessed(called: &[Letter]) -> String {
    let all = called.iter().map(Letter::to_string).collect::<Vec<_>>().join("-");
    match all.len() {
        0 => "none".into(),
        1..=GUESSED_WIDTH => all,
        length => format!("{ARROW}{}", &all[length - (GUESSED_WIDTH - ARROW.len())..]),
    }
}
