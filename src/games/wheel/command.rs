//! What a player may type while a word is in play.

use super::rules::is_vowel;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Consonant(char),
    /// A vowel alone, which may be a slip.
    Vowel(char),
    Buy(Option<char>),
    Guess(Option<String>),
    /// A word alone, which may be a slip too.
    Word(String),
    Quit,
    Redraw,
    Unknown,
}

impl Command {
    /// `line` holds capitals, spaces and question marks.
    pub fn parse(line: &str) -> Self {
        let lone = |word: &str| word.parse::<char>().ok().filter(char::is_ascii_uppercase);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["?"] => Self::Redraw,
            ["QUIT"] => Self::Quit,
            ["BUY"] => Self::Buy(None),
            ["BUY", vowel] if lone(vowel).is_some_and(is_vowel) => Self::Buy(lone(vowel)),
            ["GUESS"] => Self::Guess(None),
            ["GUESS", word] => Self::Guess(Some(word.into())),
            [word] => match lone(word) {
                Some(letter) if is_vowel(letter) => Self::Vowel(letter),
                Some(letter) => Self::Consonant(letter),
                None => Self::Word(word.into()),
            },
            _ => Self::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::noise;
    use super::Command::{self, *};

    #[test]
    fn a_letter_is_never_taken_for_a_command() {
        assert_eq!(["B", "G", "Q", "Y"].map(Command::parse), ['B', 'G', 'Q', 'Y'].map(Consonant));
        assert_eq!(
            ["BUY  E", "BUY T", "E", ""].map(Command::parse),
            [Buy(Some('E')), Unknown, Vowel('E'), Unknown]
        );
        assert_eq!(Command::parse("GUESS QUIT"), Guess(Some("QUIT".into())));
    }

    #[test]
    fn whatever_is_typed_no_vowel_comes_free() {
        let mut chance = Chance::new(5);
        for _ in 0..1000 {
            match Command::parse(&noise(&mut chance, &["BUY", " ", "E", "T", "?"], 4)) {
                Consonant(letter) => assert_eq!(letter, 'T'),
                Vowel(letter) | Buy(Some(letter)) => assert_eq!(letter, 'E'),
                _ => {}
            }
        }
    }
}
