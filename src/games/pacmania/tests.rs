//! The tests that need the rules or the drawing as well as a PC. The rest are in `tests/suite/`.

use std::sync::mpsc;
use std::time::Duration;

use beigebox::kit::joystick::{Calibration, Position};
use beigebox::{Chance, Harness, Pc, Program, Result};

use super::audio::{Audio, Effect};
use super::console::Console;
use super::play::{MEAL_TIME, OPENING_TIME};
use super::rules::{Board, Event, Game, Level, MAZE_COUNT, Pilot, Steering};
use super::view::{Cast, Panel, Scene};

/// 79,648 clocks of the 8088.
const FRAME: Duration = Duration::from_nanos(16_688_152);
/// From the start of the retrace to the first line of the picture.
const BLANKING: Duration = Duration::from_micros(2420);

/// Runs a guest for some seconds, and returns what it made.
fn ask<T: Send + 'static>(
    options: &str,
    guest: impl AsyncFn(Pc) -> Result<T> + Copy + Send + Sync + 'static,
) -> T {
    let (sender, answers) = mpsc::channel();
    let program = Program::new("ask", move |pc| {
        let sender = sender.clone();
        async move { guest(pc).await.map(|answer| _ = sender.send(answer)) }
    });
    Harness::with([program], &format!("run ask {options}")).script("wait 600s");
    answers.try_recv().expect("the guest has ended")
}

/// The computer plays a copy of the game, and the stick does on the PC what it does there.
#[test]
fn a_maze_is_cleared_with_a_worn_stick_and_no_frame_is_dropped() {
    let chance = ask("", async |pc: Pc| Ok(pc.chance()));
    let (mut copy, mut pilot) = (Game::new(1, chance), Pilot::default());
    let mut pc = Harness::new("run pacmania --joysticks 1 --stick-range 20:38:140");
    pc.expect("Press any key").key("Space").expect("UPPER LEFT");
    pc.script("stick 0 -1 -1\nkey Enter\nstick 0 1 1\nkey Enter\nstick 0 0 0\nkey Enter");
    pc.expect("Joystick 0").script("button 0 1 down\nexpect \"GET READY\"\nbutton 0 1 up");
    // To just before the reading that steers the first move. A new maze takes a few frames to
    // draw, so the count is from the first retrace after that.
    while pc.script("in 3DA").trim() != "FD" {
        pc.script("wait 500us");
    }
    pc.wait(FRAME * (OPENING_TIME - 2) - FRAME / 2);
    let mut held = None;
    loop {
        let way = pilot.steer(copy.board());
        if held.replace(way) != Some(way) {
            let (x, y) = way.delta();
            pc.script(&format!("stick 0 {} {}", 0.7 * x as f32, 0.7 * y as f32));
        }
        pc.wait(FRAME);
        let events = copy.step(Steering { pressed: None, held });
        match events.last() {
            Some(Event::AteGhost { .. }) => _ = pc.wait(FRAME * MEAL_TIME),
            Some(Event::Cleared | Event::Caught) => break,
            _ => {}
        }
    }
    pc.expect("WELL DONE").expect("MAZE   2").expect("Lantern");
    assert!(pc.screen().contains(&format!(" {}\n", copy.player().score)), "{}", pc.screen());
}

#[test]
fn the_extra_life_is_heard_over_everything_else_in_play() {
    let program = Program::new("din", async |pc: Pc| {
        let mut audio = Audio::new(&pc);
        audio.play(Effect::ExtraLife)?;
        audio.background(Some(Effect::Eyes))?;
        for effect in [Effect::Dot { rising: true }, Effect::Prize, Effect::Ghost, Effect::Cleared]
        {
            audio.play(effect)?;
        }
        loop {
            pc.sleep(FRAME).await?;
            audio.update();
        }
    });
    let tones = Harness::with([program], "run din").wait(FRAME * 13).take_tones();
    assert!(tones.iter().map(|tone| (tone.hertz / 10.0) as u32).eq([104, 156, 209]), "{tones:?}");
}

/// The longest that a frame's drawing took, and the longest with sound, keys and both sticks.
async fn worst_frame(pc: Pc, frames: u32) -> Result<(Duration, Duration)> {
    let mut console = Console::open(&pc)?.unwrap();
    let at = |x| Position { x, y: x };
    for stick in &mut console.sticks {
        stick.calibrate(Calibration::new(at(24), at(1124), at(574)));
    }
    console.canvas.show().await?;
    let retrace = pc.uptime();
    let (mut drawing, mut whole) = (Duration::ZERO, Duration::ZERO);
    for level in 0..MAZE_COUNT as u32 {
        let (mut game, mut pilot) = (Game::new(2, Chance::new(1)), Pilot::default());
        game.players[0].board = Board::new(Level(level));
        let (mut scene, mut panel) =
            (Scene::open(&mut console.canvas, game.board()), Panel::new(None, false));
        for frame in 0..frames {
            scene.draw(&mut console, game.board(), Cast::Everyone, None);
            panel.draw(&mut console, &game);
            let count = ((pc.uptime() - retrace).as_nanos() / FRAME.as_nanos()) as u32;
            let start = retrace + FRAME * (count + 1);
            console.canvas.show().await?;
            let drawn = pc.uptime();
            console.listen().await?;
            // The first frame brings the whole maze.
            if frame > 0 {
                drawing = drawing.max(drawn.saturating_sub(start));
                whole = whole.max(pc.uptime() - start);
            }
            let held = Some(pilot.steer(game.board()));
            if matches!(
                game.step(Steering { pressed: None, held }).last(),
                Some(Event::Caught | Event::Cleared)
            ) {
                break;
            }
        }
    }
    Ok((drawing, whole))
}

#[test]
fn a_frame_is_drawn_before_the_beam_reaches_the_picture() {
    // Sticks at their highest resistance take longest to read.
    let sticks = "--joysticks 2 --stick-range 100:100:100";
    let (drawing, whole) = ask(sticks, async |pc| worst_frame(pc, 600).await);
    println!("the worst frame draws for {drawing:?}, and takes {whole:?} in all");
    assert!(!drawing.is_zero() && drawing < BLANKING && whole < FRAME);
}
