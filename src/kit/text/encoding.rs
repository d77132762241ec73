//! Tells a text file's encoding from its bytes.

use crate::bios::cp437;

const END_OF_FILE: u8 = 0x1A;

/// The text up to any Ctrl-Z. If it stops short because of a fault, the cause comes with it.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => match before_end(rest).utf8_chunks().next() {
            Some(chunk) => {
                let cause = "the file is marked as UTF-8, but this line is not";
                (chunk.valid().into(), (!chunk.invalid().is_empty()).then_some(cause))
            }
            None => (String::new(), None),
        },
        _ => (unmarked(before_end(bytes)), None),
    }
}

fn before_end(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == END_OF_FILE).next().unwrap_or(bytes)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<&'static str>) {
    const CAUSE: Option<&str> = Some("the file is marked as UTF-16, but this line is not");
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        match character {
            Ok('\x1A') => return (text, None),
            Ok(character) => text.push(character),
            Err(_) => return (text, CAUSE),
        }
    }
    (text, CAUSE.filter(|_| !before_end(odd).is_empty()))
}

fn unmarked(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let high = if is_windows_1252(bytes) { windows_1252 } else { cp437::to_char };
    bytes.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { high(byte) }).collect()
}

/// Notepad's "ANSI" is easily taken for code page 437, where its accents are box corners and its
/// curly quotes accents. It is known by those turning up in words, and nothing that says otherwise.
fn is_windows_1252(bytes: &[u8]) -> bool {
    let at = |index: usize| bytes.get(index).copied().unwrap_or(b' ');
    let mut likely = false;
    for (index, &byte) in bytes.iter().enumerate().filter(|(_, byte)| !byte.is_ascii()) {
        let (before, after) = (at(index.wrapping_sub(1)), at(index + 1));
        let in_word = before.is_ascii_alphabetic() && after.is_ascii_alphabetic();
        let by_word = before.is_ascii_lowercase() || after.is_ascii_lowercase();
        match byte {
            0x80..=0x84 | 0x86..=0x90 | 0x98..=0x9F if by_word => return false,
            0xB0..=0xDF if byte == after => return false,
            0x92 => likely |= before.is_ascii_lowercase() || in_word,
            0x93 => likely |= before.is_ascii_whitespace() || before == b'\\',
            0x96 | 0x97 => likely |= before == b' ' && after == b' ',
            // These are ß, µ, ° and ² in code page 437, which do stand by letters.
            0xE1 | 0xE6 | 0xF8 | 0xFD => {}
            0xE0.. => likely |= by_word,
            _ => {}
        }
    }
    likely
}

fn windows_1252(byte: u8) -> char {
    const FROM_80: &str = "€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    FROM_80.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into())
}
