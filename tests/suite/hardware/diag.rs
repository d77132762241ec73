//! The diagnostics program.

use std::collections::BTreeSet;

use beigebox::{Harness, Program};

use super::{dots, settled};
use crate::machine::rig::{ask, assert_near, ms};

fn page(options: &str, key: &str) -> Harness {
    let mut pc = Harness::new(&format!("run diag {options}"));
    pc.expect("Ticks").key(key).wait(ms(100));
    pc
}

/// The words that follow a label, on the first row that has it.
#[track_caller]
fn after(pc: &mut Harness, label: &str, words: usize) -> String {
    let screen = pc.expect(label).screen();
    let rest = screen.lines().skip(2).find_map(|row| row.split_once(label)).unwrap().1;
    rest.split_whitespace().take(words).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_equipment_list_finds_what_is_fitted_and_times_the_cards() {
    let mut pc = page("--display both --joysticks 2 --keyboard tandy", "1");
    for fact in ["640 KB", "59.92 frames", "18.4 kHz", "Tandy 1000", "4 ports", "A and B", "186D"] {
        pc.expect(fact);
    }
    pc.expect("1990-04-22 20:00:05");
    let mut pc = page("--display mda --joysticks 0", "1");
    assert_eq!(["Colour", "Joysticks"].map(|label| after(&mut pc, label, 1)), ["none"; 2]);
}

#[test]
fn the_arrows_go_round_every_page_on_either_card_and_esc_leaves() {
    let marks = [
        "Code page 437",
        "Bit 7",
        "Composite",
        "Divisor",
        "Stick B",
        "Scan codes",
        "COM4",
        "Ticks",
    ];
    for display in ["cga", "mda"] {
        let mut pc = page(&format!("--display {display}"), "F1");
        for mark in marks {
            let screen = pc.key("Right").expect(mark).wait(ms(100)).screen();
            assert_eq!(marks.iter().filter(|mark| screen.contains(*mark)).count(), 1, "{screen}");
            assert!(mark == marks[0] || !screen.contains('?'), "a character is missing:\n{screen}");
        }
        assert_eq!(pc.key("Left").expect("Enter tests again").key("Esc").ending(), Some(Ok(())));
    }
}

#[test]
fn m_moves_to_the_other_monitor_if_there_is_one() {
    let mut pc = page("--display both", "2");
    assert_eq!(
        ask(pc.key("M").wait(ms(200)).expect("Code page 437"), "peek 449; focus cga; screen"),
        "07"
    );
    assert!(!page("", "M").screen().contains("Other monitor"));
}

#[test]
fn every_character_and_every_attribute_is_on_show() {
    let cells = |pc: &mut Harness| -> Vec<String> {
        ask(pc, "peek B8000 4000").split(' ').map(String::from).collect()
    };
    let mut pc = page("", "2");
    // Code 0 is a blank, and is shown as one.
    assert_eq!(cells(&mut pc).iter().step_by(2).collect::<BTreeSet<_>>().len(), 255);
    assert_eq!(after(pc.key("PageUp").key("Down"), "Unicode", 1), "U+2265");
    let attributes = cells(pc.key("3").expect("Bit 7 brightens"));
    assert_eq!(attributes.iter().skip(1).step_by(2).collect::<BTreeSet<_>>().len(), 256);
    assert_eq!(
        ask(&mut pc, "peek 465; key Enter; peek 465; key Enter; key 1; peek 465"),
        "09 29 29"
    );
}

#[test]
fn each_test_card_is_in_its_mode_and_uses_all_of_its_colours() {
    let mut pc = page("--display both", "4");
    pc.key("Enter");
    let all = "0123456789ABCDEF";
    for (mode, colours) in [
        ("03", all),
        ("04", "0BDF"),
        ("04", "0ACE"),
        ("05", "0BCF"),
        ("06", "0F"),
        ("06", "0F"),
        ("01", all),
        ("03", all),
        ("07", "07F"),
    ] {
        let seen = BTreeSet::from_iter(pc.wait(ms(300)).picture().dots);
        let seen: String = seen.iter().map(|colour| format!("{colour:X}")).collect();
        assert_eq!((ask(&mut pc, "peek 449; key Right"), seen), (mode.into(), colours.into()));
    }
    assert_eq!(
        ask(pc.key("Left").key("Esc").wait(ms(300)).expect("Enter shows"), "peek 449"),
        "03"
    );
}

#[test]
fn the_composite_card_has_a_bar_of_each_pattern_of_four_dots() {
    let mut pc = page("", "4");
    let picture = settled(pc.key("Up").key("Up").key("Up").key("Enter").wait(ms(300)));
    for value in 0..16 {
        let pattern = format!("{value:04b}").replace('1', "F");
        assert_eq!(dots(&picture, 160 + 20 * value, 75, 20), pattern.repeat(5));
    }
}

#[test]
fn the_scale_is_two_octaves_in_tune_and_a_key_stops_it() {
    let mut pc = page("", "5");
    assert_eq!(after(pc.key("Enter").expect("439.96 Hz"), "Divisor", 1), "2712");
    let tones = pc.wait(ms(3000)).take_tones();
    let semitones = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21, 23, 24];
    assert_eq!(tones.len(), semitones.len());
    for (tone, semitones) in tones.iter().zip(semitones) {
        assert_near(12. * (tone.hertz / 261.626).log2(), semitones.into(), 0.01);
    }
    assert_eq!(pc.key("Enter").key("X").wait(ms(1000)).take_tones().len(), 1);
}

