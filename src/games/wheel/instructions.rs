//! WHEEL.TXT: lines of `"text","colour"`, in which `"@"` ends a page.

use beigebox::Problems;
use beigebox::kit::Colour::{self, *};
use beigebox::kit::text::TextFile;

use super::quoted;

/// As BASIC numbers them. Black would not show, so it is grey.
const COLOURS: [Colour; 16] = [
    Grey,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    Grey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
];

pub type Sheet = Vec<(Colour, String)>;

/// The pages, and any colours that are not understood. A line with no quotes is plain text.
pub fn parse(file: &TextFile) -> (Vec<Sheet>, Problems) {
    let (mut sheets, mut sheet, mut problems) = (Vec::new(), Sheet::new(), Problems::default());
    for (number, line) in file.lines() {
        let is_quoted = line.trim_start().starts_with('"');
        let fields = if is_quoted { quoted::fields(line) } else { vec![line.into()] };
        let text = fields.first().cloned().unwrap_or_default();
        if text.trim() == "@" {
            sheets.push(std::mem::take(&mut sheet));
            continue;
        }
        let named = fields.get(1).map(|colour| colour.trim()).filter(|colour| !colour.is_empty());
        let colour = named.map_or(Grey, |named| {
            named.parse().ok().and_then(|index: usize| COLOURS.get(index).copied()).unwrap_or_else(
                || {
                    let cause = format!("\"{named:.20}\" is not a colour from 0 to 15");
                    problems.push(file.problem(number, cause));
                    Grey
                },
            )
        });
        sheet.push((colour, text));
    }
    sheets.push(sheet);
    sheets.retain(|sheet| sheet.iter().any(|(_, text)| !text.trim().is_empty()));
    (sheets, problems)
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::{file, noise};
    use super::*;

    #[test]
    fn pages_colours_and_plain_lines_are_read() {
        let (sheets, problems) =
            parse(&file("\"a, b\",\"14\"\n\"@\",\"0\"\nc, d\n\"e\",\"99\"\n@"));
        let line = |colour, text: &str| (colour, text.to_owned());
        assert_eq!(sheets, [vec![line(Yellow, "a, b")], vec![line(Grey, "c, d"), line(Grey, "e")]]);
        assert_eq!(
            problems.listed(),
            [beigebox::Problem::at("F", 4, "\"99\" is not a colour from 0 to 15")]
        );
    }

    #[test]
    fn whatever_is_read_no_page_is_empty() {
        let mut chance = Chance::new(4);
        for _ in 0..500 {
            let text = noise(&mut chance, &["\"", ",", "@", "\n", "1", "é"], 30);
            assert!(parse(&file(&text)).0.iter().all(|sheet| !sheet.is_empty()), "{text:?}");
        }
    }
}
