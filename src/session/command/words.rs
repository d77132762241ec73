//! The words of a line: split at spaces, with quotes and `#` comments.

pub(crate) fn split_words(line: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut characters = line.chars().peekable();
    while let Some(first) = characters.find(|c| !c.is_whitespace()).filter(|&c| c != '#') {
        let mut word = String::new();
        // A word processor may have curled the quotes, and then plain ones are just text.
        if let Some(closing) = [('"', '"'), ('“', '”')].iter().find(|pair| pair.0 == first) {
            loop {
                match characters.next().ok_or("the quoted text has no closing quote")? {
                    character if character == closing.1 => break,
                    '\\' => word.push(match characters.next() {
                        Some('n') => '\n',
                        Some(escaped @ ('"' | '\\')) => escaped,
                        _ => return Err(r#"in quotes, \ must be followed by ", \ or n"#.into()),
                    }),
                    character => word.push(character),
                }
            }
        } else {
            word.push(first);
            word.extend(std::iter::from_fn(|| {
                characters.next_if(|&c| !c.is_whitespace() && c != '#')
            }));
        }
        words.push(word);
    }
    Ok(words)
}

/// Writes a word so that [`split_words`] reads it back.
pub(crate) fn quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./:".contains(c)) {
        return word.into();
    }
    format!("\"{}\"", word.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}
