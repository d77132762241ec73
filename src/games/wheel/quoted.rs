//! Lines of quoted fields, as BASIC's `WRITE #` left them.

use super::super::spreadsheet::{split, unquoted};

/// Splits a line at the commas outside quotes. Quotes may be left off.
pub fn fields(line: &str) -> Vec<String> {
    split(line, ',').into_iter().map(unquoted).collect()
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::noise;
    use super::*;

    #[test]
    fn quotes_may_be_missing_or_half_there() {
        assert_eq!(fields(r#" "a, b" , c ,"d"#), ["a, b", "c", "d"]);
        assert_eq!(fields(r#"WORD","" "#), ["WORD", ""]);
        assert_eq!(fields(r#""say "hi" now","7""#), [r#"say "hi" now"#, "7"]);
    }

    #[test]
    fn any_fields_come_back_from_their_quotes() {
        let mut chance = Chance::new(1);
        for _ in 0..2000 {
            let parts: Vec<_> =
                (0..3).map(|_| noise(&mut chance, &["\"", ",", " ", "é"], 5)).collect();
            let quoted = parts.iter().map(|part| format!("\"{}\"", part.replace('"', "\"\"")));
            assert_eq!(fields(&quoted.collect::<Vec<_>>().join(",")), parts);
            assert!(!fields(&parts.concat()).is_empty());
        }
    }
}
