//! Two octaves of C major on the speaker.

use std::time::Duration;

use super::view::{self, field};
use super::{Exit, Input, enter_or_exit, input_within};
use crate::kit::Colour::*;
use crate::kit::sound::{Speaker, Tune, pitch};
use crate::kit::{Attr, Mono, Rect, Screen};
use crate::{Pc, Result};

const NOTES: usize = 15;
const NOTE_LENGTH: Duration = Duration::from_millis(220);
const TIMER_HERTZ: f64 = 1_193_182.;
/// Each white key is four columns wide.
const PIANO: Rect = Rect::new(10, 5, 4 * NOTES, 9);

/// The name of the white key that is `index` above middle C.
fn note(index: usize) -> String {
    format!("{}{}", char::from(b"CDEFGAB"[index % 7]), 4 + index / 7)
}

pub async fn run(pc: &Pc, screen: &Screen) -> Result<Exit> {
    view::hint(screen, "Enter plays the scale, on the timer's counter 2. Any key stops it.");
    let case = Rect::new(PIANO.x - 1, PIANO.y - 1, PIANO.width + 1, PIANO.height + 1);
    screen.fill(case, ' ', Attr::PLAIN);
    (0..NOTES).for_each(|index| draw_key(screen, index, false));
    loop {
        describe(screen, ["-", "-", "-"].map(String::from));
        if let Some(exit) = enter_or_exit(pc).await? {
            return Ok(exit);
        }
        if let Input::Exit(exit) = play(pc, screen).await? {
            return Ok(exit);
        }
    }
}

/// Returns whatever stopped it.
async fn play(pc: &Pc, screen: &Screen) -> Result<Input> {
    let mut speaker = Speaker::new(pc);
    for index in 0..NOTES {
        let name = note(index);
        let hertz = pitch(&name).unwrap_or_default();
        speaker.play(&Tune::new([(hertz, 2 * NOTE_LENGTH)]), 0);
        speaker.update();
        let divisor = (TIMER_HERTZ / hertz).round();
        describe(screen, [name, format!("{:.2} Hz", TIMER_HERTZ / divisor), divisor.to_string()]);
        draw_key(screen, index, true);
        let input = input_within(pc, NOTE_LENGTH).await?;
        draw_key(screen, index, false);
        if input != Input::Nothing {
            return Ok(input);
        }
    }
    Ok(Input::Nothing)
}

fn describe(screen: &Screen, values: [String; 3]) {
    for ((y, label), value) in (16..).step_by(2).zip(["Note", "Pitch", "Divisor"]).zip(values) {
        field(screen, (30, y), label, &value, 12);
    }
}

fn draw_key(screen: &Screen, index: usize, down: bool) {
    let (ivory, label) = match down {
        true => (Attr::ink(LightRed).mono(Mono::Bright), view::HEADING),
        false => (Attr::ink(White).mono(Mono::Normal), view::TEXT),
    };
    let has_sharp = |index: usize| index + 1 < NOTES && ![2, 6].contains(&(index % 7));
    let left = if index.checked_sub(1).is_some_and(has_sharp) { ' ' } else { '█' };
    let right = if has_sharp(index) { "▌ " } else { "█▌" };
    let x = PIANO.x + 4 * index;
    for row in 0..PIANO.height {
        let face = if row < 5 { format!("{left}█{right}") } else { "███▌".into() };
        screen.print(x, PIANO.y + row, &face, ivory);
    }
    screen.print(x + 1, PIANO.y + PIANO.height, &note(index), label);
}