#[test]
fn the_sticks_are_read_live() {
    let mut pc = page("--joysticks 1", "6");
    pc.expect("not plugged in").expect("574 µs");
    ask(&mut pc, "stick 0 1 -1; button 0 2 down; wait 100ms");
    assert_eq!([" X ", " Y "].map(|axis| after(&mut pc, axis, 1)), ["1124", "24"]);
    pc.expect("☻║").expect("○ Button 1   • Button 2");
}

#[test]
fn the_key_test_takes_every_key_and_shows_its_codes_until_esc_is_pressed_twice() {
    let mut pc = page("", "7");
    pc.key("Enter").key("Right").key("Esc").type_text("A");
    assert_eq!(after(&mut pc, "Scan codes", 9), "9C 4D CD 01 81 2A 1E 9E AA");
    assert_eq!(after(&mut pc, "BIOS key", 5), "character 41, scan code 1E");
    // The attribute of the A on its key: down, and then tried.
    assert_eq!(ask(&mut pc, "down A; wait 50ms; peek B8531; up A; wait 50ms; peek B8531"), "4F 20");
    assert_eq!(
        pc.key("Esc").key("Esc").expect("Enter starts").key("1").expect("Ticks").ending(),
        None
    );
}

#[test]
fn the_loopback_test_passes_a_good_port_and_fails_one_that_drops_a_bit() {
    let mut pc = page("", "8");
    // Seven data bits, in the middle of the second port's turn.
    ask(&mut pc, "expect PASSED; wait 20ms; out 2FB 02; expect again");
    assert_eq!(after(&mut pc, "Result", 4), "PASSED FAILED PASSED PASSED");
    pc.key("Enter").expect("Testing").expect("again");
    assert_eq!(after(&mut pc, "Result", 4), ["PASSED"; 4].join(" "));
    assert_eq!(after(&mut pc, "Interrupt", 8), "IRQ 4 IRQ 3 IRQ 4 IRQ 3");
    assert_eq!(after(&mut pc, "Bytes a second", 4), ["1440"; 4].join(" "));
}

#[test]
fn the_launcher_offers_it_last_and_its_ports_pass_after_a_call() {
    let door = Program::new("door", async |_| Ok(())).door(&[]);
    let mut pc = Harness::with([door], "");
    pc.expect("KB OK").key("Space").expect("Line speed").key("1").expect("NO CARRIER").key("Space");
    pc.expect("Line speed").key("Up").key("Enter").expect("Ticks").key("8").expect("again");
    assert_eq!(after(&mut pc, "Result", 4), ["PASSED"; 4].join(" "));
    pc.key("Esc").expect("Line speed");
}
