//! WORD1.LST to WORD5.LST.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use beigebox::bios::cp437;
use beigebox::kit::text::TextFile;
use beigebox::{Problem, Problems};

use super::super::spreadsheet::{is_made_of, is_summary, split, unquoted};

pub const FULL_LIST: usize = 60;
pub const LENGTHS: RangeInclusive<usize> = 4..=10;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// How far down a header is looked for, below titles.
const HEADER_DEPTH: usize = 10;

/// Four to ten capitals.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    pub words: Vec<Word>,
    /// The entries that are passed over.
    pub improper: Problems,
    /// Repeats and stray columns, which do not stop play and are no concern of a player's.
    pub remarks: Problems,
    /// Why the list cannot be played at all.
    pub shortage: Option<Problem>,
}

impl List {
    pub fn parse(file: &TextFile) -> Self {
        let layout = Layout::of(file);
        let (mut list, mut seen, mut entries) = (Self::default(), HashMap::new(), 0);
        for (line, cells) in rows(file) {
            // A list is long enough if BASIC's INPUT # would have found sixty entries in it.
            entries += filled(&cells).count();
            let (taken, remark) = layout.take(line, &cells);
            list.remarks.extend(remark.map(|remark| file.problem(line, remark)));
            for entry in taken {
                match Word::new(entry) {
                    Ok(word) => {
                        let repeat = |first| format!("\"{}\" is on line {first} already", word.0);
                        match seen.get(&word) {
                            Some(first) => list.remarks.push(file.problem(line, repeat(first))),
                            None => _ = seen.insert(word.clone(), line),
                        }
                        list.words.push(word);
                    }
                    Err(cause) => list.improper.push(file.problem(line, cause)),
                }
            }
        }
        let end = file.lines().count().max(1);
        let short = |count| {
            file.problem(end, format!("the list ends after {count} of its {FULL_LIST} words"))
        };
        match list.words.len() + list.improper.count() {
            taken if entries < FULL_LIST => list.shortage = Some(short(taken)),
            _ if list.words.is_empty() => {
                list.shortage = Some(file.problem(end, "the list ends without one proper word"));
            }
            taken @ ..FULL_LIST => list.remarks.push(short(taken)),
            _ => {}
        }
        list
    }
}

/// The lines that are not blank, as cells.
fn rows(file: &TextFile) -> impl Iterator<Item = (usize, Vec<String>)> {
    let rows = file.lines().map(|(line, text)| {
        let cuts = DELIMITERS.iter().filter(|&&delimiter| text.contains(delimiter));
        let cells =
            cuts.map(|&delimiter| split(text, delimiter)).min_by_key(|cells| cells[0].len());
        let cells = cells.unwrap_or(vec![text]).into_iter();
        (line, cells.map(|cell| unquoted(cell).trim().to_owned()).collect::<Vec<_>>())
    });
    rows.filter(|(_, cells)| filled(cells).next().is_some())
}

fn filled(cells: &[String]) -> impl Iterator<Item = &str> {
    cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
}

/// Where the words of a list stand.
#[derive(Debug)]
struct Layout {
    /// The header's line and cells. What is above it is a title.
    header: Option<(usize, Vec<String>)>,
    /// `None` if they run across the lines.
    column: Option<usize>,
    /// The last line that is not blank, where a total would be.
    last: usize,
}

impl Layout {
    fn of(file: &TextFile) -> Self {
        let (count, last) = rows(file).fold((0, 0), |(count, _), (line, _)| (count + 1, line));
        let top: Vec<_> = rows(file).take(HEADER_DEPTH).collect();
        let is_word = |cell: &String| Word::new(cell).is_ok();
        let width = top.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let has_words = |at: &usize| {
            2 * top.iter().filter(|(_, cells)| cells.get(*at).is_some_and(is_word)).count()
                > top.len()
        };
        let is_name = |cell: &String| is_made_of(cell, "word words answer list the");
        let is_wide = |cells: &[String]| filled(cells).count() > 1;
        let header = top.iter().enumerate().find_map(|(index, (line, cells))| {
            let column = cells.iter().position(is_name)?;
            // WORD is a word too, so it heads a column only above a whole list, or by another name.
            let is_first_wide = top[..index].iter().all(|(_, cells)| !is_wide(cells));
            let is_header = match is_wide(cells) {
                true => is_first_wide && (cells.len() < 4 || count > FULL_LIST),
                false => index == 0 && count > FULL_LIST,
            };
            is_header.then(|| ((*line, cells.clone()), column))
        });
        let by_content = (0..width).find(has_words).filter(|_| count >= FULL_LIST);
        let (header, column) = header.unzip();
        Self { header, column: column.or(by_content), last }
    }

