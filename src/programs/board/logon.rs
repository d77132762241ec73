//! From the welcome screen to a caller who is logged on.

use std::time::Duration;

use super::rules::{self, Application, TRIES_A_CALL};
use super::{FOLDER, ask, password, view, welcome};
use crate::kit::bbs::users::{self, SYSOP_ID, User, Users};
use crate::kit::bbs::{self, Terminal};
use crate::kit::door::Door;
use crate::kit::save;
use crate::kit::text::{counted, harmless};
use crate::machine::Premises;
use crate::{Files, Lock, Pc, Problem, Result};

/// A caller who never logs on gives the node back after this long.
const LOGON_MINUTES: u32 = 10;
const NAME_TRIES: usize = 8;
const WRONG_PAUSE: Duration = Duration::from_secs(1);

/// A user's time on the board.
pub(super) struct Visit {
    /// As it was last read.
    pub user: User,
    _seat: Lock,
}

/// What came of one name.
enum Attempt {
    Known(Box<User>),
    Again,
    Refused,
}

pub(super) async fn run(pc: &Pc, door: &mut Door) -> Result<Option<Visit>> {
    let (given_name, allowance) = (door.caller().name.clone(), door.caller().minutes);
    // WHO must not show a name that has not been proved.
    door.identify("", 0, door.caller().ansi);
    bbs::set_status(pc, door, "Logging on");
    set_minutes(door, LOGON_MINUTES.min(allowance));
    welcome::show(pc, door).await?;
    for _ in 0..NAME_TRIES {
        match attempt(pc, door, &harmless(&given_name, rules::NAME_LIMIT)).await? {
            Attempt::Known(user) => return admit(pc, door, user.id, allowance).await,
            Attempt::Again => {}
            Attempt::Refused => break,
        }
    }
    view::note(door.out(), "Goodbye.");
    Ok(None)
}

/// The right to be logged on as a user, which one node has at a time; `None` if another has it.
pub(super) fn take_seat(files: &Files, id: u32) -> Result<Option<Lock>, Problem> {
    files.try_lock(&format!(r"{FOLDER}\SEATS\{id}"))
}

pub(super) fn set_minutes(door: &mut Door, minutes: u32) {
    let change = i64::from(minutes) - i64::from(door.minutes_left());
    door.add_minutes(change.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
}

/// A damaged file has been set aside by now, and the caller is told.
pub(super) async fn load_users(pc: &Pc, door: &mut Door) -> Result<Users> {
    let loaded = pc.files(|files| save::load(files, users::PATH)).await?;
    if let Some(damage) = loaded.damage {
        view::problem(door.out(), &damage);
    }
    Ok(loaded.value.unwrap_or_default())
}

/// Whoever is at the console has the disk too, so a password there would guard nothing.
fn is_console(pc: &Pc, door: &Door) -> bool {
    door.is_local() && pc.premises() == Premises::Desk
}

async fn attempt(pc: &Pc, door: &mut Door, given_name: &str) -> Result<Attempt> {
    let mut usual = given_name.to_owned();
    if is_console(pc, door) {
        let users = load_users(pc, door).await?;
        let Some(sysop) = rules::sysop(&users) else {
            view::note(door.out(), "This board has no sysop yet. At this console, that is you.");
            let name = ask::name(door, "The sysop's name:").await?;
            return sign_up(pc, door, name, true).await;
        };
        usual.clone_from(&sysop.name);
    }
    let offer = if usual.is_empty() { String::new() } else { format!(" [{usual}]") };
    let name = ask::name(door, &format!("Your name, or NEW{offer}:")).await?;
    let name = if name.is_empty() { usual } else { name };
    if name.is_empty() {
        return Ok(Attempt::Again);
    }
    if name.eq_ignore_ascii_case("new") {
        let name = ask::name(door, "What name will you go by?").await?;
        return sign_up(pc, door, name, false).await;
    }
    match rules::find(&load_users(pc, door).await?, &name) {
        Some(user) if is_console(pc, door) => Ok(Attempt::Known(user.clone().into())),
        Some(user) => challenge(pc, door, user.id).await,
        None if ask::yes(door, &format!("Nobody here is called {name}. Sign up")).await? => {
            sign_up(pc, door, name, false).await
        }
        None => Ok(Attempt::Again),
    }
}

async fn challenge(pc: &Pc, door: &mut Door, id: u32) -> Result<Attempt> {
    for _ in 0..TRIES_A_CALL {
        let typed = ask::secret(door, "Password:").await?;
        let minute = rules::minute(pc.date());
        let take = move |user: &mut User| rules::take_try(user, minute);
        let (allowed, user) = pc.files(move |files| users::change(files, id, take)).await?;
        if let Err(minutes) = allowed {
            let wait = counted(minutes, "minute");
            view::refusal(door.out(), &format!("Too many wrong passwords. Try again in {wait}."));
            return Ok(Attempt::Refused);
        }
        if password::matches(pc, typed, user.password.clone()).await {
            pc.files(move |files| users::change(files, id, |user| user.wrong_tries = 0)).await?;
            return Ok(Attempt::Known(user.into()));
        }
        door.pause(WRONG_PAUSE).await?;
        view::refusal(door.out(), "That is not the password.");
    }
    Ok(Attempt::Refused)
}

async fn sign_up(pc: &Pc, door: &mut Door, name: String, for_sysop: bool) -> Result<Attempt> {
    let users = load_users(pc, door).await?;
    if let Err(refusal) = rules::check_name(&users, &name, for_sysop.then_some(SYSOP_ID)) {
        view::refusal(door.out(), refusal);
        return Ok(Attempt::Again);
    }
    if pc.premises() != Premises::Desk {
        view::note(
            door.out(),
            "The line is not private, so use a password that you use nowhere else.",
        );
    }
    let Some(password) = ask::new_password(pc, door).await? else { return Ok(Attempt::Again) };
    let detected = if door.caller().ansi { Terminal::Ibm } else { Terminal::Ascii };
    let terminal = ask::terminal(door, detected).await?;
    let (form, today) =
        (Application { name, password, terminal, for_sysop }, rules::day(pc.date()));
    let enrol = move |users: &mut Users| rules::enrol(users, form, today);
    match pc.files(|files| save::update(files, users::PATH, enrol)).await?.value {
        Ok(user) => Ok(Attempt::Known(user.into())),
        Err(refusal) => {
            view::refusal(door.out(), refusal);
            Ok(Attempt::Again)
        }
    }
}

async fn admit(pc: &Pc, door: &mut Door, id: u32, allowance: u32) -> Result<Option<Visit>> {
    let Some(seat) = pc.files(move |files| take_seat(files, id)).await? else {
        view::refusal(door.out(), "You are logged on already, on another node.");
        return Ok(None);
    };
    let (today, rationed) = (rules::day(pc.date()), pc.premises() == Premises::Server);
    let begin = move |user: &mut User| rules::begin_call(user, today, allowance, rationed);
    let ((), user) = pc.files(move |files| users::change(files, id, begin)).await?;
    if user.minutes_left == 0 && !door.is_local() {
        view::refusal(door.out(), "You have used all of today's time. Call again tomorrow.");
        return Ok(None);
    }
    // Another BBS has the last word on how long its caller stays.
    let most = if pc.premises() == Premises::Bbs { allowance } else { u32::MAX };
    set_minutes(door, user.minutes_left.min(most));
    Ok(Some(Visit { user, _seat: seat }))
}
