//! The Color/Graphics Adapter.

use beigebox::bios::video::{self, Mode};
use beigebox::{Harness, Picture};

use super::{blink_runs, dots, settled};
use crate::machine::rig::{ask, assert_near, bare, ms, run, start};

const FRAME_MICROS: u64 = 16_688;
const NO_CURSOR: &str = "out 3D4 A; out 3D5 20";

fn in_mode(mode: Mode, commands: &str) -> Harness {
    let mut pc = run("", move |pc| async move {
        video::set_mode(&pc, mode);
        Ok(())
    });
    ask(&mut pc, commands);
    pc
}

fn column(picture: &Picture, x: usize, lines: std::ops::Range<usize>) -> String {
    lines.map(|y| dots(picture, x, y, 1)).collect()
}

#[test]
fn a_cell_is_a_code_then_ink_and_paper_8_dots_wide_or_16_in_40_columns() {
    // DD is the left half block.
    let picture = settled(&mut bare("", "poke B80A2 DD 1E; poke B8F9E DD 72"));
    assert_eq!((picture.width, picture.height), (640, 200));
    assert_eq!(dots(&picture, 7, 8, 10), "0EEEE11110");
    assert_eq!(column(&picture, 8, 7..17), "0EEEEEEEE0");
    assert_eq!(dots(&picture, 632, 199, 8), "22227777");
    let picture = settled(&mut in_mode(Mode::Text40, "poke B8052 DD 1E"));
    assert_eq!(dots(&picture, 15, 8, 18), "0EEEEEEEE111111110");
}

#[test]
fn letters_are_in_the_thick_face() {
    let picture = settled(&mut bare("", "poke B8002 41 0F"));
    let top: Vec<_> = (0..3).map(|y| dots(&picture, 8, y, 8)).collect();
    assert_eq!(top, ["00FF0000", "0FFFF000", "FF00FF00"]);
}

#[test]
fn its_16_kib_are_repeated_at_bc000_and_the_mdas_addresses_are_empty() {
    let mut pc = bare("", "poke BC000 12; poke BBFFF 34; poke B0000 56");
    assert_eq!(ask(&mut pc, "peek B8000 1; peek BFFFF 2; peek B0000 1; in 3BA"), "12 34 FF FF FF");
}

#[test]
fn the_6845_answers_all_over_3d0_to_3d7_and_only_its_last_registers_can_be_read() {
    let mut pc = bare("", "out 3D0 E; out 3D7 FF; out 3D2 F; out 3D3 A5; out 3D6 10; out 3D1 55");
    let read = "out 3D4 E; in 3D5; out 3D4 F; in 3D1; out 3D4 10; in 3D5; out 3D4 1; in 3D5";
    assert_eq!(ask(&mut pc, read), "3F A5 00 00");
}

#[test]
fn the_top_bit_blinks_16_frames_on_and_16_off_or_else_brightens_the_paper() {
    let mut pc = bare("", "poke B8002 DD 9E");
    assert_eq!(blink_runs(&mut pc, FRAME_MICROS, 8, 0), [16]);
    assert_eq!(dots(&pc.picture(), 12, 0, 1), "1");
    ask(&mut pc, "out 3D8 09");
    for _ in 0..3 {
        assert_eq!(dots(&pc.wait(ms(200)).picture(), 8, 0, 8), "EEEE9999");
    }
}

#[test]
fn the_cursor_blinks_8_frames_on_and_8_off() {
    assert_eq!(blink_runs(&mut bare("", ""), FRAME_MICROS, 0, 7), [8]);
}

