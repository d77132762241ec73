//! Painting only what has changed must give the picture that painting afresh would.

use super::*;
use crate::Chance;
use crate::bios::font;
use crate::hw::clock::Ticks;
use crate::hw::tests::crtc::{GRAPHICS, cga};

/// Frames in which a few bytes change each time.
fn frames(count: u64) -> Vec<Frame> {
    let (mut cga, mut chance) = (cga(GRAPHICS), Chance::new(1));

    cga.scanner.watch(Ticks::ZERO);
    let frame = |number| {
        for _ in 0..12 {
            // So few places that some are changed again, and leave a glow.
            let at = chance.below(40) * 401;
            cga.write_memory(Ticks::millis(60 * number), at, &[chance.below(256) as u8]);
        }
        cga.scanner.frame(Ticks::millis(60 * (number + 1))).unwrap().clone()
    };
    (0..count).map(frame).collect()
}

#[test]
fn only_the_areas_that_it_names_change_and_the_result_is_as_if_painted_afresh() {
    for (monitor, size) in
        [(Monitor::Rgb, (333, 250)), (Monitor::Composite, (801, 700)), (Monitor::Green, (704, 528))]
    {
        let (mut painter, mut afresh, mut window) =
            (Painter::default(), Painter::default(), vec![]);
        for (frame, number) in frames(5).into_iter().zip(0..) {
            let (rom, time) = (font::BUILT_IN.clone(), FRAME_PERIOD * number);
            let mut scene = Scene::new(vec![frame], &Settings::default(), rom, time);
            (scene.screens[0].1, scene.scan_lines) = (monitor, true);
            let areas = painter.paint(&scene, size);
            window.resize(size.0 * size.1, 1);
            for Area { x, y, width, height } in &areas {
                for row in (*y..y + height).map(|y| y * size.0 + x..y * size.0 + x + width) {
                    window[row.clone()].copy_from_slice(&painter.image().pixels[row]);
                }
            }
            // A tube with a glow has a memory, so there only the scaling starts again.
            if !monitor.is_monochrome() {
                afresh = Painter::default();
            }
            afresh.arrangement = Arrangement::default();
            afresh.paint(&scene, size);
            assert!(window == afresh.image().pixels, "{monitor:?}, frame {number}");
            let painted: usize = areas.iter().map(|area| area.width * area.height).sum();
            assert!(number == 0 || (1..window.len() / 4).contains(&painted), "{painted}");
        }
    }
}
