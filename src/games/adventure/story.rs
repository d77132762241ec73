//! A GAME file: its questions, and what is wrong with it.

use beigebox::Problem;
use beigebox::kit::text::{TextFile, counted};

pub const MOST_QUESTIONS: usize = 100;
pub const MOST_ANSWERS: usize = 9;

/// Lines as the author broke them. A blank one is empty.
pub type Passage = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    GoOn,
    Lose,
    Win,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    pub text: Passage,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// Where its `\Q\` is.
    line: usize,
    pub text: Passage,
    pub answers: Vec<Passage>,
    /// One for each answer, in a file with no problems.
    pub responses: Vec<Response>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marker {
    Question,
    Answer,
    Response(Outcome),
    End,
}

/// The marker that a line starts with, in either case, and the rest of the line.
fn split_marker(line: &str) -> Option<(Marker, &str)> {
    let (name, rest) = line.strip_prefix('\\')?.split_once('\\')?;
    let marker = match name.to_ascii_uppercase().as_str() {
        "Q" => Marker::Question,
        "A" => Marker::Answer,
        "Y" => Marker::Response(Outcome::GoOn),
        "N" => Marker::Response(Outcome::Lose),
        "W" => Marker::Response(Outcome::Win),
        "END" => Marker::End,
        _ => return None,
    };
    Some((marker, rest))
}

pub fn starts_a_question(line: &str) -> bool {
    matches!(split_marker(line), Some((Marker::Question, _)))
}

/// The questions, which can be played only if there are no problems.
pub fn parse(file: &TextFile) -> (Vec<Question>, Vec<Problem>) {
    let mut questions: Vec<Question> = Vec::new();
    let mut faults = Vec::new();
    for (number, line) in file.lines().filter(|(_, line)| !line.is_empty()) {
        let marked = split_marker(line);
        let text = marked.map_or(line, |(_, rest)| rest).trim_end().to_owned();
        // A marker alone on its line is followed by its text, not by a blank line.
        let passage = if text.is_empty() { Vec::new() } else { vec![text.clone()] };
        match (marked.map(|(marker, _)| marker), questions.last_mut()) {
            (Some(Marker::End), _) => break,
            (Some(Marker::Question), _) => {
                let (answers, responses) = (Vec::new(), Vec::new());
                questions.push(Question { line: number, text: passage, answers, responses });
            }
            (_, None) if line.trim().is_empty() || !faults.is_empty() => {}
            (_, None) => faults.push((number, r"the file must start with a \Q\ line".into())),
            (Some(Marker::Answer), Some(question)) => {
                if !question.responses.is_empty() {
                    faults
                        .push((number, r"an answer follows a response; is a \Q\ missing?".into()));
                } else if question.answers.len() == MOST_ANSWERS {
                    faults
                        .push((number, format!("a question can have only {MOST_ANSWERS} answers")));
                }
                question.answers.push(passage);
            }
            (Some(Marker::Response(outcome)), Some(question)) => {
                question.responses.push(Response { text: passage, outcome });
            }
            (None, Some(question)) => {
                faults.extend(near_miss(line).map(|cause| (number, cause)));
                let response = question.responses.last_mut().map(|response| &mut response.text);
                response.or(question.answers.last_mut()).unwrap_or(&mut question.text).push(text);
            }
        }
    }
    faults.extend(faults_of_shape(&questions));
    faults.sort_by_key(|fault| fault.0);
    faults.dedup_by_key(|fault| fault.0);
    (questions, faults.into_iter().map(|(line, cause)| file.problem(line, cause)).collect())
}

