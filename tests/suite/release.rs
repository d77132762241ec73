//! What was written for release 2f76f55 still works: its commands, options, programs and scripts.

use std::path::Path;

use crate::support::beigebox;

const COMMANDS: &str = include_str!("../fixtures/release/commands.txt");
const SCRIPT: &str = include_str!("../fixtures/release/script.txt");
const KEYS: &str = include_str!("../fixtures/release/keys.txt");
const PROGRAMS: &str = "adventure pacmania trivia wheel wof board diag term bare launcher";

fn succeed(home: &Path, args: &str, input: &str) -> String {
    let ran = beigebox(home, args, input);
    assert_eq!(ran.status, 0, "beigebox {args}\n{}", ran.err);
    ran.out
}

#[test]
fn its_commands_take_its_options() {
    let home = tempfile::tempdir().unwrap();
    for group in COMMANDS.split("\n\n").filter(|group| !group.starts_with('#')) {
        let starting = |start| group.lines().filter_map(move |line| line.strip_prefix(start));
        let lines: Vec<_> = starting("beigebox")
            .flat_map(|command| starting("    ").map(move |options| format!("{command} {options}")))
            .collect();
        assert!(!lines.is_empty(), "nothing to try in:\n{group}");
        for line in lines {
            // Every word before `--help` is checked, and then nothing is run.
            succeed(home.path(), &format!("{line} --help"), "");
        }
    }
}

#[test]
fn its_programs_keep_their_ids() {
    let list = succeed(tempfile::tempdir().unwrap().path(), "list", "");
    let ids: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    for id in PROGRAMS.split(' ') {
        assert!(ids.contains(&id), "{id} is not in:\n{list}");
    }
}

#[test]
fn its_script_commands_and_settings_run() {
    let home = tempfile::tempdir().unwrap();
    let out = succeed(home.path(), "run adventure --ui none --disk c --script -", SCRIPT);
    assert!(out.contains("Which adventure") && out.ends_with("41 07\n07\n"), "{out}");
    for picture in ["screenshot.png", "photo.png"] {
        assert!(home.path().join(picture).is_file(), "{picture}");
    }
}

#[test]
fn its_keys_keep_their_names() {
    let script: String = KEYS.split_whitespace().map(|name| format!("up {name}\n")).collect();
    succeed(tempfile::tempdir().unwrap().path(), "run bare --ui none --script -", &script);
}
