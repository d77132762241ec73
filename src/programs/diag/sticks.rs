//! Both joysticks, live.

use std::time::Duration;

use super::view::{self, CHOSEN, HEADING, RULE, TEXT, field};
use super::{Exit, Input, input_within};
use crate::kit::joystick::{Position, Stick};
use crate::kit::{Border, Rect, Screen};
use crate::{Pc, Result};

const POLL: Duration = Duration::from_millis(30);
/// What an axis reads at 0 and at 100 kΩ, in microseconds.
const TRAVEL: (usize, usize) = (24, 1124);
/// The inside of a stick's box.
const FIELD: (usize, usize) = (25, 11);

/// Where a stick is, if it is plugged in, and its buttons.
type Reading = (Option<Position>, [bool; 2]);

pub async fn run(pc: &Pc, screen: &Screen) -> Result<Exit> {
    view::hint(screen, "Each axis is timed at port 201. A 100 kΩ stick reads 24 to 1124 µs.");
    let mut shown = [None; 2];
    loop {
        for ((stick, left), shown) in [(Stick::A, 8), (Stick::B, 45)].into_iter().zip(&mut shown) {
            let reading = (stick.position(pc).await?, stick.buttons(pc));
            if shown.replace(reading) != Some(reading) {
                draw(screen, left, stick, reading);
            }
        }
        if let Input::Exit(exit) = input_within(pc, POLL).await? {
            return Ok(exit);
        }
    }
}

/// Which of `cells` a reading falls in.
fn cell(micros: u16, cells: usize) -> usize {
    let along = usize::from(micros).clamp(TRAVEL.0, TRAVEL.1) - TRAVEL.0;
    along * cells / (TRAVEL.1 - TRAVEL.0 + 1)
}

fn draw(screen: &Screen, left: usize, stick: Stick, (position, buttons): Reading) {
    let (width, height) = FIELD;
    screen.frame(Rect::new(left, 4, width + 2, height + 2), Border::Double, RULE);
    screen.print(left + 9, 4, &format!(" Stick {stick:?} "), HEADING);
    let middle = 5 + height / 2;
    if let Some(Position { x, y }) = position {
        screen.fill(Rect::new(left + 1, middle, width, 1), '─', RULE);
        screen.fill(Rect::new(left + 1 + width / 2, 5, 1, height), '│', RULE);
        screen.print(left + 1 + width / 2, middle, "┼", RULE);
        screen.print(left + 1 + cell(x, width), 5 + cell(y, height), "☻", HEADING);
    } else {
        screen.print(left + 1, middle, &format!("{:^width$}", "not plugged in"), TEXT);
    }
    let axes = [("X", position.map(|at| at.x)), ("Y", position.map(|at| at.y))];
    for (y, (axis, micros)) in (17..).zip(axes) {
        let reading = micros.map_or("-".into(), |micros| format!("{micros} µs"));
        field(screen, (left + 4, y), axis, &reading, 8);
    }
    for (index, down) in buttons.into_iter().enumerate() {
        let text = format!(" {} Button {} ", if down { '•' } else { '○' }, index + 1);
        screen.print(left + 1 + 13 * index, 20, &text, if down { CHOSEN } else { TEXT });
    }
}
