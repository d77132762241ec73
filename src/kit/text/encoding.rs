//! Tells a text file's encoding from its bytes.
//!
//! A file that has been through several editors may have several. Each part is read in its own,
//! and the lines of the lesser ones are noted, since those are guesses.

use super::code_page::CodePage;

const END_OF_FILE: u8 = 0x1A;
/// Code page 437's shades, lines and blocks, pairs of which are often valid UTF-8 by chance.
pub(crate) const BOXES: std::ops::RangeInclusive<u8> = 0xB0..=0xDF;
/// How much better a line must read in the other code page to be parted from the rest of its file.
const PLAINLY: i64 = 4;
/// What Windows-1252 starts with in a file that seems not to have been written under DOS.
const MODERN: i64 = 2;

#[derive(Debug, Default)]
pub(super) struct Decoded {
    /// Up to any Ctrl-Z, with LF line ends.
    pub text: String,
    /// Why it stops short, if it does.
    pub fault: Option<&'static str>,
    /// The lines that are in another encoding than most of the file, with its name.
    pub strays: Vec<(usize, &'static str)>,
}

/// A part of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    /// ASCII, or what is valid as UTF-8.
    Character(char),
    Byte(u8),
}

/// `is_modern` if it is in a format that DOS seldom wrote.
pub(super) fn decode(bytes: &[u8], is_modern: bool) -> Decoded {
    if let Some((text, fault)) = utf16(bytes) {
        return whole(&text, fault);
    }
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => eight_bit(before_end(rest), true, true),
        _ => eight_bit(before_end(bytes), false, is_modern),
    }
}

/// What comes before any Ctrl-Z.
pub(crate) fn before_end(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == END_OF_FILE).next().unwrap_or(bytes)
}

fn whole(text: &str, fault: Option<&'static str>) -> Decoded {
    Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), fault, strays: Vec::new() }
}

/// If the bytes are marked as UTF-16: the text up to any Ctrl-Z, and why it stops short if it does.
pub(crate) fn utf16(bytes: &[u8]) -> Option<(String, Option<&'static str>)> {
    const CAUSE: Option<&str> = Some("the file is marked as UTF-16, but this line is not");
    let word = match bytes {
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let (pairs, odd) = bytes[2..].as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().map(|&pair| word(pair))) {
        match character {
            Ok('\x1A') => return Some((text, None)),
            Ok(character) => text.push(character),
            Err(_) => return Some((text, CAUSE)),
        }
    }
    Some((text, CAUSE.filter(|_| !before_end(odd).is_empty())))
}

fn eight_bit(bytes: &[u8], is_marked: bool, is_modern: bool) -> Decoded {
    // █▓ is an Arabic digit in UTF-8, and nobody writes Arabic with only such characters.
    let is_blocks = |text: &str| {
        let is_block = |c: char| c >= '\u{6C0}' && is_boxes(c);
        !is_marked && !text.is_ascii() && text.chars().all(|c| c.is_ascii() || is_block(c))
    };
    if let Some(text) = str::from_utf8(bytes).ok().filter(|text| !is_blocks(text)) {
        return whole(text, None);
    }
    let (mut utf8_lines, mut other_lines) = (0, 0);
    for line in lines(bytes).filter(|line| !line.is_ascii()) {
        let units = units(line);
        utf8_lines += usize::from((0..units.len()).any(|at| is_surely_utf8(&units, at)));
        other_lines += usize::from(str::from_utf8(line).is_err());
    }
    let is_utf8 = is_marked || utf8_lines >= other_lines.max(1);
    let start = if is_modern || utf8_lines > 0 { MODERN } else { 0 };
    let leanings = lines(bytes).filter(|line| !line.is_ascii());
    let leaning = start + leanings.map(|line| lean(&settled(line, is_utf8))).sum::<i64>();
    let usual = if leaning > 0 { CodePage::Windows } else { CodePage::Dos };

    let mut decoded = Decoded::default();
    for (number, line) in (1..).zip(lines(bytes)) {
        let units = settled(line, is_utf8);
        let page = match lean(&units) {
            PLAINLY.. => CodePage::Windows,
            against if against <= -PLAINLY => CodePage::Dos,
            _ => usual,
        };
        let has_bytes = units.iter().any(|unit| matches!(unit, Unit::Byte(_)));
        let has_utf8 = units.iter().any(|unit| matches!(unit, Unit::Character('\u{80}'..)));
        if has_bytes && (is_utf8 || page != usual) {
            decoded.strays.push((number, page.name()));
        } else if has_utf8 && !is_utf8 {
            decoded.strays.push((number, "UTF-8"));
        }
        decoded.text.extend((number > 1).then_some('\n'));
        decoded.text.extend(read(&units, page));
    }
    decoded
}

