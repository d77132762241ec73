//! Binary saves: whole, damaged, newer and older.

use beigebox::kit::save::{self, Saved};
use beigebox::{Files, Problem};
use serde::{Deserialize, Serialize};

use super::files::on_disk;
use crate::support::beigebox;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Old(u32);

impl Saved for Old {
    const MAGIC: [u8; 4] = *b"TEST";
    const VERSION: u16 = 1;

    fn is_sound(&self) -> bool {
        self.0 != 13
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct New(u32, String);

impl Saved for New {
    const MAGIC: [u8; 4] = *b"TEST";
    const VERSION: u16 = 2;

    fn migrate(_version: u16, payload: &[u8]) -> Option<Self> {
        save::decode_payload(payload).map(|Old(score)| Self(score, "unknown".into()))
    }
}

/// `Old(300)`: magic, version, the CRC-32 of the version and payload, and the payload.
const VERSION_1: &[u8] = b"TEST\x01\x00\xA4\x19\xE5\x0C\xFB\x2C\x01";

fn on_new_disk(job: fn(&Files)) {
    on_disk(tempfile::tempdir().unwrap().path(), job);
}

fn bytes(files: &Files, path: &str) -> Vec<u8> {
    files.read(path, 100).unwrap().unwrap()
}

#[test]
fn a_missing_save_starts_from_the_default_and_is_written_in_the_pinned_layout() {
    on_new_disk(|files| {
        assert_eq!(save::load::<Old>(files, "S").unwrap().value, None);
        let outcome = save::update(files, "S", |old: &mut Old| std::mem::replace(&mut old.0, 300));
        assert_eq!(outcome.map(|outcome| (outcome.value, outcome.damage)), Ok((0, None)));
        assert_eq!(bytes(files, "S"), VERSION_1);
        assert_eq!(save::load(files, "S").unwrap().value, Some(Old(300)));
    });
}

#[test]
fn an_older_save_is_migrated_and_a_newer_one_is_left_as_it_is() {
    on_new_disk(|files| {
        files.write("S", VERSION_1).unwrap();
        assert_eq!(save::load(files, "S").unwrap().value, Some(New(300, "unknown".into())));
        assert_eq!(bytes(files, "S"), VERSION_1);
        save::update(files, "S", |new: &mut New| new.0 += 1).unwrap();

        let newer = bytes(files, "S");
        let refusal = Problem::new("S", "a newer release wrote it, so it is left as it is");
        assert_eq!(save::load::<Old>(files, "S"), Err(refusal.clone()));
        assert_eq!(save::update(files, "S", |_: &mut Old| ()), Err(refusal));
        assert_eq!(bytes(files, "S"), newer);
    });
}

#[test]
fn every_cut_or_changed_byte_gets_the_file_set_aside_whole_under_a_new_name() {
    on_new_disk(|files| {
        let cuts = (0..VERSION_1.len()).map(|length| VERSION_1[..length].to_vec());
        let flips = (0..VERSION_1.len()).map(|at| {
            let mut bytes = VERSION_1.to_vec();
            bytes[at] ^= 0x10;
            bytes
        });
        for (number, damaged) in (1..).zip(cuts.chain(flips)) {
            files.write(r"G\S", &damaged).unwrap();
            let outcome = save::load::<Old>(files, r"G\S").unwrap();
            let aside = if number == 1 { "S.BAD".into() } else { format!("S.BAD{number}") };
            let report = format!("it is damaged, and has been set aside as {aside}");
            assert_eq!((outcome.value, outcome.damage), (None, Some(Problem::new(r"G\S", report))));
            assert_eq!(
                (bytes(files, &format!(r"G\{aside}")), files.exists(r"G\S")),
                (damaged, false)
            );
        }
    });
}

#[test]
fn a_value_that_the_program_could_not_have_written_counts_as_damage() {
    on_new_disk(|files| {
        save::update(files, "S", |old: &mut Old| old.0 = 13).unwrap();
        let outcome = save::update(files, "S", |old: &mut Old| old.0).unwrap();
        assert_eq!(
            (outcome.value, outcome.damage.is_some(), files.exists("S.BAD")),
            (0, true, true)
        );
    });
}

#[test]
fn a_payload_that_claims_a_terabyte_is_refused() {
    assert_eq!(save::decode_payload::<String>(b"\xFD\0\0\0\0\0\x01\0\0x"), None);
}

#[test]
fn check_knows_every_programs_saves_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    for (fixture, name, said) in [
        ("board/USERS.V1", "USERS.DAT", "board-users, users 3"),
        ("pacmania/PACMANIA-1.DAT", "PACMANIA.DAT", "pacmania-records, scores 10"),
        ("wof/GAMEDATA.OWING.V1", "GAMEDATA", "wof-game, players 1, prizes_owed 1"),
        ("wof/PUZDATA.V1", "PUZDATA", "wof-deck, puzzles 4"),
    ] {
        std::fs::copy(fixtures.join(fixture), folder.path().join(name)).unwrap();
        let ran = beigebox(folder.path(), &format!("check {name}"), "");
        assert_eq!(ran.out, format!("{name}: {said}: ok\n"));
    }
}
