//! What the Open Trivia Database's API returns: JSON, with HTML entities in its text.

use serde_json::{Deserializer, Value};

use super::{Found, LineCounter};
use crate::Problem;
use crate::games::trivia::question::Question;

/// Reads one response, several in a row, or a bare list of results.
pub(super) fn parse(name: &str, text: &str) -> Result<Vec<Found>, Problem> {
    // A parsed value does not know where it was, but its key can be found again.
    let mut keys = text.match_indices("\"question\"").map(|(at, _)| at);
    let (mut lines, mut found) = (LineCounter::new(text), Vec::new());
    for response in Deserializer::from_str(text).into_iter::<Value>() {
        let response = response.map_err(|error| {
            Problem::at(name, error.line(), format!("the JSON is broken: {error}"))
        })?;
        for result in results(&response).map_err(|cause| Problem::new(name, cause))? {
            let key = result.get("question").and_then(|_| keys.next());
            found.push(Found { line: lines.line_at(key.unwrap_or(0)), question: question(result) });
        }
    }
    Ok(found)
}

fn results(response: &Value) -> Result<&[Value], String> {
    let results = response.as_array().or(response["results"].as_array());
    match (response["response_code"].as_u64().unwrap_or(0), results) {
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

fn question(result: &Value) -> Result<Question, String> {
    let field =
        |key: &str| words(&result[key]).ok_or(format!("the question has no \"{key}\" text"));
    let (text, right) = (field("question")?, field("correct_answer")?);
    let wrong = result["incorrect_answers"].as_array();
    let wrong = wrong.ok_or("the question has no list of \"incorrect_answers\"")?;
    let is_base64 = ["bXVsdGlwbGU=", "Ym9vbGVhbg=="].iter().any(|kind| result["type"] == *kind);
    if is_base64 || !text.contains(' ') && (text.contains("%20") || text.ends_with("%3F")) {
        return Err("its text is encoded; fetch it again without the encode= option".into());
    }
    Question::new(&text, &right, &wrong.iter().filter_map(words).collect::<Vec<_>>())
}

fn words(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(html_escape::decode_html_entities(text).into_owned()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
