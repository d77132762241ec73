use proptest::prelude::*;

use super::*;

const DOOR_SYS: &str = "COM2:|2400|8|5|38400|Y|N|Y|Y|Ann Other|Town|1|2|hunter2|40|3|01/02/91|\
    1500|25|GR|43|N|1|1|12/31/99|9|Z|0|0|0|999";
const DOOR32: &str = "2|7|57600|Any BBS|3|Ann Other|annie|40|25|1|5";
const DORINFO: &str = "A BBS|THE|SYSOP|COM2|9600 BAUD-R,N,8,1|0|ANN|OTHER|Town|1|40|25|-1";
const CALLINFO: &str = "Ann Other|2|Town|40|25|COLOR|hunter2|9|0|20:00|20:00 04/22/90|A|0|9|0|9|\
    1|04/22/90 20:00|EXPERT|All|04/21/90|3|43|1|0|0|8  { Databits }|REMOTE|COM2|01/01/70|19200|\
    FALSE|Normal Connection|04/22/90 20:00|5|1";
const SFDOORS: &str = "9|Ann Other|hunter2|Ann|300|2|25|100|C:\\SF|TRUE|40|0|0|60|90|0|FALSE|\
    FALSE|FALSE|300|FALSE|1|1|5|9|0|9|0|0|0|1|Town";

/// A file from its lines, with some of them changed.
fn file(lines: &str, changes: &[(usize, &str)]) -> Vec<u8> {
    let mut lines: Vec<_> = lines.split('|').collect();
    for &(line, text) in changes {
        lines.resize(lines.len().max(line), "");
        lines[line - 1] = text;
    }
    (lines.join("\r\n") + "\r\n").into()
}

fn pcboard(changes: &[(usize, &[u8])]) -> Vec<u8> {
    let mut record = vec![b' '; 128];
    let usual: [(usize, &[u8]); 6] = [
        (0, b"-1 0 0 0 -1YA115209600"),
        (23, &[9, 1]),
        (40, b"hunter2"),
        (84, b"Ren\x82 Other"),
        (109, &[25, 0, 5]),
        (125, b"2"),
    ];
    for &(offset, bytes) in usual.iter().chain(changes) {
        record.resize(record.len().max(offset + bytes.len()), 0);
        record[offset..][..bytes.len()].copy_from_slice(bytes);
    }
    record
}