#[test]
fn r10_and_r11_shape_the_cursor_which_is_in_the_cells_ink() {
    for (first, last, shape) in [
        (0x06, 7, "111111EE"),
        (0x02, 4, "11EEE111"),
        (0x06, 1, "EE1111EE"),
        (0x04, 9, "EEEEEEEE"),
        (0x08, 9, "11111111"),
        (0x26, 7, "11111111"),
    ] {
        let mut pc = bare("", "poke B80A2 20 1E; out 3D4 F; out 3D5 51; wait 40ms");
        ask(&mut pc, &format!("out 3D4 A; out 3D5 {first:X}; out 3D4 B; out 3D5 {last:X}"));
        let phases = [40, 133].map(|pause| column(&pc.wait(ms(pause)).picture(), 15, 8..16));
        assert_eq!(phases.iter().max().unwrap(), shape, "{first:X} to {last:X}");
    }
}

#[test]
fn with_video_off_the_picture_is_black_and_memory_is_kept() {
    let mut pc = bare("", "poke B8002 DB 1E; out 3D8 21");
    assert!(settled(&mut pc).dots.iter().all(|&dot| dot == 0));
    ask(&mut pc, "out 3D8 29");
    assert_eq!(dots(&settled(&mut pc), 8, 0, 1), "E");
}

#[test]
fn the_start_address_counts_cells_and_wraps_within_the_card() {
    let mut pc = bare("", "poke BBFFE DB 01; poke B8000 DB 02; out 3D4 C; out 3D5 1F");
    ask(&mut pc, "out 3D4 D; out 3D5 FF");
    assert_eq!(dots(&settled(&mut pc), 6, 0, 4), "1122");
}

#[test]
fn graphics_lines_are_interleaved_with_the_leftmost_pixel_in_the_top_bits() {
    let pokes = "poke B8000 1B; poke BA000 C0; poke B8050 40; poke BBF3F 02";
    let picture = settled(&mut in_mode(Mode::Graphics320, pokes));
    assert_eq!(dots(&picture, 0, 0, 8), "00BBDDFF");
    assert_eq!(column(&picture, 0, 0..4), "0FB0");
    assert_eq!(dots(&picture, 636, 199, 4), "00DD");
}

#[test]
fn at_320_dots_the_colour_register_chooses_the_palette_and_the_background() {
    let mut pc = in_mode(Mode::Graphics320, "poke B8000 1B");
    for (mode, colour, expected) in [
        ("2A", "00", "00224466"),
        ("2A", "11", "11AACCEE"),
        ("2A", "29", "99335577"),
        ("2A", "3F", "FFBBDDFF"),
        ("2E", "00", "00334477"),
        ("2E", "20", "00334477"),
        ("2E", "16", "66BBCCFF"),
    ] {
        ask(&mut pc, &format!("out 3D8 {mode}; out 3D9 {colour}"));
        assert_eq!(dots(&settled(&mut pc), 0, 0, 8), expected, "{mode} and {colour}");
    }
}

#[test]
fn at_640_dots_the_colour_register_chooses_the_ink_on_black() {
    let mut pc = in_mode(Mode::Graphics640, "poke BA000 A1 80");
    assert_eq!(dots(&settled(&mut pc), 0, 1, 10), "F0F0000FF0");
    ask(&mut pc, "out 3D9 0C");
    assert_eq!(dots(&settled(&mut pc), 0, 1, 10), "C0C0000CC0");
}

#[test]
fn four_register_writes_make_160_by_100_in_sixteen_colours() {
    let mut pc = run("", async |pc| {
        pc.port_out(0x3D8, 0x09);
        for (register, value) in [(4, 0x7F), (6, 0x64), (7, 0x70), (9, 0x01), (10, 0x20)] {
            pc.port_out(0x3D4, register);
            pc.port_out(0x3D5, value);
        }
        let cell = |n: usize| [0xDE, (n % 251) as u8];
        pc.write(0xB8000, &(0..8000).flat_map(cell).collect::<Vec<_>>());
        Ok(())
    });
    for (at, &dot) in settled(&mut pc).dots.iter().enumerate() {
        let (x, y) = (at % 640 / 4, at / 640 / 2);
        let attribute = ((y * 80 + x / 2) % 251) as u8;
        assert_eq!(dot, if x % 2 == 0 { attribute >> 4 } else { attribute & 15 }, "{x}, {y}");
    }
}

