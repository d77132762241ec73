//! The pages that are only read.

use beigebox::kit::Rect;
use beigebox::kit::graphics::{Bitmap, Canvas};
use beigebox::kit::text::wrap;

use super::super::arcade::Trouble;
use super::super::console::Console;
use super::super::rules::{
    Character, DOT_POINTS, Direction, LARGE_DOT_POINTS, Prize, ghost_points,
};
use super::{CELL, GREEN, RED, YELLOW, centre, menu, outline, page, text};

const RULES: [&str; 3] = [
    "Eat every dot, and dodge the ghosts.",
    "A large dot lets you eat them a while.",
    "Three lives, and a fourth at 10000.",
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
    for (row, line) in (4..).step_by(2).zip(RULES) {
        centre(canvas, row, line, GREEN);
    }
    let habits = ["chases", "lurks", "flanks", "drifts"];
    for ((column, character), habit) in (0..).step_by(10).zip(Character::ALL).zip(habits) {
        let ghost = art.ghost(character, Direction::Down, 0);
        picture(canvas, (column + 1) * CELL + 4, 11 * CELL, ghost);
        text(canvas, column + 3, 10, character.name(), YELLOW);
        text(canvas, column + 3, 11, habit, RED);
    }
    outline(canvas, Rect::new(0, 104, Canvas::WIDTH, 64), GREEN);
    let dot = Bitmap::from_fn(2, 2, |_, _| Some(YELLOW));
    for (column, food, points) in [
        (5, &dot, DOT_POINTS.to_string()),
        (14, &art.large_dot, LARGE_DOT_POINTS.to_string()),
        (25, art.weak_ghost(false, 0), format!("{} to {}", ghost_points(0), ghost_points(3))),
    ] {
        picture(canvas, column * CELL - 12, 14 * CELL + 4, food);
        text(canvas, column, 14, &points, YELLOW);
    }
    let mut column = 2;
    for prize in Prize::ALL {
        let points = prize.points().to_string();
        picture(canvas, column * CELL + points.len() * CELL / 2, 17 * CELL + 4, art.prize(prize));
        text(canvas, column, 19, &points, YELLOW);
        column += points.len() + 1;
    }
    centre(canvas, 22, "Alt pauses   F10 mutes   Esc gives up", GREEN);
    centre(canvas, 24, "Press any key", RED);
}

/// Draws a picture with its middle at `x`, `y`.
fn picture(canvas: &mut Canvas, x: usize, y: usize, bitmap: &Bitmap) {
    canvas.draw(
        x.saturating_sub(bitmap.width() / 2),
        y.saturating_sub(bitmap.height() / 2),
        bitmap,
    );
}

pub fn trouble(console: &mut Console, trouble: &Trouble) {
    let (problem, outcome) = match trouble {
        Trouble::Damaged(problem) => (problem, "Scores, keys and sticks were reset."),
        Trouble::Unusable(problem) => (problem, "New scores last until you leave."),
    };
    let Console { canvas, art, .. } = console;
    page(canvas, art, "DISK TROUBLE");
    centre(canvas, 5, &problem.file, YELLOW);
    for (row, line) in (7..15).step_by(2).zip(wrap(&problem.message, 38)) {
        centre(canvas, row, &line, YELLOW);
    }
    centre(canvas, 16, outcome, GREEN);
    centre(canvas, 18, "You can still play.", GREEN);
    centre(canvas, 23, "Press any key", RED);
}
