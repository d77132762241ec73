//! Guessing what a mistyped name was meant to be.

/// Nothing longer is a slip of the fingers, and comparing it would take long.
const LONGEST: usize = 40;

/// Adds to `message` whichever of `names` is most like `typed`, if any is like it.
pub(crate) fn or_nearest<'a>(
    message: String,
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> String {
    match nearest(typed, names) {
        Some(name) => format!("{message}; did you mean {name}?"),
        None => message,
    }
}

/// A name is like it if it is a slip or so for every three letters away, or starts with it.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed = Some(typed).filter(|typed| typed.len() <= LONGEST)?.to_lowercase();
    let likeness = |name: &'a str| {
        let lower = name.to_lowercase();
        let slips = strsim::osa_distance(&typed, &lower);
        let is_start = typed.len() >= 3 && lower.starts_with(&typed);
        (is_start || 3 * slips <= typed.len().max(lower.len())).then_some((slips, name))
    };
    names.into_iter().filter_map(likeness).min_by_key(|found| found.0).map(|found| found.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_beginnings_are_recognised_and_other_words_are_not() {
        let names = ["adventure", "pacmania", "wheel", "wof", "Enter", "End", "E"];
        let guesses = ["advnture", "adv", "pacman", "WHELE", "wfo", "entr", "doom", "x", ""];
        let meant = guesses.map(|typed| nearest(typed, names).unwrap_or("-"));
        assert_eq!(meant.join(" "), "adventure adventure pacmania wheel wof Enter - - -");
    }
}
