//! `beigebox check`, on what every kind of file shares.

use tempfile::tempdir;

use crate::support::{Ran, beigebox, put};

fn check(options: &str, name: &str, bytes: impl AsRef<[u8]>) -> Ran {
    let folder = tempdir().unwrap();
    put(folder.path(), name, bytes);
    beigebox(folder.path(), &format!("check {options} {name}"), "")
}

#[track_caller]
fn assert_reports(ran: &Ran, lines: &[&str]) {
    assert!(ran.status == 1 && lines.iter().all(|line| ran.out.contains(line)), "{ran:?}");
}

#[test]
fn a_hundred_problems_are_listed_and_the_rest_counted() {
    for (name, line) in [
        ("WORD1.LST", "ox\n"),
        ("PUZZLES.TXT", "x\n"),
        ("WOF.CFG", "x\n"),
        ("WHEEL.TXT", "\"a\",x\n"),
        ("a.script", "x\n"),
    ] {
        let ran = check("", name, line.repeat(250));
        assert_reports(&ran, &["line 100:", "more, not listed"]);
        assert_eq!(ran.out.lines().count(), 102, "{name}");
    }
    let ran = check("--json", "CATEGORY.E", "Title: T\n".to_owned() + &"Q: x\n".repeat(250));
    assert_reports(&ran, &["it cannot be played", r#""unlisted":151"#]);
}

#[test]
fn a_stray_byte_is_reported_at_its_line_in_every_kind_of_text() {
    for name in ["CATEGORY.E", "WORD1.LST", "PUZZLES.TXT", "WOF.CFG", "GAME.1", "MENU.DAT"] {
        let ran = check("", name, b"Montr\xC3\xA9al\n1 \x96 2\n");
        assert_reports(&ran, &["line 2: the file mixes encodings"]);
    }
}

#[test]
fn what_is_given_twice_is_reported() {
    let wheel = |rest| format!("A BBS\nAnn\nOther\n\n\n\nNO\nU\nA\nB\nC\nD\n{rest}\n");
    for (name, text, problem) in [
        (
            "WOF.CFG",
            "Bonus Length = 12\nbonuslength=20".into(),
            "line 2: Bonus Length is given twice; this replaces line 1",
        ),
        ("WHEEL.CFG", wheel("b"), "line 13: the topic b is given twice, here and on line 10"),
        ("WHEEL.CFG", wheel("E\nF"), "line 14: \"F\" is a line too many"),
        ("BOARD.TXT", "GAP\nPCB".into(), "line 2: \"PCB\" is a line too many"),
        ("PORT.CFG", "COM3 2A0 5\ncom3: 2B0 5".into(), "line 2: com3 is given twice"),
        ("BEIGEBOX.TOML", "baud = 300\nbaud = 1200".into(), "line 2: baud is given twice"),
        ("run.txt", "set baud 300\nset BAUD 1200".into(), "line 2: baud is given twice"),
        ("WORD1.LST", "WOLF\n".repeat(60), "line 60: \"WOLF\" is on line 1 already"),
    ] {
        assert_reports(&check("", name, text), &[problem]);
    }
}

#[test]
fn scripts_and_settings_have_every_mistake_named() {
    assert_reports(
        &check("", "run.txt", "# Mine\nwait 1s\nwait 5\njump\nset seed 1\nset baud 300\n"),
        &["script, commands 2: 3 problems", "line 3: 5 is", "line 4: there", "line 5: seed"],
    );
    assert_reports(
        &check("", "BEIGEBOX.TOML", "wobble = 3\nmute = true\nbaud = 1\n"),
        &["settings 3: 2 problems", "line 1: wobble: there is no", "line 3: baud: it must"],
    );
    assert_reports(&check("", "note.txt", "Time flies\nIn a hurry\n"), &["neither its name"]);
    let files = "check tests/fixtures/BEIGEBOX.TOML tests/fixtures/RECORDING.TXT";
    let ran = beigebox(env!("CARGO_MANIFEST_DIR").as_ref(), files, "");
    assert_eq!((ran.status, ran.out.matches(": ok").count()), (0, 2), "{ran:?}");
}
