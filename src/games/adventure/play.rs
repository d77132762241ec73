//! The course of a call: the menu, and the questions of an adventure in turn.

use std::time::Duration;

use beigebox::bios::keyboard::Key;
use beigebox::kit::Art;
use beigebox::kit::door::{Door, Field, Reply};
use beigebox::{Error, Pc, Result};

use super::library::{Adventure, MOST_GAMES, Menu};
use super::story::{Outcome, Question};
use super::view;

/// Callers above this security level may sit idle for twice as long.
const ORDINARY_LEVEL: u32 = 7;
const TRUSTED_IDLE_LIMIT: Duration = Duration::from_secs(600);

pub async fn main(pc: Pc) -> Result<()> {
    Door::run(&pc, view::TITLE, async |door| {
        if door.caller().level > ORDINARY_LEVEL {
            door.set_idle_limit(TRUSTED_IDLE_LIMIT);
        }
        if let Some(number) = game_asked_for(pc.args())? {
            visit(&pc, door, pc.files(Menu::load).await?, number).await?;
        }
        loop {
            // Read afresh each time, so that an author need not hang up to try a change.
            let menu = pc.files(Menu::load).await?;
            match choose(door, &menu).await? {
                Some(number) => visit(&pc, door, menu, number).await?,
                None => break,
            }
        }
        view::farewell(door.out());
        Ok(())
    })
    .await
}

fn game_asked_for(args: &[String]) -> Result<Option<usize>> {
    match (args.len(), args.first().map(|word| word.parse())) {
        (0, _) => Ok(None),
        (1, Some(Ok(number @ 1..=MOST_GAMES))) => Ok(Some(number)),
        _ => Err(Error::Other(format!(
            "adventure takes a game number from 1 to {MOST_GAMES}, not \"{}\"",
            args.join(" ")
        ))),
    }
}

/// The number of a game, or `None` to leave.
async fn choose(door: &mut Door, menu: &Menu) -> Result<Option<usize>> {
    let titles = menu.titles();
    let name = door.caller().name.clone();
    loop {
        view::menu(door.out(), &name, &titles, menu.problem().as_ref());
        let cut = door.show(|key| is_digit(key) || hurries(key)).await?;
        let mut typed = cut.and_then(Key::upper).filter(char::is_ascii_digit).map(String::from);
        // Whoever hurried past the titles has yet to choose, and needs a way back to them.
        if cut.is_some() && typed.is_none() {
            view::menu_hint(door.out());
        }
        loop {
            view::menu_prompt(door.out(), titles.len());
            let field = Field::new(2).filter(|c| (c.is_ascii_digit() || c == '?').then_some(c));
            let field = field.starting_with(&typed.take().unwrap_or_default());
            let line = door.read_line(field).await?;
            door.discard_keys();
            match line.parse().unwrap_or(0) {
                _ if line.contains('?') => break,
                0 => return Ok(None),
                number if number <= titles.len() => return Ok(Some(number)),
                number => view::no_such_game(door.out(), number),
            }
        }
    }
}

/// One adventure, with as many tries as the caller likes.
async fn visit(pc: &Pc, door: &mut Door, menu: Menu, number: usize) -> Result<()> {
    let title =
        menu.titles().get(number - 1).map_or(format!("Game {number}"), |&title| title.into());
    let adventure = match pc.files(move |files| Adventure::load(files, &menu, number)).await {
        Ok(adventure) => adventure,
        Err(problems) => {
            view::unplayable(door.out(), &title, &problems);
            return read_on(door).await;
        }
    };
    // Nobody is thrown out in the middle of a story: time is looked at only between tries.
    door.allow_overtime(true);
    show_screen(door, adventure.intro.as_ref()).await?;
    loop {
        match attempt(door, &title, &adventure.questions).await? {
            Outcome::Lose => door.allow_overtime(false),
            Outcome::Win => {
                show_screen(door, adventure.winner.as_ref()).await?;
                break;
            }
            Outcome::GoOn => break,
        }
        if !wants_retry(door).await? {
            break;
        }
        door.allow_overtime(true);
    }
    door.allow_overtime(false);
    Ok(())
}

/// Asks the questions until one loses or wins, or they run out.
async fn attempt(door: &mut Door, title: &str, questions: &[Question]) -> Result<Outcome> {
    for (index, question) in questions.iter().enumerate() {
        let heading = view::Heading { title, number: index + 1, count: questions.len() };
        let response = &question.responses[ask(door, &heading, question).await?];
        view::response(door.out(), response);
        match response.outcome {
            Outcome::GoOn => read_on(door).await?,
            Outcome::Win => return read_on(door).await.map(|()| Outcome::Win),
            Outcome::Lose => {
                door.show(hurries).await?;
                return door.drain().await.map(|()| Outcome::Lose);
            }
        }
    }
    Ok(Outcome::GoOn)
}

/// The index of the caller's answer. One who knows it need not wait for the question to arrive.
async fn ask(door: &mut Door, heading: &view::Heading<'_>, question: &Question) -> Result<usize> {
    let count = question.answers.len();
    let answer = |key: Key| {
        let number = key.upper()?.to_digit(10)? as usize;
        (1..=count).contains(&number).then(|| number - 1)
    };
    loop {
        view::question(door.out(), heading, question);
        let mut early = door.show(|key| answer(key).is_some()).await?;
        view::answer_prompt(door.out(), count);
        loop {
            let key = match early.take() {
                Some(key) => key,
                None => door.key().await?,
            };
            match (answer(key), key.upper()) {
                (Some(index), _) => {
                    door.out().line(&(index + 1).to_string());
                    door.discard_keys();
                    return Ok(index);
                }
                (None, Some('?')) => break,
                (None, Some(digit @ '0'..='9')) => view::no_such_answer(door.out(), digit, count),
                _ => {}
            }
        }
    }
}

async fn wants_retry(door: &mut Door) -> Result<bool> {
    view::retry_prompt(door.out());
    let again = door.confirm(false, Reply::Word).await?;
    door.discard_keys();
    Ok(again)
}

async fn show_screen(door: &mut Door, art: Option<&Art>) -> Result<()> {
    let is_blank = |art: &Art| art.is_text() && art.lines().is_empty();
    let Some(art) = art.filter(|art| !is_blank(art)) else { return Ok(()) };
    view::screen(door.out(), art);
    read_on(door).await
}

/// Shows what has been written and waits for a key, unless one has already cut it short.
async fn read_on(door: &mut Door) -> Result<()> {
    view::key_prompt(door.out());
    if door.show(hurries).await?.is_none() {
        door.key().await?;
    }
    door.discard_keys();
    Ok(())
}

/// The keys that cut text short. Digits do not, so a bounced answer cannot skip its response.
fn hurries(key: Key) -> bool {
    matches!(key, Key::Char(' ') | Key::Enter | Key::Esc | Key::Ctrl('C' | 'K'))
}

fn is_digit(key: Key) -> bool {
    matches!(key, Key::Char('0'..='9'))
}
