//! Catch, a CGA game with sound: move the tray under the stars, by stick or arrow keys.

use beigebox::bios::keyboard::{self, Key};
use beigebox::kit::Rect;
use beigebox::kit::graphics::{Canvas, Ink, Sheet};
use beigebox::kit::joystick::Stick;
use beigebox::kit::sound::{Speaker, Tune};
use beigebox::{Error, Pc, Program, Result};

const STAR: &[u8] = b"= star\n...3...\n...3...\n3333333\n.33333.\n..333..\n.33.33.\n.3...3.\n";
const STAR_SIZE: usize = 7;
const SKY: usize = 16;
const GROUND: usize = 180;
const TRAY_WIDTH: usize = 40;

/// What the launcher and the command line need to know.
pub fn program() -> Program {
    Program::new("catch", play).title("Catch").about("Catch the falling stars.")
}

fn main() -> std::process::ExitCode {
    beigebox::main([program()])
}

async fn play(pc: Pc) -> Result<()> {
    let mut canvas = Canvas::open(&pc).ok_or(Error::Other("Catch needs a CGA".into()))?;
    let (star, mut chance) = (Sheet::decode("STAR", STAR)?.get("star")?, pc.chance());
    let (caught, missed) = (Tune::parse("E5/16 A5")?, Tune::parse("A2/8")?);
    let mut speaker = Speaker::new(&pc);
    // No two sticks read alike, so wherever this one rests now is its centre.
    let centre = Stick::A.position(&pc).await?.map(|at| at.x);
    let (mut tray, mut speed, mut x, mut y) = (140_usize, 0, 156, SKY);
    let (mut score, mut lives) = (0, 3);
    while lives > 0 {
        match keyboard::take(&pc) {
            Some(Key::Esc) => return Ok(()),
            Some(Key::Left) => speed = -3,
            Some(Key::Right) => speed = 3,
            Some(_) => speed = 0,
            None => {}
        }
        let push = match (centre, Stick::A.position(&pc).await?) {
            (Some(centre), Some(at)) => (at.x as isize - centre as isize) / 100,
            _ => 0,
        };
        tray = tray.saturating_add_signed(speed + push).min(Canvas::WIDTH - TRAY_WIDTH);

        y += 1 + score / 5;
        if y + STAR_SIZE > GROUND {
            let is_caught = x + STAR_SIZE > tray && x < tray + TRAY_WIDTH;
            (score, lives) = if is_caught { (score + 1, lives) } else { (score, lives - 1) };
            speaker.play(if is_caught { &caught } else { &missed }, 0);
            (x, y) = (chance.below(Canvas::WIDTH - STAR_SIZE), SKY);
        }

        // Only the bytes that differ reach the card, so drawing it all afresh does not flicker.
        canvas.clear();
        canvas.print(8, 0, &format!("Score {score}   Lives {lives}"), Ink::One, Ink::Paper);
        canvas.print(8, 192, "Stick, or ← → and Space. Esc leaves.", Ink::One, Ink::Paper);
        canvas.draw(x, y, &star);
        canvas.fill(Rect::new(tray, GROUND, TRAY_WIDTH, 4), Ink::Two);
        canvas.show().await?;
        speaker.update();
    }
    canvas.print(64, 96, "Game over. Press a key.", Ink::Three, Ink::Paper);
    canvas.show().await?;
    speaker.play(&Tune::parse("E4/4 C4 A3/2")?, 0);
    speaker.finish().await?;
    keyboard::discard(&pc);
    keyboard::read(&pc).await.map(drop)
}

#[test]
fn a_star_that_is_caught_scores_and_chimes() {
    let mut pc = beigebox::Harness::with([program()], "run catch");
    pc.expect("Score 1   Lives 3").script("wait 500ms");
    assert!(pc.take_tones().iter().map(|tone| tone.hertz.round()).eq([659.0, 880.0]));
}

#[test]
fn the_stick_moves_the_tray() {
    let mut pc = beigebox::Harness::with([program()], "run catch --joysticks 1");
    pc.expect("Lives 3").script("stick 0 -1 0\nwait 1s");
    let picture = pc.picture();
    let row = &picture.dots[GROUND * picture.width..][..picture.width];
    assert_eq!(row.iter().position(|&dot| dot == 0), Some(2 * TRAY_WIDTH));
    pc.expect("Score 0   Lives 2").expect("Game over");
}
