//! OpenTriviaQA's text: `#Q` and the question, `^` and the answer, then the choices from `A`.

use super::{Finds, Found, faithful};
use crate::games::trivia::question::{Question, tidy};

/// `None` if the text has no `#Q` line.
pub(super) fn parse(text: &str) -> Option<Finds<'_>> {
    let starts = |line: &str| line.get(..2).is_some_and(|mark| mark.eq_ignore_ascii_case("#Q"));
    // Files that were joined end to end have a byte order mark at the start of each.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{FEFF}').trim());
    let lines = (1..).zip(lines).skip_while(move |(_, line)| !starts(line));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    lines.peek()?;
    Some(Box::new(std::iter::from_fn(move || {
        let (line, first) = lines.next()?;
        let rest = std::iter::from_fn(|| lines.next_if(|(_, line)| !starts(line)));
        let block: Vec<_> = [first].into_iter().chain(rest.map(|(_, line)| line)).collect();
        Some(Found::on_line(line, question(&block)))
    })))
}

fn question(lines: &[&str]) -> Result<Question, String> {
    let answer = lines.iter().position(|line| line.starts_with('^'));
    let answer = answer.ok_or("the question has no ^ line to give its right answer")?;
    // The right answer comes first, and then the choices. Any of them may run on.
    let mut answers = vec![lines[answer][1..].to_owned()];
    for line in &lines[answer + 1..] {
        let (letter, count) = (('A'..='Z').nth(answers.len() - 1), answers.len());
        let choice =
            letter.and_then(|letter| line.strip_prefix([letter, letter.to_ascii_lowercase()]));
        match choice.filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace)) {
            Some(choice) => answers.push(choice.into()),
            None => answers[count - 1].extend([" ", line]),
        }
    }
    let mut choices: Vec<_> = answers.iter().map(|answer| tidy(answer)).collect();
    let right = choices.remove(0);
    let place = choices.iter().position(|choice| *choice == right);
    let place = place.or(choices.iter().position(|choice| choice.eq_ignore_ascii_case(&right)));
    let place = place.ok_or("the right answer is not among the choices")?;
    answers.remove(1 + place);
    if choices.iter().any(|choice| names_other_choices(choice)) {
        return Err("a choice names others by their letters, which shuffling would spoil".into());
    }
    faithful(&lines[..answer].join(" ")[2..], &answers[0], &answers[1..])
}

/// As "Both A and C" does.
fn names_other_choices(choice: &str) -> bool {
    let lower = choice.to_lowercase();
    let words: Vec<_> = lower.trim_end_matches('.').split(' ').collect();
    matches!(
        words[..],
        ["both" | "neither" | "either", "a" | "b" | "c", "and" | "nor" | "or", "b" | "c" | "d"]
    )
}
