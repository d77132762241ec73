//! How much text the two versions have room for.

use std::sync::LazyLock;

use beigebox::kit::{Font, text};

use super::disk::SHIPPED_FONT;

/// For a question and its four choices together, in either version.
const MOST_LINES: usize = 11;
const MOST_CHOICE_LINES: usize = 2;

pub const QUESTION_COLUMNS: usize = 72;
pub const CHOICE_COLUMNS: usize = 62;
pub const QUESTION_DOTS: usize = 300;
pub const CHOICE_DOTS: usize = 276;

/// Files are judged by the font that ships, so that they are good on every disk or on none.
static FONT: LazyLock<Font> = LazyLock::new(|| {
    Font::decode("", SHIPPED_FONT).expect("the shipped font is compiled in, and tested")
});

pub fn check(question: &str, choices: &[String]) -> Result<(), String> {
    let question = lines(question, QUESTION_COLUMNS, QUESTION_DOTS);
    let choices = choices.iter().map(|choice| lines(choice, CHOICE_COLUMNS, CHOICE_DOTS));
    let choices: Vec<_> = choices.collect();
    if choices.iter().any(|&count| count > MOST_CHOICE_LINES) {
        return Err(format!(
            "an answer is too long for the screen: it may take {MOST_CHOICE_LINES} lines"
        ));
    }
    let room = MOST_LINES - choices.iter().sum::<usize>();
    if question > room {
        return Err(format!("the question is too long for the screen: it may take {room} lines"));
    }
    Ok(())
}

/// In whichever version needs more.
fn lines(words: &str, columns: usize, dots: usize) -> usize {
    match words.chars().count() {
        // Even a row of Ws fits. This spares most choices the measuring.
        count if count * 10 <= dots => 1,
        count if count > MOST_LINES * columns => usize::MAX,
        _ => text::wrap(words, columns).len().max(wrap(&FONT, words, dots).len()),
    }
}

/// Breaks text into lines of at most `width` dots, at spaces where it can.
pub fn wrap<'a>(font: &Font, mut words: &'a str, width: usize) -> Vec<&'a str> {
    let mut lines = Vec::new();
    while !words.is_empty() {
        let most = fitting(font, words, width);
        let whole_words = most.len() == words.len() || words[most.len()..].starts_with(' ');
        let line = if whole_words { most } else { most.rsplit_once(' ').map_or(most, |cut| cut.0) };
        lines.push(line.trim_end());
        words = words[line.len()..].trim_start();
    }
    lines
}

/// The text, or as much of it as fits with three dots after it.
pub fn shorten(font: &Font, words: &str, width: usize) -> String {
    if font.width(words) <= width {
        return words.into();
    }
    format!("{}...", fitting(font, words, width.saturating_sub(font.width(" ..."))).trim_end())
}

/// The longest start of the text that fits, but at least one character.
fn fitting<'a>(font: &Font, words: &'a str, width: usize) -> &'a str {
    let ends: Vec<_> = words.char_indices().take(width).map(|(at, c)| at + c.len_utf8()).collect();
    let count = ends.partition_point(|&end| font.width(&words[..end]) <= width);
    &words[..ends.get(count.saturating_sub(1)).copied().unwrap_or(0)]
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::*;

    #[test]
    fn wrapping_keeps_every_letter_and_stays_within_the_width() {
        let mut chance = Chance::new(4);
        for _ in 0..100 {
            let letters =
                (0..chance.below(90)).filter_map(|_| chance.pick(&['W', 'i', 'é', 'n', ' ']));
            let (words, width) =
                (super::super::question::tidy(&String::from_iter(letters)), 10 + chance.below(80));
            let lines = wrap(&FONT, &words, width);
            assert!(lines.iter().all(|line| (1..=width).contains(&FONT.width(line))), "{lines:?}");
            assert_eq!(lines.concat().replace(' ', ""), words.replace(' ', ""));
        }
        assert_eq!(wrap(&FONT, "one two three", FONT.width("one two")), ["one two", "three"]);
    }

    #[test]
    fn text_must_fit_both_versions() {
        let choices = |first: String| [first, "b".into(), "c".into(), "d".into()];
        let short = choices("a".into());
        // Narrow letters fill the mono screen first, and wide ones the colour screen.
        for (letter, most) in [("i", 7 * 72), ("W", 7 * 37)] {
            assert_eq!(check(&letter.repeat(most), &short), Ok(()));
            assert!(check(&letter.repeat(most + 1), &short).unwrap_err().contains("7 lines"));
        }
        assert!(
            check(&"i".repeat(7 * 72), &choices("i".repeat(63))).unwrap_err().contains("6 lines")
        );
        assert!(check("Q", &choices("i".repeat(125))).unwrap_err().starts_with("an answer"));
    }
}
