use proptest::prelude::*;

use super::code_page::CodePage;
use super::*;
use crate::bios::cp437;
use crate::testing::seeded;

fn lines(bytes: &[u8]) -> Vec<String> {
    TextFile::decode("T", bytes, 1 << 16).unwrap().lines().map(|(_, line)| line.into()).collect()
}

fn doubts(bytes: &[u8]) -> Vec<String> {
    let doubts = TextFile::decode("T", bytes, 1 << 16).unwrap().doubts();
    doubts.listed().iter().map(ToString::to_string).collect()
}

/// `None` if the code page lacks a character.
fn saved_in(page: CodePage, text: &str) -> Option<Vec<u8>> {
    text.chars().map(|c| (0..=255).find(|&byte| page.character(byte) == c)).collect()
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
fn one_clue_tells_the_code_page() {
    let texts = "100°C|20 °F|45°|in °C|£5|costs 5 £|£|€20|60¢|½ cup|1½|2¼ in|¾|5 m²|2 cm³|10 µm|6 ÷ 2|\
        3 × 4|5 ± 2|École|Île|Ärger|Österreich|Über|Ångström|Çelik|Æsir|Ñandú|Škoda|été|élan|à la|\
        café|José|Zoë|Müller|MÜLLER|MüLLER|Björk|Malmö|Muñoz|Málaga|Bogotá|Juárez|Sebastián|Perú|\
        María|León|Straße|weiß|São|Tromsø|façade|cœur|hôtel|sûr|où|voilà|naïve|Genève|¿Qué?|¡Hola!|\
        «Oui»|“Hot”|“hot”|‘a’|it’s|O’Neil|1914–18|a – b|so—then|is…|Lego®|© 1984|πr²|5 Ω|x ≥ 2|√2|\
        ░▒▓ Key ▓▒░|█▓█▒█░|─ Title ─┐|│Menu│|║ A ║|╔═╗|──«Title»──|Hide = ·|Hide = ■|Hide = ▒";
    let misread = texts.split('|').flat_map(|text| {
        let saved = [CodePage::Dos, CodePage::Windows].map(|page| saved_in(page, text));
        assert_ne!(saved, [None, None], "{text}");
        let read = saved.into_iter().flatten().map(|bytes| unicode("T", &bytes).unwrap());
        read.filter(move |read| read != text).map(move |read| format!("{text} as {read}"))
    });
    assert_eq!(Vec::from_iter(misread), [""; 0]);
}

#[test]
fn each_part_of_a_mixed_file_is_read_in_its_own_encoding_and_the_lesser_is_doubted() {
    let cases: [(&[u8], [&str; 2], &str); 7] = [
        (b"Montr\xC3\xA9al\xE2\x80\x99s\r\n1 \x96 2", ["Montréal's", "1 - 2"], "Windows-1252"),
        (b"\xEF\xBB\xBFa\rcaf\xE9", ["a", "café"], "Windows-1252"),
        (b"a\ncaf\xC3\xA9\x96bar", ["a", "café-bar"], "Windows-1252"),
        (b"Zo\xC3\xAB\n\xC9\xCD\xCD\xBB M\x81ller", ["Zoë", "╔══╗ Müller"], "code page 437"),
        (b"M\x81ller Jos\x82 Bj\x94rk\ncaf\xE9", ["Müller José Björk", "café"], "Windows-1252"),
        (b"a\n\xE2\x80\x9Cb\xE2\x80? \xE9t\xE9", ["a", "\"b\" été"], "Windows-1252"),
        (b"caf\xE9\nZo\xC3\xAB\n\xA35", ["café", "Zoë"], "UTF-8"),
    ];
    for (bytes, read, encoding) in cases {
        assert_eq!(lines(bytes)[..2], read);
        let doubt = "T, line 2: the file mixes encodings; some of this line was read as";
        assert_eq!(doubts(bytes), [format!("{doubt} {encoding}")]);
    }
    assert_eq!(doubts(b"\xDA\xC4 caf\x82 \xC4\xBF\n\xC9\xCD\xBB"), [""; 0]);
}

#[test]
fn a_sign_keeps_its_sense() {
    for (written, spelt) in [
        ("2 ≠ 3, 5≠6, 2 =\u{338} 3", "2 <> 3, 5<>6, 2 <> 3"),
        ("a ≮ b, a≢b, x ∉ S, x∈S, a ≰ b", "a not < b, a not ≡b, x not in S, x in S, a not ≤ b"),
        ("4×4, a×b, 2×x, −5", "4x4, a x b, 2*x, -5"),
        ("H₂O, 101₂, log₂8, aₙ₊₁", "H2O, 101_2, log_2 8, a_(n+1)"),
        ("2ˣ, 2ⁿ, 2ⁿ⁺¹, Ca²⁺, ¹⁴C, x³y", "2^x, 2ⁿ, 2^(n+1), Ca^2+, ^14C, x^3 y"),
        ("1¾, 2⅓ cups, 1½, ⅛, 3¹⁄₂", "1 3/4, 2 1/3 cups, 1½, 1/8, 3 1/2"),
        ("€5, 5€, ₽9, ₩, ₤2, 5‰, 9℃", "EUR 5, 5 EUR, RUB 9, KRW, £2, 5 per mille, 9°C"),
        ("λ, Δx, 5 μm, β-ray, π, λόγος", "lambda, Delta x, 5 µm, beta-ray, π, logos"),
        ("A ⇒ B, B♭, F♯, \u{421}at, it\u{92}s", "A => B, B flat, F#, Cat, it's"),
    ] {
        assert_eq!((plain(written).as_str(), loss(written)), (spelt, None));
    }
}

#[test]
fn a_sign_with_no_spelling_is_doubted_and_never_passes_for_another() {
    assert_eq!(plain("a ⊗ b ⊄ c ≺ d"), "a ? b not subset of c ? d");
    assert_eq!(doubts("# 水\na ⊗ b".as_bytes()), ["T, line 2: the PC cannot show ⊗ (U+2297)"]);
    assert!(["x\u{304}", "水", "\u{FFFD}", "\u{E000}"].iter().all(|text| loss(text).is_some()));
}

#[test]
fn what_has_been_spelt_is_showable_and_reads_back_the_same() {
    for character in ('\u{80}'..'\u{3100}').chain('\u{FB00}'..='\u{FFFF}') {
        let spelt = plain(&format!("1{character}²"));
        assert!(spelt.chars().all(|c| cp437::from_char(c).is_some()), "{character}: {spelt}");
        assert_eq!(plain(&spelt), spelt, "{character}");
    }
}

#[test]
fn a_name_is_spelt_as_the_accounts_already_have_it() {
    assert_eq!(harmless("€uro λ Κώστας", 30), "EURuro l Koσταs");
    let file = TextFile::of_names("T", "€uro".as_bytes(), 99).unwrap();
    assert!(file.lines().eq([(1, "EURuro")]));
}

#[test]
fn what_is_not_text_is_refused_at_its_line() {
    assert!(refusal(b"a\r\nb\0").starts_with("T, line 2: a NUL"));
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
    fn a_stray_byte_spoils_no_other_line(
        text in prop::collection::vec("[a-z]{1,5}[é’°ñ—][a-z ]{0,5}", 1..5),
        stray in 0x80..=0xFF_u8,
    ) {
        let bytes = [text.join("\n").as_bytes(), b"\na", &[stray]].concat();
        prop_assert_eq!(&lines(&bytes)[..text.len()], Vec::from_iter(text.iter().map(|t| plain(t))));
        let place = format!("T, line {}:", text.len() + 1);
        let doubts = doubts(&bytes);
        prop_assert!(!doubts.is_empty() && doubts.iter().all(|doubt| doubt.starts_with(&place)));
    }

    #[test]
    fn wrapping_fits_and_loses_no_letter(line in "[a-c \t]{0,60}", width in 1..20_usize) {
        let wrapped = wrap(&line, width);
        prop_assert!(wrapped.iter().all(|line| line.len() <= width));
        prop_assert_eq!(wrapped.concat().replace(' ', ""), line.replace([' ', '\t'], ""));
    }
}
