//! Lines of quoted fields, as BASIC's `WRITE #` left them.

/// Splits a line at the commas outside quotes. Quotes may be left off.
///
/// Spaces count only inside quotes, where `""` stands for one quote.
pub fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut rest) = (Vec::new(), line);
    loop {
        let (field, after) = quoted(rest.trim_start()).unwrap_or_else(|| {
            let (bare, after) = rest.split_at(rest.find(',').unwrap_or(rest.len()));
            (bare.trim().trim_matches('"').into(), after)
        });
        fields.push(field);
        match after.strip_prefix(',') {
            Some(next) => rest = next,
            None => return fields,
        }
    }
}

/// The field and what follows it, if `text` starts with one that is properly closed.
fn quoted(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut quotes = inside.match_indices('"').map(|(at, _)| at);
    while let Some(at) = quotes.next() {
        let after = &inside[at + 1..];
        if after.starts_with('"') {
            quotes.next();
        } else if after.trim_start().is_empty() || after.trim_start().starts_with(',') {
            return Some((inside[..at].replace("\"\"", "\""), after.trim_start()));
        }
    }
    None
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
