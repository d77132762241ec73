//! Which callers share a score, and whose the scores of an earlier release are.

use tempfile::TempDir;

use super::caller::{Caller, read, wheel_disk};
use super::door;
use crate::serve::Server;
use crate::support::{beigebox, put};

/// A name, an alias and a record number.
type User<'a> = (&'a str, &'a str, u8);

/// The least that each kind can hold. Those with no place for an alias or a record leave it out.
fn drop_file(kind: &str, (name, alias, record): User) -> Vec<u8> {
    let lines = match kind {
        "DOOR32.SYS" => format!("0|-1|0|BBS|{record}|{name}|{alias}|20|9|0|1"),
        "DOOR.SYS" => format!(
            "COM0:|0||1||||||{name}|||||20||||9|NG|24|||||{record}||||||||||{alias}{}0",
            "|".repeat(16)
        ),
        "DORINFO1.DEF" => format!("BBS|THE|SYSOP|COM0|0|0|{name}||Town|0|20|9"),
        "CALLINFO.BBS" => format!("{name}|5||20|9|MONO||{record}{}COM1", "|".repeat(21)),
        "SFDOORS.DAT" => format!("{record}|{name}|||0|1|9|||FALSE|20{}1", "|".repeat(13)),
        _ => {
            let mut bytes = format!("{:18}Local{:61}{name:44}", "-1 0 0 0", "").into_bytes();
            bytes[23..25].copy_from_slice(&[record, 0]);
            bytes[109..111].copy_from_slice(&[9, 0]);
            return bytes;
        }
    };
    lines.replace('|', "\r\n").into()
}

fn call(home: &TempDir, args: &str, kind: &str, user: User) -> Caller {
    put(home.path(), &format!("node/{kind}"), drop_file(kind, user));
    door(home, &format!("{args} --dropfile node/{kind} --date 1990-04-22"))
}

fn buy_a_vowel(caller: &mut Caller) {
    caller.spin().send("buy e\r").expect("That cost you $20");
}

/// Each player's name and score, without the champion.
fn rows(home: &TempDir) -> Vec<String> {
    let row = |line: &str| line.replace("\",\"04-22-1990\",\"", " ").replace('"', "");
    read(home, "c/WHEEL/WHEEL.DAT").lines().skip(1).map(row).collect()
}

#[test]
fn in_every_kind_of_drop_file_different_users_have_different_rows() {
    let kinds =
        ["DOOR32.SYS", "DOOR.SYS", "DORINFO1.DEF", "CALLINFO.BBS", "SFDOORS.DAT", "PCBOARD.SYS"];
    let play = |kind| {
        let home = wheel_disk();
        for user in [("Ann", "a", 1), ("[Ann]", "a", 1), ("Ann", "a", 2), ("[ANN]", "A", 1)] {
            buy_a_vowel(&mut call(&home, "wheel", kind, user));
        }
        let expected: &[_] = match kind {
            "DORINFO1.DEF" => &["Ann -40", "Ann (2) -40"],
            _ => &["Ann -20", "Ann (2) -40", "Ann (3) -20"],
        };
        assert_eq!(rows(&home), expected, "{kind}");
    };
    std::thread::scope(|scope| kinds.map(|kind| scope.spawn(move || play(kind))).len());
}

#[test]
fn a_row_from_before_the_roster_stays_its_owners_with_or_without_aliases() {
    let home = wheel_disk();
    put(home.path(), "c/WHEEL/WHEEL.DAT", include_bytes!("../../fixtures/wheel/WHEEL.DAT"));
    let (ann, namesake, rob) = (("[Ann]", "annie", 1), ("[Ann]", "other", 2), ("Rob", "Bob", 3));
    for (args, user, name, score) in [
        ("wheel --alias", rob, "Bob (2)", "$0"),
        ("wheel", ann, "Ann", "$340"),
        ("wheel", namesake, "Ann (2)", "$0"),
        ("wheel --alias", ann, "annie", "$340"),
        ("wheel --alias", ("Bob", "", 4), "Bob", "-$60"),
        ("wheel", ann, "Ann", "$340"),
    ] {
        let mut caller = call(&home, args, "DOOR.SYS", user);
        caller.expect(format!("Score {score}")).expect(format!("Welcome, {name}."));
    }
}

#[test]
fn the_stored_roster_opens_whole_and_check_finds_a_name_that_it_has_twice() {
    const ROSTER: &str = include_str!("../../fixtures/wheel/ROSTER.DAT");
    let home = wheel_disk();
    put(home.path(), "c/WHEEL/ROSTER.DAT", ROSTER);
    call(&home, "wheel", "DOOR32.SYS", ("[Ann]", "", 31)).expect("Welcome, Ann (2).");
    call(&home, "wheel --alias", "DOOR32.SYS", ("Łucja", "Zoë", 7)).expect(b"Welcome, Zo\x89.");
    assert_eq!(read(&home, "c/WHEEL/ROSTER.DAT"), ROSTER);
    put(home.path(), "ROSTER.DAT", format!("{ROSTER}\r\nANN,other"));
    assert!(
        beigebox(home.path(), "check ROSTER.DAT", "").out.contains("line 5: ANN has an earlier")
    );
}

#[test]
fn names_that_are_typed_to_a_server_are_told_apart_by_all_that_was_typed() {
    let home = wheel_disk();
    let server = Server::start(&home, "wheel --raw --baud 115200 --date 1990-04-22");
    let long = "x".repeat(35);
    for name in ["Ann", "[Ann]", "Ann (2)", "ann", &format!("{long}a"), &format!("{long}b")] {
        buy_a_vowel(server.dial().send(format!("\x1B[1;1R\x1B[24;3R{name}\r")));
    }
    let cut = [format!("{long} -20"), format!("{long:.31} (2) -20")];
    assert_eq!(rows(&home), ["Ann -40", "Ann (2) -20", "Ann (2) (2) -20", &cut[0], &cut[1]]);
}

#[test]
fn a_name_that_is_only_typed_never_has_an_account_s_score() {
    let home = wheel_disk();
    buy_a_vowel(&mut call(&home, "wheel", "DOOR32.SYS", ("Ann", "", 2)));
    let server = Server::start(&home, "wheel --raw --baud 115200 --date 1990-04-22");
    buy_a_vowel(server.dial().send("\x1B[1;1R\x1B[24;3RAnn\r"));
    assert_eq!(rows(&home), ["Ann -20", "Ann (2) -20"]);
}

#[test]
fn in_wheel_of_fortune_a_turn_and_a_prize_are_one_users_under_any_name() {
    let home = wheel_disk();
    put(home.path(), "c/WOF/WOF.CFG", "Show Hostess Picture = No\nShow NEW Game Log = No");
    put(home.path(), "c/WOF/GAMEDATA", include_bytes!("../../fixtures/wof/GAMEDATA.OWING.V1"));
    let play = |args, user| call(&home, &format!("wof asc {args}"), "DOOR32.SYS", user);
    let (ann, stranger) = (("Ann", "annie", 1), ("Sue", "Ann", 2));

    let mut caller = play("--alias", stranger);
    caller.expect("Your move, Ann (2)").send("gx\r").expect("Another caller").send("q").status();
    assert!(!caller.text().contains("Your prize"));
    play("", stranger).expect("Sue $0").expect("Another caller must play next").send("q").status();
    let mut caller = play("--alias", ann);
    caller.expect("Your prize: 7").expect("Your move, annie").send("h").expect(" 1. annie ");
    assert!(read(&home, "c/BBS/PRIZES.TXT").contains(",annie,GAMEP,7"));
}
