use proptest::prelude::*;

use super::*;

fn after(bytes: &[u8]) -> Terminal {
    let mut terminal = Terminal::new(3);
    bytes.iter().for_each(|&byte| terminal.feed(byte));
    terminal
}

fn text(bytes: &[u8]) -> String {
    let row = |row: &[Cell; COLUMNS]| row.iter().map(|cell| char::from(cell.code)).collect();
    let rows: Vec<String> = after(bytes).rows().iter().map(row).collect();
    rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("|")
}

#[test]
fn the_cursor_moves_and_stops_at_the_edges() {
    assert_eq!(text(b"\x1B[2;3Ha\x1B[Ab\x1B[9B\x1B[9Dc\x1B[2Cd\x1B[;2fe"), " e b|  a|c  d");
    assert_eq!(text(b"a\x1B[s\r\nb\x1B[uc\x08d\te"), "ad      e|b|");
    assert_eq!(after(b"\x1B[99999;99999H").cursor(), (79, 2));
}

#[test]
fn clearing_homes_and_erasing_does_not() {
    assert_eq!(text(b"ab\r\ncd\x1B[2Je"), "e||");
    assert_eq!(text(b"ab\r\ncd\x0Ce"), "e||");
    assert_eq!(text(b"abc\r\ndef\r\nghi\x1B[2;2H\x1B[J"), "abc|d|");
    assert_eq!(text(b"abc\r\ndef\r\nghi\x1B[2;2H\x1B[1J"), "|  f|ghi");
    assert_eq!(text(b"abc\x1B[2D\x1B[K\r\ndef\x1B[2K!"), "a|   !|");
}

#[test]
fn column_80_wraps_at_once_and_the_last_cell_scrolls() {
    assert_eq!(after(b"\x1B[1;80Hx").cursor(), (0, 1));
    assert_eq!(after(b"top\x1B[3;80Hx").rows()[1][79].code, b'x');
    assert_eq!(after(b"\x1B[?7l\x1B[1;80Hxy").cursor(), (79, 0));
}

#[test]
fn colours_become_pc_attributes() {
    assert_eq!(after(b"\x1B[31;44m").attr(), 0x14);
    assert_eq!(after(b"\x1B[1;5;33m").attr(), 0x8E);
    assert_eq!(after(b"\x1B[36;7m").attr(), 0x30);
    assert_eq!(after(b"\x1B[1;32m\x1B[m").attr(), 0x07);
    assert_eq!(after(b"\x1B[38;5;1;42m").attr(), 0x24);
}

#[test]
fn it_reports_its_cursor() {
    assert_eq!(after(b"\r\nab\x1B[6n").take_replies(), b"\x1B[2;3R");
}

#[test]
fn lines_and_characters_are_inserted_deleted_and_erased() {
    let edited = |edit: &str| text(format!("abcd\r\nefgh\r\nijkl\x1B[2;2H\x1B[{edit}").as_bytes());
    for (edit, expected) in [
        ("L", "abcd||efgh"),
        ("9L", "abcd||"),
        ("M", "abcd|ijkl|"),
        ("2@x", "abcd|ex fgh|ijkl"),
        ("2P", "abcd|eh|ijkl"),
        ("999P", "abcd|e|ijkl"),
        ("2X", "abcd|e  h|ijkl"),
        ("999X", "abcd|e|ijkl"),
        ("4hxy\x1B[4lz", "abcd|exyzgh|ijkl"),
        ("S", "efgh|ijkl|"),
        ("2T", "||abcd"),
        ("2 @", "cd|gh|kl"),
        (" A", " abcd| efgh| ijkl"),
        ("mx\x1B[3b", "abcd|exxxx|ijkl"),
    ] {
        assert_eq!(edited(edit), expected, "{edit:?}");
    }
}