/// Why a line that was surely meant to have a marker has none. As text it would spoil the game.
fn near_miss(line: &str) -> Option<String> {
    if split_marker(line.trim_start()).is_some() {
        return Some("a marker must be at the very start of its line".into());
    }
    match line.as_bytes() {
        [b'\\', letter, b'\\', ..] if letter.is_ascii_alphabetic() => {
            Some(format!(r"{} is not a marker; they are \Q\ \A\ \Y\ \N\ \W\ \END\", &line[..3]))
        }
        _ => None,
    }
}

fn faults_of_shape(questions: &[Question]) -> Vec<(usize, String)> {
    let Some(last) = questions.last() else {
        return vec![(1, r"there are no questions; each starts with \Q\".into())];
    };
    let mut faults = Vec::new();
    if let Some(extra) = questions.get(MOST_QUESTIONS) {
        faults.push((extra.line, format!("a game can have only {MOST_QUESTIONS} questions")));
    }
    for question in questions {
        match (question.answers.len(), question.responses.len()) {
            (0, _) => faults.push((question.line, r"this question has no \A\ answers".into())),
            (answers, responses) if answers != responses => {
                let (answers, responses) =
                    (counted(answers, "answer"), counted(responses, "response"));
                faults
                    .push((question.line, format!("this question has {answers} but {responses}")));
            }
            _ => {}
        }
    }
    if last.responses.iter().all(|response| response.outcome != Outcome::Win) {
        faults.push((last.line, r"the last question has no \W\ response".into()));
    }
    faults
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const WINNABLE: &str = "\\Q\\q\n\\A\\a\n\\W\\w\n";

    fn read(text: &str) -> (Vec<Question>, Vec<Problem>) {
        parse(&TextFile::decode("G", text.as_bytes(), usize::MAX).unwrap())
    }

    fn problems(text: &str) -> Vec<String> {
        read(text).1.iter().map(Problem::to_string).collect()
    }

    #[test]
    fn unmarked_lines_continue_the_last_item_and_only_a_space_is_blank() {
        let (questions, problems) =
            read("\n\\q\\one\n \n\ntwo\n\\a\\\nthree\nfour\n\\w\\five\nsix\n\\end\\\n\\Q\\notes");
        assert_eq!((questions.len(), problems), (1, vec![]));
        assert_eq!(questions[0].text, ["one", "", "two"]);
        assert_eq!(questions[0].answers, [["three", "four"]]);
        assert_eq!(questions[0].responses[0].text, ["five", "six"]);
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (text, expected) in [
            ("", r"G, line 1: there are no questions; each starts with \Q\"),
            (
                &format!("Title\nmore\n{WINNABLE}"),
                r"G, line 1: the file must start with a \Q\ line",
            ),
            ("\\Q\\q\n\\A\\a\n\\Y\\y", r"G, line 1: the last question has no \W\ response"),
            (&format!("{WINNABLE}\\N\\n"), "G, line 1: this question has 1 answer but 2 responses"),
            (&format!("\\Q\\q\n{WINNABLE}"), r"G, line 1: this question has no \A\ answers"),
            (
                &format!("{WINNABLE}\\A\\a\n\\N\\n"),
                r"G, line 4: an answer follows a response; is a \Q\ missing?",
            ),
            (
                &format!("{WINNABLE} \\Q\\q"),
                "G, line 4: a marker must be at the very start of its line",
            ),
            (
                &format!("{WINNABLE}\\X\\x"),
                r"G, line 4: \X\ is not a marker; they are \Q\ \A\ \Y\ \N\ \W\ \END\",
            ),
        ] {
            assert_eq!(problems(text), [expected]);
        }
    }

    #[test]
    fn the_limits_are_100_questions_and_9_answers() {
        let answers = |n| format!("\\Q\\q\n{}{}", "\\A\\a\n".repeat(n), "\\W\\w\n".repeat(n));
        assert!(problems(&WINNABLE.repeat(100)).is_empty() && problems(&answers(9)).is_empty());
        assert_eq!(
            problems(&WINNABLE.repeat(101)),
            ["G, line 301: a game can have only 100 questions"]
        );
        assert_eq!(problems(&answers(10)), ["G, line 11: a question can have only 9 answers"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1990),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_is_accepted_can_be_played(
            text in r"(\\[Qq]\\a?\n(\\A\\é\n){1,2}(\\[YNW]\\\n){1,2}(\\?[ aé\\]{0,3}\n)?){0,3}"
        ) {
            let (questions, problems) = read(&text);
            let playable = |q: &Question| !q.answers.is_empty() && q.answers.len() == q.responses.len();
            prop_assert!(!problems.is_empty() || !questions.is_empty() && questions.iter().all(playable));
            prop_assert!(problems.iter().all(|p| p.line <= Some(text.lines().count().max(1))));
        }
    }
}
