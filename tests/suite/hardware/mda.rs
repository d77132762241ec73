//! The Monochrome Display Adapter, and the character ROM.

use super::{blink_runs, dots, settled};
use crate::machine::rig::{ask, bare, ms, run};
use crate::support::{beigebox, put};

const MDA: &str = "--display mda";
const FRAME_MICROS: u64 = 20_074;

#[test]
fn every_attribute_looks_as_it_did() {
    // The left half block shows ink and paper; blinking is off, so that one frame shows it all.
    let cells: String = (0..=255).map(|attribute| format!(" DD {attribute:02X}")).collect();
    let picture = settled(&mut bare(MDA, &format!("out 3B8 09; poke B00A0{cells}")));
    assert_eq!((picture.width, picture.height), (720, 350));
    for attribute in 0..=255 {
        let (ink, paper) = match attribute {
            0x00 | 0x08 | 0x80 | 0x88 => ("0", "0"),
            0x70 => ("0", "7"),
            0x78 => ("8", "7"),
            0xF0 => ("0", "F"),
            0xF8 => ("8", "F"),
            _ if attribute & 8 != 0 => ("F", "0"),
            _ => ("7", "0"),
        };
        let plain = ink.repeat(4) + &paper.repeat(5);
        let (x, y) = (attribute % 80 * 9, (1 + attribute / 80) * 14);
        for line in 0..14 {
            let underline = line == 12 && attribute & 7 == 1;
            let expected = if underline { ink.repeat(9) } else { plain.clone() };
            assert_eq!(dots(&picture, x, y + line, 9), expected, "{attribute:02X}, line {line}");
        }
    }
}

#[test]
fn the_ninth_column_copies_the_eighth_for_c0_to_df_only() {
    let cells: String = (0..=255).map(|code| format!(" {code:02X} 07")).collect();
    let picture = settled(&mut bare(MDA, &format!("poke B00A0{cells}")));
    for (code, line) in (0..=255).flat_map(|code| (0..14).map(move |line| (code, line))) {
        let last = dots(&picture, code % 80 * 9 + 7, (1 + code / 80) * 14 + line, 2);
        let expected = if (0xC0..=0xDF).contains(&code) { &last[..1] } else { "0" };
        assert_eq!(&last[1..], expected, "{code:02X}, line {line}");
    }
    assert_eq!(dots(&picture, 0xDB % 80 * 9, 3 * 14, 9), "777777777");
}

#[test]
fn text_blinks_every_16_frames_and_the_cursor_every_8_on_lines_11_and_12() {
    let mut pc = bare(MDA, "poke B0002 DB 87");
    assert_eq!(blink_runs(&mut pc, FRAME_MICROS, 9, 0), [16]);
    assert_eq!(blink_runs(&mut pc, FRAME_MICROS, 8, 11), [8]);
    let phases = [0, 160].map(|pause| {
        let picture = pc.wait(ms(pause)).picture();
        (0..14).map(|y| dots(&picture, 0, y, 1)).collect::<String>()
    });
    assert_eq!(phases.iter().max().unwrap(), "00000000000770");
}

#[test]
fn its_4_kib_are_repeated_to_b7fff_and_the_cgas_addresses_are_empty() {
    let mut pc = bare(MDA, "poke B7000 12; poke B0FFF 34; poke B8000 56");
    assert_eq!(
        ask(&mut pc, "peek B0000 1; peek B3FFF 2; peek B7FFF 2; in 3DA"),
        "12 34 12 34 FF FF"
    );
}

#[test]
fn it_is_dark_unless_both_the_high_resolution_and_the_video_bits_are_set() {
    for (mode, dot) in [("29", "7"), ("28", "0"), ("21", "0")] {
        let picture = settled(&mut bare(MDA, &format!("poke B0002 DB 07; out 3B8 {mode}")));
        assert_eq!(dots(&picture, 9, 0, 1), dot);
    }
}

#[test]
fn the_status_shows_a_lit_dot_once_a_frame_if_one_row_is_lit() {
    run(MDA, async |pc| {
        beigebox::kit::Screen::current(&pc).set_cursor(None);
        assert_eq!(pc.wait_port_within(0x3BA, 8, 8, ms(25)).await?, None);
        pc.fill(0xB0000 + 10 * 160, [0xDB, 0x07], 160);
        let mut seen = Vec::new();
        for _ in 0..3 {
            pc.wait_port(0x3BA, 8, 8).await?;
            seen.push(pc.uptime().as_secs_f64());
            pc.sleep(ms(18)).await?;
        }
        crate::machine::rig::assert_near(1. / (seen[2] - seen[1]), 49.816, 0.01);
        Ok(())
    });
}

#[test]
fn both_cards_can_be_fitted_each_with_its_own_picture() {
    let mut pc = bare("--display both", "poke B0000 4D 07; poke B8000 43 07");
    assert_eq!(ask(&mut pc, "focus mda; screen; focus cga; screen").replace(' ', ""), "MC");
}

#[test]
fn a_users_own_character_rom_is_what_both_cards_draw_from() {
    let folder = tempfile::tempdir().unwrap();
    let mut rom = [0; 8192];
    (rom[8 * 0x41 + 2], rom[0x800 + 8 * 0x41 + 1], rom[0x1800 + 8 * 0x41 + 3]) = (0x81, 0xC0, 0x0F);
    put(folder.path(), "font.rom", rom);
    let options = format!("--display both --char-rom {:?}", folder.path().join("font.rom"));
    let mut pc = bare(&options, "poke B0002 41 07; poke B8002 41 07; focus cga");
    assert_eq!(dots(&settled(&mut pc), 8, 3, 8), "00007777");
    ask(&mut pc, "focus mda");
    assert_eq!([2, 9].map(|y| dots(&pc.picture(), 9, y, 9)), ["700000070", "770000000"]);
}

#[test]
fn a_character_rom_of_the_wrong_size_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "short.rom", [0; 2048]);
    put(folder.path(), "long.rom", [0; 8193]);
    for (name, cause) in [("short", "8192 bytes, not 2048"), ("long", "8 KiB"), ("none", "")] {
        let args = format!("run bare --ui none --script - --char-rom {name}.rom");
        let ran = beigebox(folder.path(), &args, "");
        assert_eq!(ran.status, 1);
        assert!(ran.err.contains(&format!("{name}.rom: ")) && ran.err.contains(cause), "{ran:?}");
    }
}
