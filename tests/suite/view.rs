//! `view`, on the caller's screen.

use std::time::Duration;

use beigebox::Harness;

use crate::support::{beigebox, put};

fn viewing(file: &[u8], options: &str) -> Harness {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "ART.ANS", file);
    let mut pc =
        Harness::new(&format!("view {:?} --baud 115200 {options}", folder.path().join("ART.ANS")));
    pc.script("offline\nwait 100ms");
    pc
}

fn sauce(width: u8, flags: u8) -> Vec<u8> {
    let mut record = format!("\x1ASAUCE00{:35}{:20}", "Dusk", "Someone").into_bytes();
    record.resize(129, 0);
    [record[95], record[96], record[97], record[106]] = [1, 1, width, flags];
    record
}

fn numbered(lines: usize) -> String {
    (1..=lines).map(|line| format!("line {line}\n")).collect()
}

#[test]
fn only_the_art_is_sent_and_its_sauce_goes_on_the_status_line() {
    let mut pc = viewing(&[&b"ab\ncdefg"[..], &sauce(4, 0)].concat(), "");
    assert_eq!(pc.received().len(), 8);
    let screen = pc.screen();
    assert!(
        screen.starts_with("ab\ncdef\ng\n") && screen.contains("\n Dusk by Someone"),
        "{screen}"
    );
    assert_eq!(pc.key("Esc").wait(Duration::from_millis(1)).script("offline"), "");
}

#[test]
fn ice_colours_make_blinking_into_bright_paper() {
    let paper = |flags, options| {
        viewing(&[&b"\x1B[5;44m "[..], &sauce(80, flags)].concat(), options).picture().dots[0]
    };
    assert_eq!([paper(0, ""), paper(1, ""), paper(0, "--ice")], [1, 9, 9]);
}

#[test]
fn a_full_screen_keeps_its_top_row_and_hides_the_status_line_until_asked() {
    let mut pc = viewing(numbered(25).as_bytes(), "");
    assert_eq!(pc.screen() + "\n", numbered(25));
    assert!(pc.key("I").screen().lines().last().unwrap().contains("ART.ANS"));
    assert_eq!(pc.key("I").screen() + "\n", numbered(25));
}

#[test]
fn what_has_scrolled_away_can_be_scrolled_back() {
    let mut pc = viewing(numbered(100).as_bytes(), "");
    let tops = ["Up", "PageUp", "Home", "Up", "Down", "End"]
        .map(|key| pc.key(key).screen().lines().next().unwrap().to_owned());
    assert_eq!(tops, [75, 51, 1, 1, 2, 77].map(|line| format!("line {line}")));
}

#[test]
fn art_wider_than_the_screen_is_cropped_and_a_missing_file_is_named() {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "wide.ans", [&[b'a'; 100][..], b"b", &sauce(100, 0)].concat());
    let ran = beigebox(home.path(), "view wide.ans", "");
    assert!(
        ran.out.starts_with(&format!("{}\nb\n", "a".repeat(80)))
            && ran.err.contains("100 columns wide")
    );
    let ran = beigebox(home.path(), "view gone.ans", "");
    assert!(ran.status == 1 && ran.err.starts_with("beigebox: gone.ans: "));
}

#[test]
fn every_byte_is_a_cell_and_a_symbol_is_no_control() {
    for (file, row) in [
        (&b"a\0\0b"[..], "a  b"),
        (b"\xDB\xB2\xDB\xB1\xDB\xB0", "█▓█▒█░"),
        ("a♪b◙c←[2J○•◘♀→‼d".as_bytes(), "a♪b◙c←[2J○•◘♀→‼d"),
    ] {
        assert_eq!(viewing(file, "--flow xon").screen().lines().next(), Some(row));
    }
}

#[test]
fn music_of_the_period_is_played_to_its_end_and_m_otherwise_deletes_a_line() {
    let mut pc = viewing(b"a\x1B[MF O2 L4 A > C\x0Eb", "");
    assert!(pc.screen().starts_with("ab\n"));
    assert!(pc.take_tones().iter().map(|tone| tone.hertz.round()).eq([440.0, 523.0]));
    assert!(viewing(b"a\nb\x1B[H\x1B[M", "").screen().starts_with("b\n"));
}
