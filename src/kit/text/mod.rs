//! Files that people type, and text that is to be shown.
//!
//! ```
//! use beigebox::kit::text;
//!
//! assert_eq!(text::wrap(&text::plain("“Stop” — he said"), 8), ["\"Stop\" -", "he said"]);
//! ```

mod encoding;
mod file;

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

pub use self::file::TextFile;
pub(crate) use self::file::unicode;
use crate::bios::cp437;

/// The byte order mark, the space of no width and the soft hyphen.
const INVISIBLE: [char; 3] = ['\u{FEFF}', '\u{200B}', '\u{AD}'];
const SUPERSCRIPTS: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];

/// Spells text in what code page 437 has: curly quotes and long dashes become plain ones, and
/// other characters their nearest letters.
pub fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.into();
    }
    let mut spelt = String::new();
    let seen = text.chars().filter(|character| !INVISIBLE.contains(character));
    let characters: Vec<char> = seen.nfc().collect();
    let is_raised = |at: usize| characters.get(at).is_some_and(|c| SUPERSCRIPTS.contains(c));
    for (at, &character) in characters.iter().enumerate() {
        let follows_raised = is_raised(at.wrapping_sub(1));
        match character {
            // As plain digits, 10⁶ would be 106. The PC has only a lone ².
            _ if is_raised(at) && (character != '²' || follows_raised || is_raised(at + 1)) => {
                spelt.extend((!follows_raised).then_some('^'));
                spelt.extend(
                    SUPERSCRIPTS
                        .iter()
                        .zip("0123456789-".chars())
                        .find(|pair| *pair.0 == character)
                        .map(|pair| pair.1),
                );
            }
            '\u{A0}' => spelt.push(' '),
            '–' | '—' | '―' => spelt.push('-'),
            _ if character.is_ascii() || cp437::from_char(character).is_some() => {
                spelt.push(character);
            }
            _ => {
                let letters = deunicode::deunicode_char(character).unwrap_or("?");
                spelt.extend(letters.chars().map(|c| if c.is_control() { ' ' } else { c }));
            }
        }
    }
    spelt
}

/// Makes a name safe to write anywhere, and cuts it to `limit` characters.
///
/// What is left can be no escape sequence, BBS colour code, field separator or path.
///
/// ```
/// assert_eq!(beigebox::kit::text::harmless(" |04\"Zoë\",  O'Neil/ ", 25), "04Zoë O'Neil");
/// ```
pub fn harmless(name: &str, limit: usize) -> String {
    // Two that came together would be read back from a file as ^22.
    let spelt = plain(name).replace('²', "2");
    let kept = spelt.chars().filter(|&c| c.is_alphanumeric() || " \t.-_'!?()+".contains(c));
    let words = kept.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ");
    // A leading sign would make a formula of it in a spreadsheet, and dots a path.
    let name = words.trim_start_matches(['.', '-', '+', ' ']);
    name.chars().take(limit).collect::<String>().trim_end().to_owned()
}

/// Breaks one line into lines of at most `width` characters, at spaces where it can.
///
/// Tabs become spaces, and spaces are kept except at the ends of lines. A blank line gives one
/// empty line.
///
/// ```
/// assert_eq!(beigebox::kit::text::wrap("A ship is due.", 9), ["A ship is", "due."]);
/// ```
pub fn wrap(line: &str, width: usize) -> Vec<String> {
    let mut characters = Vec::new();
    for character in line.trim_end().chars() {
        match character {
            '\t' => characters.resize(characters.len() / 8 * 8 + 8, ' '),
            _ => characters.push(character),
        }
    }
    let (width, mut rest, mut lines) = (width.max(1), &characters[..], Vec::new());
    while rest.len() > width {
        let word_end = (1..=width).rfind(|&end| rest[end] == ' ' && rest[end - 1] != ' ');
        let (line, after) = rest.split_at(word_end.unwrap_or(width));
        lines.push(line.iter().collect::<String>().trim_end().to_owned());
        rest = &after[after.iter().take_while(|&&character| character == ' ').count()..];
    }
    lines.push(rest.iter().collect());
    lines
}

/// A count with its noun, which takes an `s` unless the count is 1.
///
/// ```
/// use beigebox::kit::text::counted;
///
/// assert_eq!([counted(1, "ship"), counted(0, "ship")], ["1 ship", "0 ships"]);
/// ```
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests;