#[test]
fn the_rest_of_cursor_movement() {
    for (moves, expected) in [
        ("[E", (0, 2)),
        ("[F", (0, 0)),
        ("[7G", (6, 1)),
        ("[7`", (6, 1)),
        ("[3d", (9, 2)),
        ("[2a", (11, 1)),
        ("[2j", (7, 1)),
        ("[e", (9, 2)),
        ("[k", (9, 0)),
        ("[2I", (24, 1)),
        ("[2Z", (0, 1)),
        ("[u", (9, 1)),
        ("8", (9, 1)),
        ("D", (9, 2)),
        ("E", (0, 2)),
        ("M", (9, 0)),
        ("H\r\t\t", (9, 1)),
        ("[17 d\t", (24, 1)),
        ("[Z\x1B[g\r\t", (16, 1)),
        ("[3g\t", (79, 1)),
        ("[80G\t", (0, 2)),
    ] {
        let cursor = after(format!("\x1B[2;10H\x1B{moves}").as_bytes()).cursor();
        assert_eq!(cursor, expected, "{moves:?}");
    }
}

#[test]
fn only_the_region_scrolls_and_origin_mode_counts_from_its_corner() {
    assert_eq!(text(b"a\r\nb\r\nc\x1B[1;2r\n\nd"), "b|d|c");
    assert_eq!(text(b"a\r\nb\r\nc\x1B[2r\n\x1BMd"), "a|d|b");
    assert_eq!(text(b"a\r\nb\r\nc\x1B[2;3r\x1B[L\x1B[M"), "a|b|c");
    assert_eq!(text(b"a\r\nb\r\nc\x1B[1;2r\x1B[3H\nd"), "a|b|d");
    assert_eq!(text(b"abc\r\ndef\x1B[?69h\x1B[2;3s\x1B[S"), "aef|d|");
    let mut terminal = after(b"\x1B[2;3r\x1B[?6h\x1B[9A\x1B[1;4H\x1B[6n");
    assert_eq!((terminal.cursor(), terminal.take_replies()), ((3, 1), b"\x1B[1;4R".into()));
}

#[test]
fn what_is_opened_up_gets_the_current_attribute() {
    for opening in ["\n\n\n", "\x1B[S", "\x1B[M", "\x1B[3H\x1B[L", "\x1B[3H\x1B[P"] {
        assert_eq!(after(format!("\x1B[44m{opening}").as_bytes()).rows()[2][79].attr, 0x17);
    }
}

#[test]
fn every_well_formed_escape_is_swallowed_whole() {
    assert_eq!(text(b"ab\x1B7\r\nzz\x1B8cd\x1B(B"), "abcd|zz|");
    let (long, font) = ("1;".repeat(500), "x".repeat(2048));
    for escape in [
        "=",
        "#8",
        "%G",
        "$(C",
        "[0;40 D",
        "[0;5*r",
        "[?1049h",
        "[>4;2m",
        "[!p",
        "[1;2;3;4$z",
        "[2?J",
        "[5N",
        "]0;Zoë\x07",
        "]4;1;rgb:f/0/0\x1B\\",
        "Pq#0\r\n~~\x1B\\",
        "_SyncTERM:VER\x1B\\",
        "^a\x1B\\",
        "Xa\x07b\x1B\\",
        "[NCDE\x0E\x0F",
        &format!("[{long}z"),
        &format!("P{long}\x1B\\"),
        &format!("[=255;2{{{font}"),
    ] {
        assert_eq!(text(format!("a\x1B{escape}b").as_bytes()), "ab||", "{escape:.20?}");
    }
}

#[test]
fn other_colours_become_the_nearest() {
    for (colour, attr) in [
        ("91m", 0x0C),
        ("90m", 0x08),
        ("91;39m", 0x07),
        ("38;5;14m", 0x0B),
        ("38:5:14;44m", 0x1B),
        ("38;5;226m", 0x0E),
        ("38;5;240m", 0x08),
        ("1;38;2;160;90;0;42m", 0x26),
        ("38:2::255:255:255m", 0x0F),
        ("48;5;19m", 0x17),
        ("48;2;255;255;255m", 0x77),
        ("104m", 0x17),
        ("4:0;58;5;1;31m", 0x04),
        ("1;80;255;80t", 0x0A),
        ("?33h\x1B[104m", 0x97),
        ("?33h\x1B[48;2;255;255;255m", 0xF7),
        ("?35h\x1B[5m", 0x07),
        ("?32h\x1B[1m", 0x07),
        ("38;5m", 0x07),
    ] {
        assert_eq!(after(format!("\x1B[{colour}").as_bytes()).attr(), attr, "{colour:?}");
    }
}

