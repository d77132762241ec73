//! The kit, given the most awkward arguments that a game can pass.

use std::time::Duration;

use beigebox::kit::door::{Door, Field};
use beigebox::kit::graphics::{Bitmap, Canvas, Ink};
use beigebox::kit::joystick::{Calibration, Position};
use beigebox::kit::sound::{Speaker, Tune};
use beigebox::kit::{Attr, Border, Rect, Screen, text};
use beigebox::{Chance, Pc, Result};

use super::rig::{ending, ms, run, start};

const SIZES: [usize; 9] = [0, 1, 2, 24, 79, 80, 319, usize::MAX - 1, usize::MAX];
const TEXTS: [&str; 4] = ["", " ", "é€\0\x1B[", "a\tword or two\n"];
const TIMES: [Duration; 3] = [Duration::ZERO, Duration::from_nanos(1), Duration::MAX];

fn rect(chance: &mut Chance) -> Rect {
    let [x, y, width, height] = [(); 4].map(|()| *chance.pick(&SIZES).unwrap());
    Rect::new(x, y, width, height)
}

async fn draw(pc: Pc) -> Result<()> {
    let (mut chance, screen) = (pc.chance(), Screen::open(&pc));
    let mut canvas = Canvas::open(&pc).unwrap();
    for words in TEXTS.into_iter().cycle().take(400) {
        let at @ Rect { x, y, width, height } = rect(&mut chance);
        screen.print(x, y, words, Attr::PLAIN);
        screen.centre(y, words, Attr::PLAIN);
        screen.fill(at, '€', Attr::PLAIN);
        screen.frame(at, Border::Double, Attr::PLAIN);
        screen.set_cursor(Some((x, y)));
        let bitmap = Bitmap::from_fn(width, height.min(2), |_, _| Some(Ink::One));
        assert_eq!(bitmap.pixel(x, y).is_some(), x < bitmap.width() && y < bitmap.height());
        canvas.fill(at, Ink::Two);
        canvas.print(x, y, words, Ink::One, Ink::Two);
        canvas.draw(x, y, &Bitmap::text(words, Ink::One, width.min(2)));
        canvas.draw_part(x, y, &bitmap, rect(&mut chance));
        canvas.show().await?;
        assert!(text::wrap(words, width).iter().all(|line| line.chars().count() <= width.max(1)));
        assert!(text::harmless(words, width).chars().count() <= width);
    }
    Ok(())
}

#[test]
fn drawing_takes_any_place_and_size() {
    run("", draw);
    assert_eq!(Bitmap::text("", Ink::One, usize::MAX).width(), 0);
}

#[test]
fn a_tune_takes_any_pitch_and_length() {
    run("", async |pc| {
        let mut speaker = Speaker::new(&pc);
        for hertz in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-300, 440.0] {
            for length in TIMES {
                speaker.play(&Tune::new([(hertz, length); 2]), u8::MAX);
                speaker.repeat(&Tune::new([(hertz, length); 2]), 0);
                pc.sleep(ms(1)).await?;
                speaker.update();
            }
        }
        Ok(())
    });
}

#[test]
fn a_calibration_takes_any_readings() {
    let at = |x| Position { x, y: x };
    let widest = Calibration::new(at(0), at(u16::MAX), at(30_000)).unwrap();
    assert_eq!([widest.tilt(at(0)), widest.tilt(at(u16::MAX))], [(-100, -100), (100, 100)]);
    assert_eq!(Calibration::new(at(u16::MAX), at(0), at(30_000)), None);
}

#[test]
fn a_door_takes_any_place_time_and_limit() {
    let mut pc = start("", async |pc| {
        Door::run(&pc, "", async |door| {
            for (size, words) in SIZES.into_iter().zip(TEXTS.into_iter().cycle()) {
                door.out().goto(size, size).column(size).rub_out(size).art(words).text(words);
                door.read_line(Field::new(size).starting_with(words)).await?;
            }
            TIMES.into_iter().for_each(|time| door.set_idle_limit(time));
            [i32::MIN, i32::MAX, i32::MAX, i32::MAX].into_iter().for_each(|n| door.add_minutes(n));
            assert_eq!(door.minutes_left(), u32::MAX);
            door.key_within(Duration::MAX).await.map(drop)
        })
        .await
    });
    assert_eq!(ending(pc.type_text(&"\n".repeat(SIZES.len() + 1))), Ok(()));
}