#[test]
fn vertical_retrace_comes_59_923_times_a_second_and_lasts_16_lines() {
    run("", async |pc| {
        let mut edges = Vec::new();
        for level in [0, 8].into_iter().cycle().take(2 * 602) {
            pc.wait_port(0x3DA, 8, level).await?;
            edges.push(pc.uptime().as_secs_f64());
        }
        assert_near(600. / (edges[1203] - edges[3]), 59.923, 0.001);
        assert_near(edges[4] - edges[3], 16. / 15_699.8, 1e-6);
        Ok(())
    });
}

/// In every frame, writes `late` in the blanking after line 99 and `early` at the retrace.
fn split_screen(mode: Mode, early: &'static [(u16, u8)], late: &'static [(u16, u8)]) -> Harness {
    start("", move |pc| async move {
        video::set_mode(&pc, mode);
        pc.port_out(0x21, 0xFF);
        loop {
            pc.wait_port(0x3DA, 8, 8).await?;
            early.iter().for_each(|&(port, value)| pc.port_out(port, value));
            for _ in 0..100 {
                pc.wait_port(0x3DA, 1, 0).await?;
                pc.wait_port(0x3DA, 1, 1).await?;
            }
            late.iter().for_each(|&(port, value)| pc.port_out(port, value));
        }
    })
}

#[test]
fn a_colour_or_mode_written_in_mid_frame_takes_effect_from_that_line() {
    let mut pc = split_screen(Mode::Graphics320, &[(0x3D9, 1)], &[(0x3D9, 4)]);
    assert_eq!(
        column(&pc.wait(ms(150)).picture(), 639, 0..200),
        "1".repeat(100) + &"4".repeat(100)
    );
    let mut pc = split_screen(Mode::Graphics320, &[(0x3D9, 1), (0x3D8, 0x0A)], &[(0x3D8, 0x1A)]);
    assert_eq!(column(&pc.wait(ms(150)).picture(), 0, 98..102), "1100");
}

#[test]
fn a_start_address_written_in_mid_frame_waits_for_the_next() {
    let mut pc = split_screen(Mode::Text80, &[(0x3D4, 12), (0x3D5, 0)], &[(0x3D5, 8)]);
    ask(&mut pc, "wait 100ms; poke B8F00 DB 01; poke B9F00 DB 02");
    assert_eq!(dots(&settled(&mut pc), 0, 199, 1), "1");
}

/// How many dots are wrong while a guest writes the same blanks over and over.
fn snow(options: &str, mode: Mode, waits_for_blanking: bool) -> usize {
    let mut pc = start(options, move |pc| async move {
        video::set_mode(&pc, mode);
        pc.port_out(0x21, 0xFF);
        loop {
            if waits_for_blanking {
                pc.wait_port(0x3DA, 1, 0).await?;
                pc.wait_port(0x3DA, 1, 1).await?;
            } else {
                pc.sleep(std::time::Duration::from_micros(100)).await?;
            }
            // An attribute beyond the page, so that only snow can show it.
            pc.poke(0xBA001, 0x44);
        }
    });
    ask(&mut pc, &format!("wait 60ms; {NO_CURSOR}"));
    let picture = settled(&mut pc);
    let wrong: Vec<_> = (0..picture.dots.len()).filter(|&at| picture.dots[at] != 0).collect();
    assert!(wrong.iter().all(|at| at % 640 / 8 % 2 == 1), "snow falls in odd columns only");
    wrong.len()
}

#[test]
fn snow_falls_only_if_asked_for_in_80_columns_and_on_access_during_the_picture() {
    let flakes = snow("--snow", Mode::Text80, false);
    // 200 lines take 12.7 ms, and 640 dots in 912 are picture: about 83 of the pokes, 8 dots each.
    assert!((70 * 8..95 * 8).contains(&flakes), "{flakes}");
    assert_eq!(snow("--snow", Mode::Text80, true), 0);
    assert_eq!(snow("--snow", Mode::Text40, false), 0);
    assert_eq!(snow("", Mode::Text80, false), 0);
}
