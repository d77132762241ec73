//! Every door on a line that is noisy, or that fails at any moment.

use std::path::Path;

use beigebox::{Error, Harness};

use crate::support::{beigebox, put};

/// A door, what a caller types at it with a pause at each `|`, and what shows that it has opened.
const VISITS: [(&str, &str, &str); 4] = [
    ("adventure", "1\n| |1|y|3| |2", "Which adventure"),
    ("wheel", "1|\n|||r\n|buy e\n|guess\n|nothing\n| |q", "Your choice"),
    ("wof", "\n|\n|s|||r|s|||t|g|nothing\n|\n|q", "In play"),
    ("board", "Ann\n|secret\n|\n|\n|who\n|\n|wof\n|\n|\n|s|||r", "name"),
];
/// The fixture has Ann, whose password is secret.
const USERS: &[u8] = include_bytes!("../fixtures/board/USERS.V1");

fn call(disk: &Path, door: &str, options: &str) -> Harness {
    let user = if door == "board" { "" } else { "--user Ann" };
    Harness::new(&format!("run {door} {user} --baud 19200 --disk {disk:?} {options}"))
}

/// Plays blind, since the line may hide any prompt. Returns the door's ending, if it had one.
fn visit(disk: &Path, door: &str, keys: &str, options: &str) -> Option<beigebox::Result<()>> {
    let mut pc = call(disk, door, options);
    for keys in keys.split('|') {
        if pc.ending().is_none() {
            pc.script("wait 1500ms");
            pc.type_text(keys);
        }
    }
    pc.ending()
}

fn names_in(folder: &Path) -> Vec<String> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(
            |path| if path.is_dir() { names_in(&path) } else { vec![path.display().to_string()] },
        )
        .collect()
}

/// The next caller gets in, nothing has been set aside or left half written, and `check` agrees.
fn assert_intact(disk: &Path, door: &str, greeting: &str) {
    let screen = call(disk, door, "").expect(greeting).screen();
    assert!(!screen.contains("damaged") && !screen.contains("amiss"), "{screen}");
    let names = names_in(disk);
    assert!(
        names
            .iter()
            .all(|name| !name.contains(".BAD")
                && !name.rsplit('/').next().unwrap().starts_with(".tmp")),
        "{names:?}"
    );
    let ran = beigebox(disk, "check .", "");
    assert!(ran.status == 0 || ran.out.contains("holds no file"), "{}", ran.out);
}

#[test]
fn each_door_survives_losing_its_carrier_at_any_moment() {
    for (door, keys, greeting) in VISITS {
        let (mut lost, pauses) = (0, keys.split('|').count());
        for step in 0..10 {
            let disk = tempfile::tempdir().unwrap();
            put(disk.path(), "BBS/USERS.DAT", USERS);
            let options = format!("--drop-after {}ms", 20 + step * pauses * 163);
            let ending = visit(disk.path(), door, keys, &options);
            assert!(
                matches!(ending, Some(Ok(()) | Err(Error::NoCarrier))),
                "{door} {options}: {ending:?}"
            );
            lost += usize::from(ending == Some(Err(Error::NoCarrier)));
            assert_intact(disk.path(), door, greeting);
        }
        assert!(lost >= 8, "{door} ended by itself too soon to be tested");
    }
}

#[test]
fn each_door_survives_a_noisy_line() {
    for (door, keys, greeting) in VISITS {
        let disk = tempfile::tempdir().unwrap();
        put(disk.path(), "BBS/USERS.DAT", USERS);
        for noise in ["--noise 0.002", "--noise 0.02 --burst 20 --jitter 30ms", "--far-baud 38400"]
        {
            let ending = visit(disk.path(), door, keys, noise);
            assert!(
                !matches!(ending, Some(Err(Error::File(_) | Error::Other(_)))),
                "{door} {noise}: {ending:?}"
            );
        }
        assert_intact(disk.path(), door, greeting);
    }
}