/// What lies between line ends of any of the three kinds.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ended = bytes.split_inclusive(|&byte| byte == b'\n');
    let bare = ended.map(|line| {
        line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n")).unwrap_or(line)
    });
    let last = bytes.ends_with(b"\n").then_some(&[][..]);
    bare.flat_map(|line| line.split(|&byte| byte == b'\r')).chain(last)
}

fn units(line: &[u8]) -> Vec<Unit> {
    let mut units = Vec::new();
    for chunk in line.utf8_chunks() {
        units.extend(chunk.valid().chars().map(Unit::Character));
        units.extend(chunk.invalid().iter().copied().map(Unit::Byte));
    }
    units
}

/// The units of a line, with what is UTF-8 only by chance made bytes again.
fn settled(line: &[u8], in_utf8: bool) -> Vec<Unit> {
    let (units, mut settled) = (units(line), Vec::new());
    for (at, &unit) in units.iter().enumerate() {
        let is_apart = || !neighbours(&units, at).iter().any(|n| matches!(n, Unit::Byte(_)));
        match unit {
            Unit::Character(c @ '\u{80}'..)
                if !(is_surely_utf8(&units, at) || in_utf8 && is_apart()) =>
            {
                settled.extend(c.encode_utf8(&mut [0; 4]).bytes().map(Unit::Byte));
            }
            _ => settled.push(unit),
        }
        if in_utf8 {
            mend(&mut settled);
        }
    }
    settled
}

/// UTF-8 that has been through Windows-1252 has `?` for each byte that the code page lacks.
fn mend(units: &mut Vec<Unit>) {
    use Unit::{Byte, Character};
    let (length, meant) = match units[..] {
        [.., Byte(0xE2), Byte(0x80), Character('?')] => (3, '”'),
        // Greek or Cyrillic: in Windows-1252 this would be a capital asked about by itself.
        [.., Character(' '), Byte(0xCE..=0xD1), Character('?')]
        | [.., Character('\u{370}'..='\u{4FF}'), Byte(0xCE..=0xD1), Character('?')] => {
            (2, char::REPLACEMENT_CHARACTER)
        }
        _ => return,
    };
    units.truncate(units.len() - length);
    units.push(Character(meant));
}

fn neighbours(units: &[Unit], at: usize) -> [Unit; 2] {
    [at.wrapping_sub(1), at + 1].map(|at| units.get(at).copied().unwrap_or(Unit::Character(' ')))
}

/// Whether a unit is a character that no text in a code page would hold by chance.
fn is_surely_utf8(units: &[Unit], at: usize) -> bool {
    let Unit::Character(character @ '\u{80}'..) = units[at] else { return false };
    let around = neighbours(units, at);
    let in_a_box = around.iter().any(|n| matches!(n, Unit::Byte(byte) if BOXES.contains(byte)));
    let [before, after] = around.map(|unit| match unit {
        Unit::Character(character) => character,
        Unit::Byte(_) => ' ',
    });
    let is_foreign = |c: char| c.is_alphabetic() && c > '\u{24F}';
    match character {
        '\u{2000}'..='\u{2BFF}' | '\u{FB00}'..='\u{FFFF}' | '\u{1F000}'..='\u{1FFFF}' => true,
        _ if in_a_box => false,
        '\u{A0}'..='\u{FF}' => true,
        '\u{100}'..='\u{24F}' => {
            after.is_lowercase() || character.is_lowercase() && before.is_alphabetic()
        }
        '\u{300}'..='\u{32F}' => before.is_ascii_alphabetic(),
        '\u{6C0}'..='\u{7FF}' if is_boxes(character) => false,
        _ => is_foreign(character) && (is_foreign(before) || is_foreign(after)),
    }
}

fn is_boxes(character: char) -> bool {
    character.encode_utf8(&mut [0; 4]).bytes().all(|byte| BOXES.contains(&byte))
}

fn read(units: &[Unit], page: CodePage) -> impl Iterator<Item = char> {
    units.iter().map(move |&unit| match unit {
        Unit::Character(character) => character,
        Unit::Byte(byte) => page.character(byte),
    })
}

/// How much better a line's bytes read in Windows-1252 than in code page 437.
fn lean(units: &[Unit]) -> i64 {
    let bytes = || (0..units.len()).filter(|&at| matches!(units[at], Unit::Byte(_)));
    if bytes().next().is_none() {
        return 0;
    }
    let [windows, dos] = [CodePage::Windows, CodePage::Dos].map(|page| {
        let line: Vec<_> = read(units, page).collect();
        bytes().map(|at| i64::from(super::code_page::likelihood(&line, at))).sum::<i64>()
    });
    windows - dos
}
