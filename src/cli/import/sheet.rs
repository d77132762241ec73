//! CSV as spreadsheets save it, with any delimiter, and its columns in any order.

use csv::{ReaderBuilder, StringRecord};

use super::{Finds, Found, LineCounter, faithful};
use crate::Problem;
use crate::games::spreadsheet::is_summary;
use crate::games::trivia::question::Question;

const COLUMNS: [&str; 5] = ["question", "answer", "wrong1", "wrong2", "wrong3"];
/// How far down the header is looked for, below titles and blank rows.
const HEADER_DEPTH: usize = 50;

/// `None` if no row looks like the header.
pub(super) fn parse<'a>(name: &str, text: &'a str) -> Option<Result<Finds<'a>, Problem>> {
    let is_header = |row: &StringRecord| {
        COLUMNS.iter().filter(|column| places(row, column).next().is_some()).count() >= 2
    };
    // Quoted words with a comma between are a header only if the text is not JSON.
    let is_json = text.trim_start().starts_with(['{', '[']) && text.contains("\"correct_answer\"");
    let (delimiter, depth) = b",;\t|".iter().filter(|_| !is_json).find_map(|&delimiter| {
        let depth = rows(text, delimiter).take(HEADER_DEPTH).position(|row| is_header(&row.1))?;
        Some((delimiter, depth))
    })?;
    let mut rows = rows(text, delimiter).skip(depth);
    let (line, header) = rows.next()?;
    let columns = match columns(&header) {
        Ok(columns) => columns,
        Err(cause) => return Some(Err(Problem::at(name, line, cause))),
    };
    Some(Ok(Box::new(rows.filter_map(move |(line, row)| {
        let is_blank = row.iter().all(|cell| cell.trim().is_empty());
        let is_data =
            !is_blank && !is_heading(&row, &columns) && !is_summary(&Vec::from_iter(&row));
        is_data.then(|| Found::on_line(line, question(&row, &columns, header.len())))
    }))))
}

/// Each row, with the line that it starts on.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut lines = LineCounter::new(text);
    // A flexible reader of text that is in memory has no way to fail.
    reader.from_reader(text.as_bytes()).into_records().flatten().map(move |row| {
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let blank_lines = text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        (lines.line_at(start + blank_lines), row)
    })
}

/// Where a header row has a column, however its name is spaced or capitalised.
fn places(header: &StringRecord, column: &str) -> impl Iterator<Item = usize> {
    let letters = |cell: &str| cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    (0..header.len())
        .filter(move |&place| header[place].len() < 40 && letters(&header[place]) == column)
}

/// Whether a row repeats the header, as in sheets that were joined end to end.
fn is_heading(row: &StringRecord, columns: &[usize]) -> bool {
    COLUMNS.iter().zip(columns).all(|(column, at)| places(row, column).any(|place| place == *at))
}

fn columns(header: &StringRecord) -> Result<Vec<usize>, String> {
    let place = |column: &&str| match places(header, column).collect::<Vec<_>>()[..] {
        [place] => Ok(place),
        [] => Err(format!(
            "the header has no column called {column}; it needs {}",
            COLUMNS.join(", ")
        )),
        _ => Err(format!("the header has more than one column called {column}")),
    };
    COLUMNS.iter().map(place).collect()
}

fn question(row: &StringRecord, columns: &[usize], width: usize) -> Result<Question, String> {
    if row.iter().skip(width).any(|cell| !cell.trim().is_empty()) {
        return Err(
            "the row has more cells than the header; one that holds the delimiter needs quotes"
                .into(),
        );
    }
    let cells: Vec<_> = columns.iter().map(|&place| row.get(place).unwrap_or_default()).collect();
    let swallowed = row.iter().next_back().map_or(0, |last| last.trim_end().matches('\n').count());
    if row.len() < width && swallowed > 0 {
        return Err(format!("a quote is not closed, and takes in the next {swallowed} lines"));
    }
    faithful(cells[0], cells[1], &cells[2..])
}
