//! Puzzles as text: a category and a puzzle on each line, or a spreadsheet's rows under a header.

use super::super::super::spreadsheet::{is_made_of, is_summary, split, unquoted};
use super::puzzle::Puzzle;

/// A category can hold none of these, so the first on a line ends it.
const SEPARATORS: [char; 5] = [':', '|', '\t', ',', ';'];
/// The words that head the two columns, the surest first.
const CATEGORY_NAMES: [&str; 2] =
    ["category categories cat", "type kind topic theme subject genre group class clue hint"];
const PUZZLE_NAMES: [&str; 3] = ["puzzle puzzles", "answer answers solution", "phrase text words"];
/// These may go with either, as in "Answer text".
const NAME_PARTS: &str = "the name text puzzle phrase or saying";
/// How far down a header is looked for, below titles and blank rows.
const HEADER_DEPTH: usize = 20;

/// What a line comes to. It may give a puzzle and still have a fault.
#[derive(Debug, Default)]
pub struct Row {
    pub line: usize,
    pub puzzle: Option<Puzzle>,
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Header {
    delimiter: char,
    category: usize,
    puzzle: usize,
    width: usize,
}

/// A row for each line but blank ones, comments, titles, headers and totals.
pub fn rows<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> impl Iterator<Item = Row> {
    let is_padding = |c: char| c.is_whitespace() || c == '"' || SEPARATORS.contains(&c);
    let mut lines = lines.filter(move |(_, text)| !text.chars().all(is_padding));
    let top: Vec<_> = lines.by_ref().take(HEADER_DEPTH).collect();
    let first_header = top.iter().find(|(_, text)| Header::of(text, true).is_some());
    let first_header = first_header.map_or(0, |(line, _)| *line);
    let mut header = None;
    top.into_iter().chain(lines).filter_map(move |(line, text)| {
        if let Some(new) = Header::of(text, line == first_header) {
            header = Some(new);
            return None;
        }
        let separator = text.chars().find(|c| SEPARATORS.contains(c));
        let cells = separator.map_or(vec![text], |separator| split(text, separator));
        let is_title = line < first_header && filled(&cells) == 1;
        let is_heading = unquoted(cells[0]).eq_ignore_ascii_case("category");
        if text.trim_start().starts_with('#') || is_title || is_heading || is_summary(&cells) {
            return None;
        }
        // A line in the plain form may have been added below a spreadsheet's rows.
        let is_under = |header: &Header| {
            text.contains(header.delimiter) && (separator != Some(':') || header.category > 0)
        };
        let (puzzle, fault) = match header.filter(is_under) {
            Some(header) => (header.read(text), None),
            None => without_header(text, separator),
        };
        let fault = puzzle.as_ref().err().cloned().or(fault);
        Some(Row { line, puzzle: puzzle.ok(), fault })
    })
}

/// How many cells there are, less the empty ones at the end.
fn filled(cells: &[&str]) -> usize {
    cells.iter().rposition(|cell| !unquoted(cell).trim().is_empty()).map_or(0, |last| last + 1)
}

/// Whether a cell is the rest of the one before, cut at a comma of its own as "Kyoto, Japan" is.
fn runs_on(before: &str, cell: &str) -> bool {
    cell.starts_with(' ') && !before.trim_end().ends_with('"')
}

/// The puzzle, and a fault that does not spoil it.
fn without_header(text: &str, separator: Option<char>) -> (Result<Puzzle, String>, Option<String>) {
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let Some(separator) = separator.filter(|&separator| text.contains(separator)) else {
        return (Err("a line is a category, a colon and a puzzle".into()), None);
    };
    let cells = split(text, separator);
    // Tabs may only be lining the puzzles up.
    let start = (1..cells.len()).find(|&at| !cells[at].trim().is_empty()).unwrap_or(1);
    let is_more = |at: &usize| match separator {
        ':' => true,
        ',' => runs_on(cells[at - 1], cells[*at]),
        _ => false,
    };
    let end = (start + 1..cells.len()).find(|at| !is_more(at)).unwrap_or(cells.len());
    let puzzle = cells.get(start..end).unwrap_or_default().join(&separator.to_string());
    let fault = (filled(&cells) > end).then(|| {
        format!(
            "\"{:.20}\" is left out as a third column; name the columns in a header",
            cells[end]
        )
    });
    (Puzzle::new(&unquoted(cells[0]), &unquoted(&puzzle)), fault)
}

impl Header {
    /// Only the first header of a file may have a name that is not known.
    fn of(text: &str, is_first: bool) -> Option<Self> {
        SEPARATORS[1..].iter().filter(|&&delimiter| text.contains(delimiter)).find_map(
            |&delimiter| {
                let cells = split(text, delimiter);
                let width = filled(&cells);
                let named = |names: &[&str], taken| {
                    names.iter().find_map(|names| {
                        (0..width).find(|&at| Some(at) != taken && is_name(cells[at], names))
                    })
                };
                let category = named(&CATEGORY_NAMES, None);
                let (category, puzzle) = match (category, named(&PUZZLE_NAMES, category)) {
                    (Some(category), Some(puzzle)) => (category, puzzle),
                    _ if !is_first || text.starts_with('#') => return None,
                    (Some(at), None) if is_made_of(cells[at], CATEGORY_NAMES[0]) => (at, at + 1),
                    (None, Some(at @ 1..)) if is_made_of(cells[at], PUZZLE_NAMES[0]) => {
                        (at - 1, at)
                    }
                    _ => return None,
                };
                let is_comment = text.starts_with('#') && cells[0].trim() != "#";
                (puzzle < width && !is_comment).then_some(Self {
                    delimiter,
                    category,
                    puzzle,
                    width,
                })
            },
        )
    }

