//! The machine itself: its head, its tape drives and its lamps.

use std::f64::consts::TAU;

use beigebox::kit::Rect;
use beigebox::kit::graphics::{Bitmap, Ink};

use super::paint::{BLUE, GREEN, Painter, RED, YELLOW, inset};

pub const HEAD_WIDTH: usize = 54;
const REEL_SIZE: (usize, usize) = (26, 22);
const REEL_PHASES: usize = 6;

/// All but the face. It is 46 pixels high.
pub fn head(paint: &mut Painter, x: usize, y: usize) {
    paint.canvas.fill(Rect::new(x + 26, y + 4, 2, 6), YELLOW);
    paint.slab(Rect::new(x + 20, y + 8, 14, 4), RED);
    paint.slab(Rect::new(x, y + 20, HEAD_WIDTH, 12), RED);
    paint.slab(Rect::new(x + 5, y + 12, 45, 32), RED);
    paint.slab(Rect::new(x + 4, y + 10, 46, 32), YELLOW);
    paint.slab(Rect::new(x + 7, y + 13, 40, 22), BLUE);
    for slot in 0..7 {
        paint.canvas.fill(Rect::new(x + 14 + 4 * slot, y + 37, 2, 3), RED);
    }
}

/// The face and the aerial's lamp, for a head at `x`, `y`.
pub fn face(paint: &mut Painter, x: usize, y: usize, face: &Bitmap, frame: usize) {
    paint.canvas.fill(Rect::new(x + 11, y + 16, 32, 16), BLUE);
    for (dx, dy) in (0..face.height()).flat_map(|dy| (0..face.width()).map(move |dx| (dx, dy))) {
        if let Some(ink) = face.pixel(dx, dy) {
            paint.canvas.fill(Rect::new(x + 11 + 2 * dx, y + 16 + 2 * dy, 2, 2), ink);
        }
    }
    paint.slab(Rect::new(x + 24, y, 6, 5), if frame % 8 < 4 { RED } else { GREEN });
}

/// A cabinet 66 pixels wide and 58 high, without its reels.
pub fn tape_drive(paint: &mut Painter, x: usize, y: usize) {
    let case = Rect::new(x, y, 66, 58);
    paint.slab(Rect { x: x + 2, y: y + 2, height: 56, ..case }, RED);
    paint.slab(case, YELLOW);
    paint.slab(Rect { height: 35, ..inset(case, 3, 3) }, BLUE);
    for tape in [
        Rect::new(x + 18, y + 27, 1, 7),
        Rect::new(x + 47, y + 27, 1, 7),
        Rect::new(x + 18, y + 33, 30, 1),
    ] {
        paint.canvas.fill(tape, RED);
    }
    paint.slab(Rect::new(x + 28, y + 30, 10, 6), YELLOW);
    for vent in 0..4 {
        paint.canvas.fill(Rect::new(x + 7, y + 42 + 3 * vent, 32, 1), RED);
    }
    paint.panel(Rect::new(x + 45, y + 42, 14, 11), RED, BLUE);
    paint.canvas.fill(Rect::new(x + 51, y + 44, 2, 4), GREEN);
}

/// A reel at each point of a third of a turn, after which it looks the same again.
pub fn reels() -> Vec<Bitmap> {
    let (width, height) = REEL_SIZE;
    let pixel = |phase: usize, x: usize, y: usize| -> Ink {
        let unit = |n: usize, size: usize| (2 * n + 1) as f64 / size as f64 - 1.0;
        let (dx, dy) = (unit(x, width), unit(y, height));
        let third = 3.0 * dy.atan2(dx) / TAU - phase as f64 / REEL_PHASES as f64;
        match dx.hypot(dy) {
            ..0.2 => YELLOW,
            0.36..0.8 if third.rem_euclid(1.0) < 0.5 => BLUE,
            ..1.0 => GREEN,
            _ => BLUE,
        }
    };
    let reel = |phase| Bitmap::from_fn(width, height, |x, y| Some(pixel(phase, x, y)));
    (0..REEL_PHASES).map(reel).collect()
}
