use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

fn lines(bytes: &[u8]) -> Vec<String> {
    TextFile::decode("T", bytes, 1 << 16).unwrap().lines().map(|(_, line)| line.into()).collect()
}

fn refusal(bytes: &[u8]) -> String {
    TextFile::decode("T", bytes, 16).unwrap_err().to_string()
}

#[test]
fn typographers_marks_become_plain() {
    assert_eq!(lines("‘a’ “b” c—d–e… f\u{A0}e\u{301}".as_bytes()), ["'a' \"b\" c-d-e... f é"]);
}

#[test]
fn a_power_stays_a_power() {
    assert_eq!(plain("m² 2³ 10²³ 10⁻⁶"), "m² 2^3 10^23 10^-6");
}

#[test]
fn notepads_ansi_is_told_from_code_page_437() {
    assert_eq!(lines(b"It\x92s a caf\xE9, \x93hot\x94"), ["It's a café, \"hot\""]);
    assert_eq!(lines(b"caf\x82 Stra\xE1e \xC9\xCD\xCD\xBB"), ["café Straße ╔══╗"]);
    assert_eq!(lines(b"h\x93tel 20\xF8C"), ["hôtel 20°C"]);
}

#[test]
fn what_is_not_text_is_refused_at_its_line() {
    assert!(refusal(b"a\r\nb\0").starts_with("T, line 2: a NUL"));
    assert!(
        refusal(b"\xEF\xBB\xBFa\nb\n\xFF").starts_with("T, line 3: the file is marked as UTF-8")
    );
    assert!(
        refusal(b"\xFF\xFEa\0\n\0\0\xD8").starts_with("T, line 2: the file is marked as UTF-16")
    );
    assert_eq!(refusal(&[b'a'; 17]), "T: the file is larger than the limit of 1 KiB");
}

#[test]
fn wrapping_keeps_indents_and_splits_only_words_that_cannot_fit() {
    assert_eq!(wrap("  one  two three", 10), ["  one  two", "three"]);
    assert_eq!(wrap("abcdefgh ij", 3), ["abc", "def", "gh", "ij"]);
    assert_eq!(wrap("a\tb", 20), ["a       b"]);
    assert_eq!(wrap(" ", 20), [""]);
}

#[test]
fn what_is_dropped_from_between_raised_digits_leaves_text_that_reads_back() {
    assert_eq!(plain("10²\u{AD}²"), "10^22");
    assert_eq!(harmless("R²,²", 9), "R22");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_way_of_saving_reads_alike(
        text in prop::collection::vec("[ -~]{0,9}(é|ñ|═══)?[a-z]", 1..6),
        end in "\r\n|\n|\r",
        final_end: bool,
        ctrl_z: bool,
    ) {
        let typed = text.join(&end) + if final_end { &end } else { "" };
        let tail: &[u8] = if ctrl_z { b"\x1A" } else { b"" };
        let units = || "\u{FEFF}".encode_utf16().chain(typed.encode_utf16());
        let saved: [Vec<u8>; 5] = [
            typed.clone().into(),
            format!("\u{FEFF}{typed}").into(),
            typed.chars().map(|c| cp437::from_char(c).unwrap_or(c as u8)).collect(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            prop_assert_eq!(&lines(&[&bytes, tail].concat()), &text);
        }
    }

    #[test]
    fn any_bytes_give_showable_text_or_a_refusal(bytes: Vec<u8>, mark in 0..3_usize) {
        let bytes = [[&b""[..], b"\xFF\xFE", b"\xEF\xBB\xBF"][mark], &bytes].concat();
        match TextFile::decode("T", &bytes, 1 << 16) {
            Ok(file) => prop_assert!(
                file.lines().flat_map(|(_, line)| line.chars()).all(|c| c.is_ascii() || cp437::from_char(c).is_some())
            ),
            Err(problem) => prop_assert!(problem.line.is_some()),
        }
    }

    #[test]
    fn wrapping_fits_and_loses_no_letter(line in "[a-c \t]{0,60}", width in 1..20_usize) {
        let wrapped = wrap(&line, width);
        prop_assert!(wrapped.iter().all(|line| line.len() <= width));
        prop_assert_eq!(wrapped.concat().replace(' ', ""), line.replace([' ', '\t'], ""));
    }
}