    /// A row's entries, and what is amiss with its shape.
    fn take<'a>(&self, line: usize, cells: &'a [String]) -> (Vec<&'a str>, Option<String>) {
        let all: Vec<_> = filled(cells).collect();
        let is_above = |(at, header): &(usize, Vec<String>)| {
            line <= *at || all.len() > 1 && cells == &header[..]
        };
        let is_bare_word = matches!(all[..], [only] if Word::new(only).is_ok());
        let is_total = line == self.last && !is_bare_word && is_summary(cells);
        if is_total || self.header.as_ref().is_some_and(is_above) {
            return (Vec::new(), None);
        }
        let entry =
            self.column.and_then(|column| cells.get(column)).filter(|cell| !cell.is_empty());
        let named = self.header.as_ref().map_or(0, |(_, header)| header.len());
        match (entry, &all[..]) {
            (Some(entry), _) => {
                let mut others = (0..).zip(cells).filter(|(at, _)| Some(*at) != self.column);
                let extra = others.find(|(at, cell)| *at >= named && !cell.is_empty());
                let remark =
                    |(_, cell)| format!("\"{cell:.20}\" is in another column, and is not played");
                (vec![entry], extra.map(remark))
            }
            (None, _) if named > 1 => (Vec::new(), Some("the row has no word".into())),
            (None, [_, second, ..]) => {
                let remark =
                    format!("\"{second:.20}\" is in a second column, and is taken as a word");
                (all, Some(remark))
            }
            (None, _) => (all, None),
        }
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
        assert_eq!((list.words.len(), list.improper.count(), list.shortage), (63, 0, None));
        assert!(list.words[..3].iter().map(Word::as_str).eq(["ZEBRA", "CAFE", "LYNX"]));
    }

    #[test]
    fn an_improper_word_counts_towards_sixty_but_is_not_played() {
        let list =
            List::parse(&file(&("CAT\nCATERPILLAR\nSEA LION\n".to_owned() + &"WOLF\n".repeat(57))));
        assert_eq!((list.words.len(), list.shortage), (57, None));
        assert!(list.improper.listed().iter().map(Problem::to_string).eq([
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

    /// Sixty rows, with a different word in place of each `*`.
    fn sixty(row: &str) -> String {
        let word =
            |n: u8| format!("WOLF{}{}", char::from(b'A' + n / 10), char::from(b'A' + n % 10));
        (0..60).map(|n| row.replace('*', &word(n)) + "\n").collect()
    }

    #[test]
    fn a_header_picks_the_column_and_is_no_word_nor_is_a_title_or_a_total() {
        let plain = List::parse(&file(&sixty("*")));
        assert_eq!((plain.words.len(), plain.remarks.count()), (60, 0));
        for (head, row, foot) in [
            ("Word\n", "*", "Total: 60"),
            ("Word,Hint\n", "*,\"Howls, hunts\"", "Total,60"),
            ("Animals;;\n;;\nNo;Class;Word\n", "1;Mammal;*", ";Count;60"),
            ("\tWORDS\tHint\n", "\t*\tGrey, mostly", ""),
        ] {
            assert_eq!(List::parse(&file(&format!("{head}{}{foot}", sixty(row)))), plain, "{head}");
        }
        let listed = List::parse(&file(&format!("WORD\n{}TOTAL", "WOLF\n".repeat(58))));
        assert_eq!(listed.words.len(), 60);
    }

    #[test]
    fn a_second_column_and_a_repeat_are_remarked_on_but_the_list_plays() {
        let across = "WOLF,LYNX,BEAR,HARE\n".repeat(15);
        for (text, words, remark) in [
            (sixty("*,mammal"), 60, "line 1: \"mammal\" is in another column, and is not played"),
            (sixty("7;*"), 60, "line 1: \"7\" is in another column, and is not played"),
            (across, 60, "line 1: \"LYNX\" is in a second column, and is taken as a word"),
            ("wolf\nWOLF\n".repeat(30), 60, "line 2: \"WOLF\" is on line 1 already"),
        ] {
            let list = List::parse(&file(&text));
            assert_eq!((list.words.len(), list.improper.count(), list.shortage), (words, 0, None));
            assert_eq!(list.remarks.listed()[0].to_string(), format!("F, {remark}"));
        }
    }

    #[test]
    fn whatever_is_read_only_proper_words_come_out() {
        let mut chance = Chance::new(2);
        for _ in 0..500 {
            let text = noise(
                &mut chance,
                &["ab", "CDE", "é", "Ω", "\"", ",", "\n", "\n", " ", "7", ";", "word"],
                60,
            );
            for word in List::parse(&file(&text)).words {
                assert!(LENGTHS.contains(&word.0.len()), "{word:?}");
                assert!(word.0.bytes().all(|byte| byte.is_ascii_uppercase()), "{word:?}");
            }
        }
    }
}
