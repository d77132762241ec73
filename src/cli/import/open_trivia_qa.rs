//! OpenTriviaQA's text: `#Q` and the question, `^` and the answer, then the choices from `A`.

use super::Found;
use crate::games::trivia::question::{Question, tidy};

/// `None` if the text has no `#Q` line.
pub(super) fn parse(text: &str) -> Option<Vec<Found>> {
    let starts = |line: &str| line.get(..2).is_some_and(|mark| mark.eq_ignore_ascii_case("#Q"));
    let lines = (1..).zip(text.lines().map(str::trim)).skip_while(|(_, line)| !starts(line));
    let lines: Vec<_> = lines.filter(|(_, line)| !line.is_empty()).collect();
    let found = |block: &[(usize, &str)]| {
        let words: Vec<_> = block.iter().map(|(_, line)| *line).collect();
        Found { line: block[0].0, question: question(&words) }
    };
    (!lines.is_empty()).then(|| lines.chunk_by(|_, next| !starts(next.1)).map(found).collect())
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
    choices.remove(place.ok_or("the right answer is not among the choices")?);
    if choices.iter().chain([&right]).any(|choice| names_other_choices(choice)) {
        return Err("a choice names others by their letters, which shuffling would spoil".into());
    }
    Question::new(&lines[..answer].join(" ")[2..], &right, &choices)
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
