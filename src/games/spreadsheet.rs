//! Lists as spreadsheets and BASIC's `WRITE #` leave them: rows of cells, perhaps in quotes.
//!
//! Word lists and puzzles are read a line at a time, so that an open quote costs only its line.

/// Splits a line at the delimiters outside quotes. The cells keep their quotes and spaces.
pub fn split(line: &str, delimiter: char) -> Vec<&str> {
    let (mut cells, mut rest, mut may_close) = (Vec::new(), line, true);
    loop {
        let inside = rest
            .trim_start_matches(|c: char| c.is_whitespace() && c != delimiter)
            .strip_prefix('"')
            .filter(|_| may_close);
        let after = inside.map(|inside| after_closing_quote(inside, delimiter));
        // If one quote is never closed then no later one is, and looking again would take long.
        may_close &= after != Some(None);
        let after = after.flatten().unwrap_or(rest);
        let end = rest.len() - after.len() + after.find(delimiter).unwrap_or(after.len());
        cells.push(&rest[..end]);
        match rest[end..].strip_prefix(delimiter) {
            Some(next) => rest = next,
            None => return cells,
        }
    }
}

fn after_closing_quote(inside: &str, delimiter: char) -> Option<&str> {
    let mut quotes = inside.match_indices('"').map(|(at, _)| &inside[at + 1..]);
    while let Some(after) = quotes.next() {
        let next = after.trim_start_matches(|c: char| c.is_whitespace() && c != delimiter);
        if after.starts_with('"') {
            quotes.next();
        } else if next.is_empty() || next.starts_with(delimiter) {
            return Some(next);
        }
    }
    None
}

/// What a cell holds. Spaces count only inside quotes, where `""` stands for one quote.
pub fn unquoted(cell: &str) -> String {
    let cell = cell.trim();
    match cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => cell.trim_matches('"').into(),
    }
}

/// Whether a cell is made only of `words`, which have spaces between, in any case.
pub fn is_made_of(cell: &str, words: &str) -> bool {
    let is_known = |part: &str| words.split(' ').any(|word| word.eq_ignore_ascii_case(part));
    let mut parts = cell.split(|c: char| !c.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.next().is_some_and(is_known) && parts.all(is_known)
}

/// Whether a row only sums up the others, as `Total,,25` and `Count: 60 words` do.
pub fn is_summary(row: &[impl AsRef<str>]) -> bool {
    const SUMS: &str = "total totals subtotal sum count average";
    const THINGS: &str = "grand sub of all number question questions word words puzzle puzzles \
        row rows entries items";
    let is_figure = |cell: &&str| {
        let is_formula = cell.starts_with('=') && cell.contains('(');
        is_formula || !cell.contains(char::is_alphabetic)
    };
    let cells = row.iter().map(|cell| cell.as_ref().trim()).filter(|cell| !is_figure(cell));
    let words = cells.flat_map(|cell| cell.split([' ', ':', '"', '-', '(', ')', '.']));
    let mut sums = false;
    for word in words.filter(|word| !is_figure(word)) {
        sums |= is_made_of(word, SUMS);
        if word.contains('?') || !is_made_of(word, SUMS) && !is_made_of(word, THINGS) {
            return false;
        }
    }
    // "Sum of 2 and 2" has another word, but "Sum of 2+2" has only its sign to tell it by.
    let is_sum = |cell: &str| !is_figure(&cell) && cell.contains(['+', '*', '?', '=']);
    sums && !row.iter().any(|cell| is_sum(cell.as_ref().trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delimiter_in_quotes_is_text_and_an_empty_cell_keeps_its_place() {
        assert_eq!(split("a\t\t\"b\tc\"\t d", '\t'), ["a", "", "\"b\tc\"", " d"]);
        assert_eq!(split(r#""a;b" ;"c;d"#, ';'), [r#""a;b" "#, "\"c", "d"]);
    }

    #[test]
    fn a_row_of_totals_is_told_from_one_that_only_starts_like_it() {
        let is_summary = |row: &str| is_summary(&split(row, ','));
        for row in [
            "Total,,25",
            ",TOTAL:,1,2,3",
            "Grand total,1.5,20%",
            "Count: 60 words",
            "Total questions,=COUNTA(A2:A9)",
            "21,Sum",
            "Subtotal",
        ] {
            assert!(is_summary(row), "{row}");
        }
        for row in [
            "Total Recall came out in,1990,1991,1992,1993",
            "Sum of 2+2,4,3,5,6",
            "Total?,4,3,5,6",
            "Count,Dracula",
            "Words,60",
            "1,2",
        ] {
            assert!(!is_summary(row), "{row}");
        }
    }
}
