//! Asking a caller to prove that an account is theirs, at logon and before its password changes.

use std::time::Duration;

use super::{ask, password, rules, view};
use crate::kit::bbs::nodes::UserKey;
use crate::kit::bbs::users::{self, User};
use crate::kit::door::Door;
use crate::kit::text::counted;
use crate::system::Event;
use crate::{Pc, Result};

const WRONG_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Right,
    Wrong,
    /// The account has had too many wrong passwords, so this one was not looked at.
    LockedOut,
}

/// Asks for the password once. The caller and the log are told of anything but the right one.
pub(super) async fn run(pc: &Pc, door: &mut Door, key: UserKey, question: &str) -> Result<Verdict> {
    let typed = ask::secret(door, question).await?;
    let minute = rules::minute(pc.date());
    let take = move |user: &mut User| rules::take_try(user, minute);
    let (allowed, user) = pc.files(move |files| users::change(files, key, take)).await?;
    let log_failure = |cause| pc.log(Event::FailedLogon { user: user.name.clone(), cause });
    if let Err(minutes) = allowed {
        log_failure("the account is locked out");
        let wait = counted(minutes, "minute");
        view::refusal(door.out(), &format!("Too many wrong passwords. Try again in {wait}."));
        return Ok(Verdict::LockedOut);
    }
    let matches = password::matches(pc, typed, user.password.clone()).await;
    match &matches {
        Ok(true) => {
            pc.files(move |files| users::change(files, key, |user| user.wrong_tries = 0)).await?;
            return Ok(Verdict::Right);
        }
        Ok(false) => log_failure("wrong password"),
        Err(error) if error.is_failure() => {
            pc.files(move |files| users::change(files, key, rules::return_try)).await?;
            return Err(error.clone());
        }
        Err(_) => log_failure("the call ended before the password was checked"),
    }
    if rules::has_no_tries(&user) {
        pc.log(Event::LockedOut { user: user.name });
    }
    matches?;
    door.pause(WRONG_PAUSE).await?;
    view::refusal(door.out(), "That is not the password.");
    Ok(Verdict::Wrong)
}
