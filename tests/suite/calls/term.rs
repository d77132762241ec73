//! The caller's terminal.

use beigebox::kit::Art;
use beigebox::{Error, Harness};

use super::{call, name_keys, rows, text};
use crate::machine::rig::{ask, ms};

/// The terminal after a door has sent it `ansi`, in which `^` is Esc and `[`.
fn shown(options: &str, ansi: &'static str) -> Harness {
    let mut pc = call(&format!("--baud 38400 {options}"), async move |door| {
        door.out().art(&ansi.replace('^', "\x1B["));
        door.key().await.map(drop)
    });
    pc.wait(ms(300));
    pc
}

#[test]
fn it_moves_the_cursor_and_erases_as_ansi_sys_does() {
    for (ansi, expected) in [
        ("old^2Jab^2;3Hc^Ad^2Be^3Df^Cg", ["ab d", "  c", "  f g"]),
        ("a^s^3;1Hc^ub", ["ab", "", "c"]),
        ("abcd^2D^K\n^9A^99Dx", ["xb", "", ""]),
        ("a^?7hb^5;5zc", ["abc", "", ""]),
    ] {
        assert_eq!(rows(&mut shown("", ansi))[..3], expected, "{ansi}");
    }
}

#[test]
fn colours_become_attributes_that_suit_the_card() {
    let ansi = "^31ma^1;44mb^0;5;34mc^0;30;47md";
    assert_eq!(ask(&mut shown("", ansi), "peek B8000 8"), "61 04 62 1C 63 81 64 70");
    assert_eq!(ask(&mut shown("--display mda", ansi), "peek B0000 8"), "61 07 62 0F 63 87 64 70");
}

#[test]
fn it_reports_its_cursor_when_asked() {
    assert_eq!(text(&shown("", "^5;12H^6n").sent()), "\x1B[5;12R");
}

#[test]
fn nothing_that_is_sent_can_reach_the_status_line() {
    let shown = rows(&mut shown("", "^99;99Hab\n\nc^9Bd"));
    assert_eq!(shown[23], "cd");
    assert!(shown[24].starts_with(" ANSI-BBS │ 38400 8N1 │ Online 00:00"), "{}", shown[24]);
}

#[test]
fn the_status_line_counts_the_minutes_and_follows_a_change_of_speed() {
    let mut pc = call("", name_keys);
    ask(&mut pc, "wait 125s; set baud 300");
    pc.expect("│ 300 8N1 │ Online 00:02").key("A").expect("Char('a')");
    let bytes = pc.received();
    assert_eq!((bytes[bytes.len() - 1].0 - bytes[bytes.len() - 2].0).as_millis(), 33);
}

#[test]
fn alt_h_hangs_up() {
    let mut pc = call("", name_keys);
    ask(pc.expect("Key?"), "down Alt; key H; up Alt");
    assert_eq!(pc.expect("NO CARRIER").ending(), Some(Err(Error::NoCarrier)));
}

#[test]
fn alone_it_is_offline_until_alt_x() {
    let mut pc = Harness::new("run term");
    assert_eq!(pc.expect("Offline").type_text("hello").ending(), None);
    ask(&mut pc, "down Alt; key X");
    assert_eq!(pc.ending(), Some(Ok(())));
}

#[test]
fn ice_colours_can_be_switched_by_sequence() {
    let paper = |ansi| shown("", ansi).picture().dots[0];
    assert_eq!([paper("^?33h^5;44m "), paper("^?33h^5;44m ^?33l")], [9, 1]);
}

#[test]
fn music_in_the_foreground_holds_the_text_and_in_the_background_does_not() {
    for (music, early) in [("^NMF O2 A\x0Edone", ""), ("^|MB O2 A\x0Edone", "done")] {
        let mut pc = call("--baud 38400", async move |door| {
            let art = Art::decode("", music.replace('^', "\x1B[").as_bytes(), 99)?;
            door.out().picture(&art);
            door.key().await.map(drop)
        });
        assert_eq!(rows(pc.wait(ms(300)))[0], early);
        assert_eq!(rows(pc.wait(ms(700)))[0], "done");
        let tones = pc.take_tones();
        let heard = tones.iter().map(|tone| (tone.hertz.round(), tone.length.as_millis() / 10));
        assert_eq!(heard.collect::<Vec<_>>(), [(440.0, 43)]);
    }
}

#[test]
fn keys_are_sent_as_the_host_has_asked() {
    let sent = |ansi: &'static str| {
        let mut pc = call("--baud 38400", async move |door| {
            door.out().art(&ansi.replace('^', "\x1B["));
            name_keys(door).await
        });
        text(&pc.expect("Key?").key("F6").key("Up").key("Backspace").wait(ms(100)).sent())
    };
    assert_eq!(sent("^0m"), "\x1B[17~\x1B[A\x08");
    assert_eq!(sent("^?1h^?67l"), "\x1B[17~\x1BOA\x7F");
}
