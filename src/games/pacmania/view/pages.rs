//! The pages that are only read.

use beigebox::Problem;
use beigebox::kit::graphics::{Bitmap, Canvas};
use beigebox::kit::text::wrap;

use super::super::console::Console;
use super::super::rules::{
    Character, DOT_POINTS, Direction, LARGE_DOT_POINTS, Prize, ghost_points,
};
use super::{CELL, GREEN, RED, YELLOW, centre, menu, page, text};

const RULES: [&str; 5] = [
    "Eat every dot, and dodge the ghosts.",
    "A large dot weakens them: catch them",
    "then, but beware once they flash.",
    "Each maze is harder. You have three",
    "lives, and win a fourth at 10000.",
];

pub fn notice(console: &mut Console) {
    let Console { canvas, art, .. } = console;
    menu::title(canvas, art, 16);
    let lines = [
        (8, "A re-creation of PACMANIA 1.1", YELLOW),
        (10, "by Gregg Seelhoff, Sophisticated", GREEN),
        (11, "Software Systems, 1990", GREEN),
        (17, "Code, mazes, art and tunes are new.", GREEN),
        (19, "It is free under the MIT licence,", GREEN),
        (20, "and comes with no warranty.", GREEN),
        (23, "Press any key", RED),
    ];
    lines.into_iter().for_each(|(row, line, ink)| centre(canvas, row, line, ink));
    for (x, character) in (104..).step_by(20).zip(Character::ALL.into_iter().rev()) {
        canvas.draw(x, 110, art.ghost(character, Direction::Right, 0));
    }
    canvas.draw(200, 110, art.pacmaniac(Direction::Right, 4));
}

pub fn instructions(console: &mut Console) {
    let Console { canvas, art, .. } = console;
    page(canvas, art, "HOW TO PLAY");
    for (row, line) in (4..).zip(RULES) {
        text(canvas, 2, row, line, GREEN);
    }
    let habits = ["chases", "lurks", "flanks", "drifts"];
    for ((column, character), habit) in (0..).step_by(10).zip(Character::ALL).zip(habits) {
        caption(
            canvas,
            column,
            10,
            art.ghost(character, Direction::Down, 0),
            character.name(),
            habit,
        );
    }
    let dot = Bitmap::from_fn(2, 2, |_, _| Some(YELLOW));
    caption(canvas, 0, 13, &dot, "Dot", &DOT_POINTS.to_string());
    caption(canvas, 13, 13, &art.large_dot, "Large dot", &LARGE_DOT_POINTS.to_string());
    let ghosts = format!("{} to {}", ghost_points(0), ghost_points(3));
    caption(canvas, 26, 13, art.weak_ghost(false, 0), "Weak ghosts", &ghosts);
    for (index, prize) in Prize::ALL.into_iter().enumerate() {
        let (column, row) = (index % 3 * 13, 15 + index / 3 * 2);
        caption(canvas, column, row, art.prize(prize), prize.name(), &prize.points().to_string());
    }
    centre(canvas, 22, "Alt pauses   F10 mutes   Esc gives up", GREEN);
    centre(canvas, 24, "Press any key", RED);
}

/// A picture with two lines beside it.
fn caption(
    canvas: &mut Canvas,
    column: usize,
    row: usize,
    picture: &Bitmap,
    name: &str,
    note: &str,
) {
    let (x, y) = ((column + 1) * CELL + 2, (row + 1) * CELL);
    canvas.draw(
        x.saturating_sub(picture.width() / 2),
        y.saturating_sub(picture.height() / 2),
        picture,
    );
    text(canvas, column + 3, row, name, YELLOW);
    text(canvas, column + 3, row + 1, note, RED);
}

pub fn trouble(console: &mut Console, problem: &Problem) {
    let Console { canvas, art, .. } = console;
    page(canvas, art, "DISK TROUBLE");
    centre(canvas, 7, &problem.file, YELLOW);
    for (row, line) in (9..16).zip(wrap(&problem.message, 38)) {
        centre(canvas, row, &line, YELLOW);
    }
    centre(canvas, 17, "You can still play.", GREEN);
    centre(canvas, 23, "Press any key", RED);
}
