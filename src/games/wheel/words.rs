//! WORD1.LST to WORD5.LST.

use std::ops::RangeInclusive;

use beigebox::Problem;
use beigebox::bios::cp437;
use beigebox::kit::text::TextFile;

use super::quoted;

pub const FULL_LIST: usize = 60;
pub const LENGTHS: RangeInclusive<usize> = 4..=10;

/// Four to ten capitals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word(String);

impl Word {
    /// The error says what is wrong with it.
    pub fn new(text: &str) -> Result<Self, String> {
        let Some(word) = text.chars().map(capital).collect::<Option<String>>() else {
            return Err(format!("\"{text:.20}\" holds something other than letters"));
        };
        if !LENGTHS.contains(&word.len()) {
            let (least, most, length) = (LENGTHS.start(), LENGTHS.end(), word.len());
            return Err(format!("\"{word:.20}\" has {length} letters, not {least} to {most}"));
        }
        Ok(Self(word))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The capital for a letter, less any accent.
pub fn capital(letter: char) -> Option<char> {
    let is_latin = letter.is_alphabetic() && letter <= 'ÿ' && !"ßæÆµªº".contains(letter);
    let plain = cp437::to_ascii(cp437::from_char(letter).filter(|_| is_latin)?);
    plain.is_ascii_alphabetic().then(|| char::from(plain.to_ascii_uppercase()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List {
    pub words: Vec<Word>,
    /// The entries that are passed over.
    pub improper: Vec<Problem>,
    /// Why the list cannot be played at all.
    pub shortage: Option<Problem>,
}

impl List {
    pub fn parse(file: &TextFile) -> Self {
        let (mut words, mut improper) = (Vec::new(), Vec::new());
        for (line, text) in file.lines() {
            for entry in quoted::fields(text).iter().filter(|entry| !entry.trim().is_empty()) {
                match Word::new(entry.trim()) {
                    Ok(word) => words.push(word),
                    Err(cause) => improper.push(file.problem(line, cause)),
                }
            }
        }
        let shortage = match words.len() + improper.len() {
            entries @ ..FULL_LIST => {
                Some(format!("the list ends after {entries} of its {FULL_LIST} words"))
            }
            _ => words.is_empty().then(|| "the list ends without one proper word".into()),
        };
        let end = file.lines().count().max(1);
        Self { words, improper, shortage: shortage.map(|cause| file.problem(end, cause)) }
    }
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::{file, noise};
    use super::*;

    #[test]
    fn case_quotes_accents_and_blank_lines_do_no_harm() {
        let list = List::parse(&file(&"\"ZEBRA\"\n\n café \n\"Lynx\",\n".repeat(21)));
        assert_eq!((list.words.len(), list.improper, list.shortage), (63, vec![], None));
        assert!(list.words[..3].iter().map(Word::as_str).eq(["ZEBRA", "CAFE", "LYNX"]));
    }

    #[test]
    fn an_improper_word_counts_towards_sixty_but_is_not_played() {
        let list =
            List::parse(&file(&("CAT\nCATERPILLAR\nSEA LION\n".to_owned() + &"WOLF\n".repeat(57))));
        assert_eq!((list.words.len(), list.shortage), (57, None));
        assert!(list.improper.iter().map(Problem::to_string).eq([
            "F, line 1: \"CAT\" has 3 letters, not 4 to 10",
            "F, line 2: \"CATERPILLAR\" has 11 letters, not 4 to 10",
            "F, line 3: \"SEA LION\" holds something other than letters",
        ]));
    }

    #[test]
    fn a_list_is_short_at_fifty_nine_or_with_nothing_to_play() {
        let shortage = |text: String| List::parse(&file(&text)).shortage.unwrap().message;
        assert_eq!(shortage("WOLF\n".repeat(59)), "the list ends after 59 of its 60 words");
        assert_eq!(shortage("OX\n".repeat(60)), "the list ends without one proper word");
    }

    #[test]
    fn whatever_is_read_only_proper_words_come_out() {
        let mut chance = Chance::new(2);
        for _ in 0..500 {
            let text =
                noise(&mut chance, &["ab", "CDE", "é", "Ω", "\"", ",", "\n", "\n", " ", "7"], 60);
            for word in List::parse(&file(&text)).words {
                assert!(LENGTHS.contains(&word.0.len()), "{word:?}");
                assert!(word.0.bytes().all(|byte| byte.is_ascii_uppercase()), "{word:?}");
            }
        }
    }
}
