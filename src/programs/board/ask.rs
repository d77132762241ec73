//! The questions that more than one part of the board asks.

use super::rules::NAME_LIMIT;
use super::{password, view};
use crate::bios::keyboard::Key;
use crate::kit::bbs::Terminal;
use crate::kit::bbs::nodes::UserKey;
use crate::kit::door::{Door, Field, Reply};
use crate::kit::text::harmless;
use crate::{Pc, Result};

const PASSWORD_TRIES: usize = 3;

pub(super) async fn line(door: &mut Door, question: &str, field: Field) -> Result<String> {
    view::prompt(door.out(), question);
    door.read_line(field).await
}

pub(super) async fn name(door: &mut Door, question: &str) -> Result<String> {
    Ok(harmless(&line(door, question, Field::new(NAME_LIMIT)).await?, NAME_LIMIT))
}

pub(super) async fn secret(door: &mut Door, question: &str) -> Result<String> {
    line(door, question, Field::new(password::LONGEST).secret()).await
}

/// The capital that the answer starts with. It is a whole line, like every answer on the board,
/// so that an Enter typed from habit never lands on the next question.
pub(super) async fn letter(door: &mut Door, question: &str) -> Result<Option<char>> {
    let answer = line(door, question, Field::new(8)).await?;
    Ok(answer.trim().chars().next().map(|letter| letter.to_ascii_uppercase()))
}

pub(super) async fn yes(door: &mut Door, question: &str) -> Result<bool> {
    view::prompt(door.out(), &format!("{question} (y/N)?"));
    door.confirm(false, Reply::Line).await
}

pub(super) async fn any_key(door: &mut Door) -> Result<()> {
    view::prompt(door.out().line(""), "Press any key...");
    door.any_key().await
}

/// Sends what has been written a screen at a time, if it is that long. Paging drops the keys that
/// were typed ahead, so it is not done for less.
pub(super) async fn page(door: &mut Door) -> Result<()> {
    let (rows, height) = (door.caller().rows, door.out().bytes().split(|&b| b == b'\n').count());
    if rows == 0 || height < rows {
        return Ok(());
    }
    door.show(|key| matches!(key, Key::Esc | Key::Ctrl('C'))).await.map(drop)
}

/// The hash of a password that has been typed twice, for the account with this `key` or for a new
/// one; `None` if the caller gives up.
pub(super) async fn new_password(
    pc: &Pc,
    door: &mut Door,
    key: Option<UserKey>,
) -> Result<Option<String>> {
    for _ in 0..PASSWORD_TRIES {
        let password = secret(door, "Choose a password:").await?;
        if password.is_empty() {
            break;
        } else if password.chars().count() < password::SHORTEST {
            let least = password::SHORTEST;
            view::refusal(door.out(), &format!("A password needs at least {least} characters."));
        } else if secret(door, "Type it again:").await? != password {
            view::refusal(door.out(), "Those two differ.");
        } else {
            return password::hash(pc, password, key).await.map(Some);
        }
    }
    Ok(None)
}

pub(super) async fn terminal(door: &mut Door, usual: Terminal) -> Result<Terminal> {
    view::terminals(door.out());
    let question = format!("Terminal [{}]:", view::terminal_name(usual));
    loop {
        match line(door, &question, Field::new(5)).await?.trim().to_ascii_uppercase().as_str() {
            "" => return Ok(usual),
            "1" | "ASC" | "ASCII" => return Ok(Terminal::Ascii),
            "2" | "ANS" | "ANSI" => return Ok(Terminal::Ansi),
            "3" | "IBM" => return Ok(Terminal::Ibm),
            _ => view::refusal(door.out(), "Choose 1, 2 or 3."),
        }
    }
}
