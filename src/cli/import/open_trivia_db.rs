//! What the Open Trivia Database's API returns: JSON, with its text in one of four encodings.

use base64ct::{Base64, Encoding as _};
use percent_encoding::percent_decode_str;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::{Finds, Found, LineCounter, Place, faithful};
use crate::Problem;
use crate::games::trivia::question::{Question, tidy};
use crate::kit::text;

/// How much of a question's text is quoted when it is skipped.
const QUOTED_LENGTH: usize = 80;
/// Far above any result that could fit the screen. A parsed value is many times its text's size.
const LONGEST_RESULT: usize = 64 << 10;

/// Reads one response, several in a row, or a bare list of results.
pub(super) fn parse<'a>(name: &str, text: &'a str) -> Result<Finds<'a>, Problem> {
    // Files that were joined end to end have a byte order mark at the start of each.
    let checked = text.replace('\u{FEFF}', " ");
    if let Some(error) =
        Deserializer::from_str(&checked).into_iter::<IgnoredAny>().find_map(Result::err)
    {
        return Err(Problem::at(name, error.line(), format!("the JSON is broken: {error}")));
    }
    let lists: Result<Vec<_>, _> = values(text).map(results).collect();
    let lists = lists.map_err(|cause| Problem::new(name, cause))?;
    let (mut lines, has_lines) = (LineCounter::new(text), text.trim().contains('\n'));
    let found = (1..).zip(lists.into_iter().flat_map(members)).map(move |(number, result)| {
        let start = result.as_ptr().addr() - text.as_ptr().addr();
        let line = lines.line_at(start + result.find("\"question\"").unwrap_or(0));
        let (text, question) = read(result);
        let quoted = tidy(&text).chars().take(QUOTED_LENGTH).collect();
        let place = Place { line: has_lines.then_some(line), label: Some((number, quoted)) };
        Found { place, question }
    });
    Ok(Box::new(found))
}

/// The text of each value in a row of sound JSON. As slices, they know where in the file they are.
fn values(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || ",:\u{FEFF}".contains(c));
        let mut stream = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        stream.next()?.ok()?;
        let value;
        (value, rest) = rest.split_at_checked(stream.byte_offset())?;
        Some(value)
    })
}

/// The items of a list, or the keys and values of an object in turn.
fn members(whole: &str) -> impl Iterator<Item = &str> {
    values(whole.strip_prefix(['[', '{']).unwrap_or_default())
}

fn results(response: &str) -> Result<&str, String> {
    if response.starts_with('[') {
        return Ok(response);
    }
    let field = |key| {
        let pairs = members(response).step_by(2).zip(members(response).skip(1).step_by(2));
        pairs.filter(|pair| pair.0.trim_matches('"') == key).map(|pair| pair.1).last()
    };
    let code = field("response_code").and_then(|code| code.parse::<u64>().ok());
    match (code.unwrap_or(0), field("results").filter(|list| list.starts_with('['))) {
        (0, Some(results)) => Ok(results),
        (0, None) => Err("the JSON has no list of \"results\", as Open Trivia DB's does".into()),
        (code, _) => {
            let meaning = match code {
                1 => "no results, as it has too few questions for the query",
                2 => "the query was invalid",
                3 => "the session token was not found",
                4 => "the session token has had every question",
                5 => "too many requests",
                _ => "an error",
            };
            Err(format!(
                "it holds no questions, only Open Trivia DB's response code {code}: {meaning}"
            ))
        }
    }
}

/// A result's text, as far as it has any, and its question.
fn read(result: &str) -> (String, Result<Question, String>) {
    if result.len() > LONGEST_RESULT {
        return (String::new(), Err("the question is too long for the screen".into()));
    }
    match serde_json::from_str::<Value>(result) {
        Ok(result) => {
            let encoding = Encoding::of(&result);
            (encoding.words(&result["question"]).unwrap_or_default(), question(&result, encoding))
        }
        Err(error) => (String::new(), Err(format!("its JSON is broken: {error}"))),
    }
}

fn question(result: &Value, encoding: Encoding) -> Result<Question, String> {
    let field = |key: &str| {
        encoding.words(&result[key]).ok_or(format!("the question has no \"{key}\" text"))
    };
    let (text, right) = (field("question")?, field("correct_answer")?);
    let wrong = result["incorrect_answers"].as_array();
    let wrong = wrong.ok_or("the question has no list of \"incorrect_answers\"")?;
    faithful(&text, &right, &Vec::from_iter(wrong.iter().filter_map(|w| encoding.words(w))))
}

/// What the API's `encode=` asked for. A response does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Html,
    /// `url3986` and `urlLegacy`, which differ only in how a space is written. Both write a plus
    /// as `%2B`, so one reading serves.
    Url,
    Base64,
}

impl Encoding {
    /// Every text of a result is encoded alike, so one that could not be rules an encoding out.
    fn of(result: &Value) -> Self {
        let keys = ["type", "difficulty", "category", "question", "correct_answer"];
        let wrong = result["incorrect_answers"].as_array().into_iter().flatten();
        let values = keys.iter().map(|key| &result[key]).chain(wrong);
        let texts: Vec<_> = values.filter_map(Value::as_str).collect();
        let question = result["question"].as_str().unwrap_or_default();
        let is_url = |text: &&str| {
            text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.~+%/!'()*".contains(&byte))
        };
        let has_escape = |text: &&str| percent_decode_str(text).count() < text.len();
        let has_spaces = question.split('+').any(|word| {
            word.len() > 1
                && word.len() < question.len()
                && word.bytes().all(|b| b.is_ascii_alphabetic())
        });
        if texts.iter().all(|text| from_base64(text).is_some()) {
            Self::Base64
        } else if texts.iter().all(is_url) && (has_spaces || texts.iter().any(has_escape)) {
            Self::Url
        } else {
            Self::Html
        }
    }

    fn words(self, value: &Value) -> Option<String> {
        match (value, self) {
            (Value::Number(number), _) => Some(number.to_string()),
            (Value::String(text), Self::Html) => {
                Some(html_escape::decode_html_entities(text).into())
            }
            (Value::String(text), Self::Url) => {
                let bytes: Vec<_> = percent_decode_str(&text.replace('+', " ")).collect();
                String::from_utf8(bytes).or_else(|error| text::unicode("", error.as_bytes())).ok()
            }
            (Value::String(text), Self::Base64) => from_base64(text),
            _ => None,
        }
    }
}

fn from_base64(text: &str) -> Option<String> {
    let mut bytes = vec![0; text.len()];
    Some(str::from_utf8(Base64::decode(text, &mut bytes).ok()?).ok()?.into())
}