fn samples() -> [(&'static str, Vec<u8>); 6] {
    [
        ("door32.sys", file(DOOR32, &[])),
        ("DOOR.SYS", file(DOOR_SYS, &[])),
        ("DORINFO1.DEF", file(DORINFO, &[])),
        ("Callinfo.bbs", file(CALLINFO, &[])),
        ("PCBOARD.SYS", pcboard(&[])),
        ("SFDOORS.DAT", file(SFDOORS, &[])),
    ]
}

fn read(name: &str, bytes: &[u8]) -> Caller {
    DropFile::read(name, bytes, None).unwrap().caller
}

fn refusal(name: &str, bytes: &[u8]) -> String {
    DropFile::read(name, bytes, None).unwrap_err().to_string()
}

#[test]
fn each_kind_gives_all_that_it_has() {
    let summary = |(name, bytes): (&str, Vec<u8>)| {
        let Caller {
            name, alias, minutes, baud, ansi, node, rows, level, com, locked_baud, ..
        } = read(name, &bytes);
        assert_eq!((minutes, ansi), (25, true));
        format!("{name} {alias:?} {baud} {locked_baud:?} {com:?} {node} {rows} {level}")
    };
    assert_eq!(
        samples().map(summary),
        [
            "Ann Other Some(\"annie\") 57600 None None 5 24 40",
            "Ann Other None 2400 Some(38400) Some(2) 5 43 40",
            "ANN OTHER None 9600 None Some(2) 1 24 40",
            "Ann Other None 1200 Some(19200) Some(2) 5 43 40",
            "René Other None 9600 Some(115200) Some(2) 5 24 1",
            "Ann Other None 300 None Some(2) 5 24 40",
        ]
    );
}

#[test]
fn each_kind_tells_users_apart_by_all_that_it_has_as_it_is_spelt() {
    let identity = |(name, bytes): (&str, Vec<u8>)| read(name, &bytes).identity.to_string();
    let (full, bare) = ("ann other,annie,3", "ann other,,");
    let recorded = "ann other,,9";
    assert_eq!(
        samples().map(identity),
        [full, recorded, bare, recorded, "ren%c3%a9 other,,265", recorded]
    );
    for (name, bytes) in [
        ("DOOR32.SYS", file(DOOR32, &[(6, "[Ł] X")])),
        ("DOOR.SYS", file(DOOR_SYS, &[(10, "[Ł] X"), (53, "somebody else,,1")])),
        ("DORINFO1.DEF", file(DORINFO, &[(7, "[Ł] "), (8, "X")])),
        ("CALLINFO.BBS", file(CALLINFO, &[(1, "[Ł] X")])),
        ("SFDOORS.DAT", file(SFDOORS, &[(2, "[Ł] X")])),
    ] {
        assert_eq!(read(name, &bytes).name, "L X");
        assert!(identity((name, bytes)).starts_with("%5b%c5%82%5d x,"), "{name}");
    }
}

#[test]
fn a_file_with_another_name_is_known_by_its_content_even_if_another_kind_was_expected() {
    for (name, bytes) in samples() {
        for expected in [None, Some(DropKind::CallInfo)] {
            let unnamed = DropFile::read("NODE1.TMP", &bytes, expected);
            assert_eq!(unnamed, DropFile::read(name, &bytes, None), "{name}");
        }
    }
    let vague = file(CALLINFO, &[(6, "")]);
    assert!(DropFile::read("INFO", &vague, None).is_err());
    assert_eq!(DropFile::read("INFO", &vague, Some(DropKind::CallInfo)).unwrap().caller.baud, 1200);
}

#[test]
fn a_local_call_has_no_speed_and_a_plain_one_no_ansi() {
    for (name, bytes) in [
        ("DOOR32.SYS", file(DOOR32, &[(1, "0"), (10, "0")])),
        ("DOOR.SYS", file(DOOR_SYS, &[(1, "COM0:"), (20, "NG")])),
        ("DORINFO1.DEF", file(DORINFO, &[(4, "COM0"), (10, "0")])),
        ("CALLINFO.BBS", file(CALLINFO, &[(2, "5"), (6, "MONO")])),
        ("CALLINFO.BBS", file(CALLINFO, &[(28, "LOCAL"), (6, "MONO")])),
        ("PCBOARD.SYS", pcboard(&[(18, b"Local"), (11, b"N")])),
        ("SFDOORS.DAT", file(SFDOORS, &[(5, "0"), (10, "FALSE")])),
    ] {
        let caller = read(name, &bytes);
        assert_eq!((caller.baud, caller.locked_baud, caller.ansi), (0, None, false), "{name}");
    }
}

#[test]
fn only_a_telnet_link_with_a_handle_has_a_socket() {
    let socket = |name, bytes: Vec<u8>| DropFile::read(name, &bytes, None).unwrap().socket;
    assert_eq!(socket("DOOR32.SYS", file(DOOR32, &[])), Some(7));
    assert_eq!(socket("DOOR32.SYS", file(DOOR32, &[(2, "-1")])), None);
    assert_eq!(socket("DOOR32.SYS", file(DOOR32, &[(1, "1")])), None);
    assert_eq!(socket("DOOR.SYS", file(DOOR_SYS, &[(1, "COM0:SOCKET9")])), Some(9));
    assert_eq!(read("DOOR.SYS", &file(DOOR_SYS, &[(1, "COM0:STDIO")])).baud, 2400);
}

#[test]
fn each_writers_habits_are_understood() {
    let door_sys = |changes| read("DOOR.SYS", &file(DOOR_SYS, changes));
    assert_eq!(door_sys(&[(36, "; a note")]).alias, None);
    assert_eq!(door_sys(&[(52, "")]).alias, None);
    assert_eq!(door_sys(&[(36, "annie"), (52, "0")]).alias.unwrap(), "annie");
    assert_eq!(door_sys(&[(18, "32767"), (19, "900")]).minutes, 900);
    assert_eq!(door_sys(&[(18, "600"), (19, "")]).minutes, 10);
    assert_eq!(door_sys(&[(19, "-3")]).minutes, 0);

    assert_eq!(read("door32.sys", &file(DOOR32, &[(4, "WWIV 5.8"), (9, "1800")])).minutes, 30);
    let wwiv = pcboard(&[(109, &36_000_u16.to_le_bytes()), (128, b"1")]);
    assert_eq!(read("pcboard.sys", &wwiv).minutes, 600);
    assert_eq!(read("PCBOARD.SYS", &pcboard(&[(128, &[1])])).minutes, 25);

    assert_eq!(read("DORINFO1.DEF", &file(DORINFO, &[(5, "57600"), (8, "ANN")])).name, "ANN");
    let names = ["DORINFO.DEF", "dorinfo7.def", "DORINFOA.DEF", "DORINFO0.DEF", "DORINFOa.DEF"];
    assert_eq!(names.map(|name| read(name, &file(DORINFO, &[])).node), [1, 7, 10, 10, 11]);

    let speed = |code| read("CALLINFO.BBS", &file(CALLINFO, &[(2, code)])).baud;
    assert_eq!(["0", "1", "3", "4", "6", "7"].map(speed), [2400, 300, 9600, 19200, 38400, 19200]);
    let x84 = read("CALLINFO.BBS", &file(&CALLINFO.replace("01/01/70|", ""), &[(2, "14400")]));
    assert_eq!((x84.baud, x84.node), (14_400, 5));
}

#[test]
fn a_name_that_looks_like_another_encoding_reaches_the_door_as_it_is() {
    for name in ["Lê ôn", "McÆ", "Γùö", "Taπ"] {
        let caller = Caller::new(name, 0);
        assert_eq!(Caller::from_door_sys(&caller.to_door_sys()).unwrap().name, name);
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause_and_quotes_nothing() {
    assert_eq!(
        refusal("DOOR32.SYS", b"2\n7\n300\n"),
        "DOOR32.SYS, line 4: line 4 is missing; a DOOR32.SYS has at least 11"
    );
    assert_eq!(
        refusal("DOOR.SYS", &file(DOOR_SYS, &[(19, "hunter2")])),
        "DOOR.SYS, line 19: the time left must be a number"
    );
    assert_eq!(
        refusal("PCBOARD.SYS", &pcboard(&[(9, &[b' '; 119])])),
        "PCBOARD.SYS: nobody is on line"
    );
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_harmless_caller_that_the_guest_gets_whole(
        sample in 0..6_usize,
        damage in prop::collection::vec((0..400_usize, any::<u8>()), 0..6),
        length in 0..1200_usize,
    ) {
        let (name, mut bytes) = samples()[sample].clone();
        for (at, byte) in damage {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        bytes.truncate(length);
        if let Ok(DropFile { caller, .. }) = DropFile::read(name, &bytes, None) {
            prop_assert!(!caller.name.contains(|c: char| c.is_control() || "\",|@".contains(c)));
            let passed = Caller::from_door_sys(&caller.to_door_sys()).unwrap();
            prop_assert_eq!(Caller { com: caller.com, ..passed }, caller);
        }
    }
}