    fn read(self, text: &str) -> Result<Puzzle, String> {
        let cells = split(text, self.delimiter);
        let cell = |at: usize| cells.get(at).copied().unwrap_or_default();
        let last = self.puzzle + filled(&cells).saturating_sub(self.width);
        let is_whole = |at: usize| self.delimiter == ',' && runs_on(cell(at), cell(at + 1));
        if !(self.puzzle..last).all(is_whole) {
            let cause = "the row has more cells than the header";
            return Err(format!("{cause}; one that holds the delimiter needs quotes"));
        }
        let puzzle = (self.puzzle..=last).map(cell).collect::<Vec<_>>().join(",");
        let shift = if self.category > self.puzzle { last - self.puzzle } else { 0 };
        Puzzle::new(&unquoted(cell(self.category + shift)), &unquoted(&puzzle))
    }
}

fn is_name(cell: &str, names: &str) -> bool {
    let words = || cell.split([' ', '_', '-']).filter(|word| word.contains(char::is_alphanumeric));
    words().all(|word| is_made_of(word, names) || is_made_of(word, NAME_PARTS))
        && words().any(|word| is_made_of(word, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each puzzle and each fault, in order.
    fn read(text: &str) -> Vec<String> {
        let told = |Row { line, puzzle, fault }| {
            let puzzle = puzzle.map(|Puzzle { category, text, .. }| format!("{category}: {text}"));
            puzzle.into_iter().chain(fault.map(|fault| format!("{line}: {fault}")))
        };
        rows((1..).zip(text.lines())).flat_map(told).collect()
    }

    #[test]
    fn the_header_says_which_columns_are_read() {
        for text in [
            "Category,Puzzle,Difficulty\nPlace,\"Kyoto, Japan\",Easy\nTotal,1,",
            "Category,Puzzle,Difficulty\nPlace,Kyoto, Japan,Easy",
            "Category, Puzzle, Difficulty\nPlace, Kyoto, Japan, Easy",
            "Clue,Phrase or saying\nPlace,Kyoto, Japan",
            "Type,Answer text\nPlace,Kyoto, Japan\nType,Answer text",
            "Spring puzzles;;\n;;\n#;\"Solution\";Puzzle type\n1;Kyoto, Japan;Place\n;Count;1",
            "Puzzle,Category\nKyoto, Japan,Place",
            "\tCATEGORY\tNotes\tphrase\n\tPlace\t\tKyoto, Japan",
            "Round|Puzzle|By\nPlace|Kyoto, Japan|Ann",
            "Category,Wording,Level\nPlace,\"Kyoto, Japan\",3",
            "Category,Puzzle,Level\nPlace: Kyoto, Japan",
            "# Puzzle, category\nPlace\t\tKyoto, Japan\nTotal: 1 puzzle",
        ] {
            assert_eq!(read(text), ["Place: KYOTO, JAPAN"], "{text}");
        }
    }

    #[test]
    fn a_column_that_no_header_names_never_joins_the_puzzle() {
        let left_out = "1: \"Easy\" is left out as a third column; name the columns in a header";
        for delimiter in [",", ";", "\t", "|"] {
            let text = ["Thing", "A spare tyre", "Easy"].join(delimiter);
            assert_eq!(read(&text), ["Thing: A SPARE TYRE", left_out], "{text}");
        }
        let told = read("Category,Puzzle\nThing,A spare tyre,Easy");
        assert!(matches!(&told[..], [only] if only.starts_with("2: the row has more cells")));
    }

    #[test]
    fn a_puzzle_may_use_the_words_of_a_header_or_a_total() {
        let read = read("Phrase,The final answer\nTitle,Total Recall\nSubject: The solution");
        assert_eq!(
            read,
            ["Phrase: THE FINAL ANSWER", "Title: TOTAL RECALL", "Subject: THE SOLUTION"]
        );
    }
}
