use proptest::prelude::*;

use super::*;
use crate::kit::door::Page;

fn sauce(kind: [u8; 2], width: u8, comments: u8, flags: u8) -> Vec<u8> {
    let mut record = format!("SAUCE00{:35}{:20}{:20}19940101", "Dusk", "Someone", "").into_bytes();
    record.resize(sauce::SIZE, 0);
    [record[94], record[95]] = kind;
    [record[96], record[104], record[105]] = [width, comments, flags];
    record
}

fn with_width(body: &[u8], width: u8) -> Vec<u8> {
    [body, b"\x1A", &sauce([1, 1], width, 0, 0)].concat()
}

fn art(file: impl AsRef<[u8]>) -> Art {
    Art::decode("A", file.as_ref(), usize::MAX).unwrap()
}

fn read(file: impl AsRef<[u8]>) -> String {
    art(file).lines().join("|")
}

fn sent(ansi: bool, file: impl AsRef<[u8]>) -> Vec<u8> {
    Page::new(ansi).picture(&art(file)).bytes().into()
}

#[test]
fn sauce_and_its_comments_are_read_and_not_shown() {
    let art = art([b"\xDBart", &b"COMNT"[..], &[b'c'; 64], &sauce([1, 1], 40, 1, 1)].concat());
    assert_eq!(art.bytes, b"\xDBart");
    assert_eq!((&*art.caption, art.width, art.ice), ("Dusk by Someone", 40, true));
}

#[test]
fn it_stops_at_ctrl_z_and_spells_unicode_in_the_code_page() {
    assert_eq!(art(b"a\r\n\x1Ab").bytes, b"a\r\n");
    assert_eq!(art("\u{FEFF}\x1B[1m░é’").bytes, b"\x1B[1m\xB0\x82'");
    let utf16 = Vec::from_iter("\u{FEFF}░a\rb\n\x1Ac".encode_utf16().flat_map(u16::to_be_bytes));
    assert_eq!(art(utf16).bytes, b"\xB0a\rb\n");
}

#[test]
fn what_cannot_be_read_is_refused_with_the_cause() {
    let refusal = |file: &[u8]| Art::decode("A", file, 200).unwrap_err().to_string();
    let foreign = refusal(&sauce([6, 0], 80, 0, 0));
    assert_eq!(foreign, "A: its SAUCE record says that it is neither text nor ANSI");
    assert!(refusal(b"\xEF\xBB\xBFa\n\xDB").contains("2: the file is marked as UTF-8"));
    assert!(refusal(&[b'a'; 201]).contains("larger than the limit"));
}

#[test]
fn code_page_437_is_not_taken_for_anything_else() {
    for file in [
        &b"\x1B[1;36m\xFE\x1B[0m Menu \x1B[30m\xFA\xFA \xDB\xB2"[..],
        b"\xFEmenu \xFA\xFA",
        b"\xDB\xB2\xDB\xB1\xDB\xB0",
        b"\x1B[1m\xC4\xBF\x1B[0m",
        b"\xC9\xBB \xC3\xB4 \xDC\xB0",
        b"\xFF\xFE ok",
        b"\x01\x03\x10\x11 caf\x82",
    ] {
        assert_eq!(art(file).bytes, file);
    }
}

#[test]
fn sauce_outranks_a_guess_but_not_a_mark() {
    assert_eq!(read(with_width("é".as_bytes(), 80)), "├⌐");
    assert_eq!(read(with_width(b"caf\xE9s", 80)), "cafΘs");
    assert_eq!(read(with_width("\u{FEFF}é".as_bytes(), 80)), "é");
    let mut amiga = with_width(b"\xAF\xB7\xE9", 80);
    amiga[4 + 106..][..5].copy_from_slice(b"Amiga");
    assert_eq!(read(amiga), "~·é");
}

#[test]
fn prose_reads_as_it_was_typed() {
    for text in ["señor", "20°", "ü", "½"] {
        assert_eq!(read(text), text);
    }
    assert_eq!(read("może…"), "moze...");
    assert_eq!(read(b"It\x92s a caf\xE9\r\n\x93Open\x94"), "It's a café|\"Open\"");
    assert_eq!(read(b"one\rtwo\r"), "one|two");
}