#[test]
fn it_says_what_it_is_and_how_it_is_set() {
    for (question, answer) in [
        ("c", "[=67;84;101;114;109;1;0c"),
        ("<0c", "[<0;2c"),
        ("5n", "[0n"),
        ("255n", "[3;80R"),
        ("?s\x1B[?7;25l\x1B[?25u\x1B[=2n", "[=2;25;67n"),
        ("=5h\x1Bc\x1B[=4l\x1B[=4n", "[=4;1n"),
        ("3g\x1B[5G\x1BH\x1B[9G\x1BH\x1B[2$w", "P2$u5/9\x1B\\"),
    ] {
        let replies = after(format!("\x1B[{question}").as_bytes()).take_replies();
        assert_eq!(replies, format!("\x1B{answer}").as_bytes(), "{question:?}");
    }
}

#[test]
fn a_host_that_takes_it_for_a_vt100_gets_line_drawing_and_the_late_wrap() {
    let codes = |bytes: &[u8]| after(bytes).rows()[0].map(|cell| cell.code)[..4].to_vec();
    assert_eq!(codes(b"\x0Elq\x0F"), b"\x0Elq\x0F");
    assert_eq!(codes(b"\x1B)0\x0Elq\x0Fq"), b"\xDA\xC4q ");
    assert_eq!(codes(b"\x1B(0x~_\x1B(Bx"), b"\xB3\xFA x");
    for late in ["\x1B[?1h", "\x1B[=4h"] {
        let cursor = |rest| after(format!("{late}\x1B[80Gx{rest}").as_bytes()).cursor();
        assert_eq!(["", "\r\n", "y"].map(cursor), [(79, 0), (0, 1), (1, 1)]);
    }
}

#[test]
fn doorway_mode_quotes_a_control() {
    assert_eq!(text(b"a\0b\x1B[=255h\0\x1B\x1B[=255l\0c"), "ab\x1Bc||");
}

#[test]
fn m_deletes_a_line_until_the_host_gives_it_to_music() {
    let music = |bytes: &[u8]| after(bytes).take_music().map(|n| String::from_utf8(n).unwrap());
    assert_eq!(music(b"\x1B[|c d\x0E").as_deref(), Some("c d"));
    assert_eq!(music(b"\x1B[NC\x0E").as_deref(), Some("C"));
    assert_eq!(music(b"\x1B[=2M\x1B[MFC\x0E").as_deref(), Some("MFC"));
    assert_eq!(music(b"\x1B[=2M\x1B[MN12\x0E").as_deref(), Some("N12"));
    for silent in ["\x1B[MC", "\x1B[=0M\x1B[NC", "\x1B[=2M\x1B[1MC", "\x1B[NC!"] {
        assert_eq!(music(format!("{silent}\x0E").as_bytes()), None, "{silent:?}");
    }
}

fn any_sequence() -> impl Strategy<Value = String> {
    r"\x1B\[[?=]?((6|69|4|[0-9]{0,3})(;[0-9]{0,2}){0,2})? ?[@-z]|\x1B[78DEHM]|[a\t\n\r\x08]"
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn the_cursor_stays_on_a_screen_of_any_shape(
        stream in prop::collection::vec(any_sequence(), 0..60),
        rows in 1..6_usize,
        width in prop::sample::select(&[1, 7, 80, 200][..]),
    ) {
        let mut terminal = Terminal::for_art(rows, width, 2);
        for byte in format!("\x1B[2;4r\x1B[?69h\x1B[2;90s{}", stream.concat()).bytes() {
            terminal.feed(byte);
            prop_assert!(terminal.cursor().0 < width && terminal.cursor().1 < rows);
        }
    }

    #[test]
    fn no_stream_leaves_it_unable_to_start_afresh(
        noise in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1B\x1B[[;;0129?HJKABCDmnsu"[..])],
            0..400,
        )
    ) {
        let (x, y) = after(&noise).cursor();
        prop_assert!(x < COLUMNS && y < 3);
        prop_assert_eq!(text(&[&noise, &b"\x1B[2Jok"[..]].concat()), "ok||");
    }
}
