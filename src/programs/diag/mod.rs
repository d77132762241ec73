//! The diagnostics: a page for each part of the PC, which it looks at as any program would.

mod cards;
mod glyphs;
mod keys;
mod pattern;
mod scale;
mod serial;
mod sticks;
mod system;
mod view;

use std::time::Duration;

use crate::bios::keyboard::{self, Key};
use crate::bios::video::{self, Adapter};
use crate::{Pc, Program, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Page {
    System,
    Glyphs,
    Colours,
    Cards,
    Speaker,
    Sticks,
    Keys,
    Serial,
}

impl Page {
    const ALL: [Self; 8] = {
        use Page::*;
        [System, Glyphs, Colours, Cards, Speaker, Sticks, Keys, Serial]
    };

    fn after(self, steps: usize) -> Self {
        Self::ALL[(self as usize + steps) % Self::ALL.len()]
    }
}

/// How a page is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    To(Page),
    Next,
    Previous,
    OtherMonitor,
    Quit,
}

/// What a page gets from the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Input {
    Exit(Exit),
    Key(Key),
    Nothing,
}

pub(super) fn program() -> Program {
    Program::new("diag", main)
        .title("Diagnostics")
        .about("Test cards, tones, sticks, keys and serial ports: the PC itself.")
}

async fn main(pc: Pc) -> Result<()> {
    let (mut page, mut card) = (Page::System, 0);
    let mut screen = view::open(&pc);
    loop {
        view::turn_to(&screen, page);
        let exit = match page {
            Page::System => system::run(&pc, &screen).await?,
            Page::Glyphs => glyphs::characters(&pc, &screen).await?,
            Page::Colours => glyphs::attributes(&pc, &screen).await?,
            Page::Cards => cards::run(&pc, &screen, &mut card).await?,
            Page::Speaker => scale::run(&pc, &screen).await?,
            Page::Sticks => sticks::run(&pc, &screen).await?,
            Page::Keys => keys::run(&pc, &screen).await?,
            Page::Serial => serial::run(&pc, &screen).await?,
        };
        match exit {
            Exit::To(chosen) => page = chosen,
            Exit::Next => page = page.after(1),
            Exit::Previous => page = page.after(Page::ALL.len() - 1),
            Exit::OtherMonitor => {
                view::close(&pc);
                video::switch_to(&pc, if screen.is_mono() { Adapter::Cga } else { Adapter::Mda });
                screen = view::open(&pc);
            }
            Exit::Quit => {
                view::close(&pc);
                return Ok(());
            }
        }
    }
}

/// Waits for a key, but for `limit` at most.
async fn input_within(pc: &Pc, limit: Duration) -> Result<Input> {
    let Some(key) = keyboard::read_within(pc, limit).await? else { return Ok(Input::Nothing) };
    let numbered = |number: usize| Some(Exit::To(*Page::ALL.get(number.checked_sub(1)?)?));
    let exit = match key {
        Key::Right | Key::Tab => Some(Exit::Next),
        Key::Left => Some(Exit::Previous),
        Key::Esc => Some(Exit::Quit),
        Key::Char('m' | 'M') => view::has_two_monitors(pc).then_some(Exit::OtherMonitor),
        Key::F(number) => numbered(number.into()),
        Key::Char(digit) => digit.to_digit(10).and_then(|number| numbered(number as usize)),
        _ => None,
    };
    Ok(exit.map_or(Input::Key(key), Input::Exit))
}

async fn input(pc: &Pc) -> Result<Input> {
    input_within(pc, Duration::MAX).await
}

/// Waits for Enter, which gives `None`, or for the page to be left.
async fn enter_or_exit(pc: &Pc) -> Result<Option<Exit>> {
    loop {
        match input(pc).await? {
            Input::Exit(exit) => return Ok(Some(exit)),
            Input::Key(Key::Enter) => return Ok(None),
            _ => {}
        }
    }
}

/// How often something happens, from the times at which it did. It takes the middle interval, so
/// that one stretched by an interrupt does not count.
fn rate(times: &[Duration]) -> Option<f64> {
    let mut intervals: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    intervals.sort();
    intervals.get(intervals.len() / 2).map(|interval| interval.as_secs_f64().recip())
}