#[test]
fn in_a_picture_each_character_keeps_to_one_cell() {
    assert_eq!(read("╭━…œ™e\u{301}\u{200B}╮"), "┌─.o?é┐");
    assert_eq!(read(b"a\0\0b"), "a  b");
    assert_eq!(read(["██".as_bytes(), b"\x96", "█".as_bytes()].concat()), "██?█");
    assert_eq!(read(["\x1B[1mMontréal’s".as_bytes(), b"\x96"].concat()), "Montréal's-");
}

#[test]
fn a_symbol_never_acts_as_the_control_that_shares_its_code() {
    let symbols: String = (1..0x20).map(cp437::to_char).collect();
    assert_eq!(read(&symbols), symbols);
    let acts = |code: &u8| matches!(code, 0x07..=0x0A | 0x0C..=0x0F | 0x11 | 0x13 | 0x1A);
    assert!(!art(&symbols).bytes.iter().any(acts));
    assert_eq!(sent(false, "•◘○◙♀♪→←[2J☺"), b"*#o#f~><[2J\x01\r\n");
}

#[test]
fn only_text_may_be_wrapped_at_words() {
    let long = "word ".repeat(30);
    assert!(art(format!("╔═╗ ♪\n{long}\n{}", "═".repeat(80))).is_text());
    assert!(!art("█".repeat(160)).is_text());
    assert!(!art("\x1B[1ma").is_text() && !art(with_width(b"a", 80)).is_text());
}

#[test]
fn a_wrap_is_sent_as_a_line_end_with_the_caller_s_own_wrap_off() {
    let row = "a".repeat(80);
    let expected = format!("\x1B[?7l{row}\r\n{row}\r\n\x1B[?7h\x1B[0m");
    assert_eq!(sent(true, with_width(&[b'a'; 160], 80)), expected.as_bytes());
    assert_eq!(sent(true, with_width(b"a\x1B[3b", 3)), b"aaa\r\na\x1B[0m\r\n");
    assert_eq!(sent(false, with_width(b"abcd", 3)), b"abc\r\nd\r\n");
}

#[test]
fn a_caller_without_ansi_gets_spaces_for_moves_and_no_escape() {
    assert_eq!(sent(false, "a\x1B[2Cb\x1B7\x1B[3;2Hc\x1B[NC\x0E"), b"a  b\r\n\r\n c\r\n");
}

#[test]
fn a_picture_leaves_nothing_set_or_unfinished() {
    let mut caller = Terminal::new(24);
    let file = "\x1B[2;5r\x1B[?6;69h\x1B[3;9s\x1B[?7;25l\x1B[4h\x1B(0\x1B[31mq\x1B]0;no end";
    sent(true, file).into_iter().chain(*b"q").for_each(|byte| caller.feed(byte));
    assert!(!caller.has_margins() && !caller.has(Mode::Insert) && !caller.has(Mode::Origin));
    assert!(caller.has(Mode::Wrap) && caller.has(Mode::Cursor) && caller.attr() == 0x07);
    assert_eq!([caller.rows()[1][2].code, caller.rows()[2][0].code], *b"\xC4q");
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn no_record_makes_it_send_a_ctrl_z_or_wrap_at_nothing(body: Vec<u8>, fields: [u8; 3]) {
        let file = [body, sauce([1, 1], fields[0], fields[1] % 3, fields[2])].concat();
        if let Ok(art) = Art::decode("A", &file, usize::MAX) {
            prop_assert!(art.width > 0 && !art.bytes.contains(&0x1A));
        }
    }

    #[test]
    fn every_caller_sees_what_the_viewer_shows(
        body in r"([a-z]{1,40}|\x1B\[[0-9]{0,2}[ACDGb]|\x1B\[[1-3];[0-9]{1,2}H|\x1B\[\?7[hl]|\t|\n){0,12}",
        width in prop::sample::select(&[40, 80][..]),
    ) {
        let art = art(with_width(body.as_bytes(), width));
        let rows = |mut terminal: Terminal, bytes: &[u8]| {
            bytes.iter().for_each(|&byte| terminal.feed(byte));
            terminal.rows().to_vec()
        };
        let (viewed, sent) = (rows(art.terminal(64, 0), &art.bytes), art.fit(true).0);
        let late = Terminal::new(64).with_mode(Mode::LateWrap, true);
        for caller in [Terminal::new(64), late, Terminal::for_art(64, 132, 0)] {
            prop_assert!(rows(caller, &sent) == viewed);
        }
    }
}
