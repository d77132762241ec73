//! Our board's user file.

use serde::{Deserialize, Serialize};

use super::{Account, Terminal};
use crate::kit::save::{self, Saved};
use crate::{Files, Format, Problem, Report};

pub(crate) const PATH: &str = r"C:\BBS\USERS.DAT";
pub(crate) const FORMAT: Format = Format::new("board-users", |name| name == "USERS.DAT", check);
pub(crate) const SYSOP_ID: u32 = 1;

/// A year, month and day.
pub(crate) type Day = (u16, u8, u8);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct User {
    pub id: u32,
    pub name: String,
    /// An argon2 hash, in the PHC string format.
    pub password: String,
    pub group: u32,
    pub sysop: bool,
    pub validated: bool,
    pub terminal: Terminal,
    /// What remains of the time for the day of `last_call`.
    pub minutes_left: u32,
    pub game_points: u32,
    pub byte_credits: u32,
    pub file_credits: u32,
    pub calls: u32,
    pub last_call: Day,
    /// Wrong passwords since the last right one.
    pub wrong_tries: u32,
    /// When the last was given, in minutes on the machine's calendar.
    pub wrong_at: i64,
}

impl User {
    pub fn account(&self) -> Account {
        let Self { id, group, sysop, validated, terminal, .. } = *self;
        Account { id, group, sysop, validated, terminal }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Users {
    /// In order of ID.
    pub all: Vec<User>,
    /// The highest ID ever given, so that none is given twice.
    pub last_id: u32,
    /// The latest prizes that came with a receipt, oldest first.
    pub receipts: Vec<String>,
}

impl Saved for Users {
    const MAGIC: [u8; 4] = *b"BBSU";
    const VERSION: u16 = 2;

    /// Version 1 had no receipts.
    fn migrate(_: u16, payload: &[u8]) -> Option<Self> {
        let (all, last_id) = save::decode_payload(payload)?;
        Some(Self { all, last_id, receipts: Vec::new() })
    }

    fn is_sound(&self) -> bool {
        self.all.is_sorted_by(|a, b| a.id < b.id)
            && self.all.iter().all(|user| (SYSOP_ID..=self.last_id).contains(&user.id))
    }
}

pub(crate) fn get(files: &Files, id: u32) -> Result<User, Problem> {
    let loaded = save::load::<Users>(files, PATH)?;
    let user = loaded.value.unwrap_or_default().all.into_iter().find(|user| user.id == id);
    user.ok_or_else(|| loaded.damage.unwrap_or_else(|| missing(id)))
}

/// Changes one record under the file's lock, and returns it too, as it then is.
pub(crate) fn change<T>(
    files: &Files,
    id: u32,
    change: impl FnOnce(&mut User) -> T,
) -> Result<(T, User), Problem> {
    update(files, id, |user, _| (change(user), user.clone()))
}

/// The same, with the board's receipts to hand.
pub(super) fn update<T>(
    files: &Files,
    id: u32,
    change: impl FnOnce(&mut User, &mut Vec<String>) -> T,
) -> Result<T, Problem> {
    let changed = save::update(files, PATH, |Users { all, receipts, .. }| {
        Some(change(all.iter_mut().find(|user| user.id == id)?, receipts))
    })?;
    changed.value.ok_or_else(|| changed.damage.unwrap_or_else(|| missing(id)))
}

fn missing(id: u32) -> Problem {
    Problem::new(PATH, format!("there is no longer a user {id}"))
}

fn check(name: &str, bytes: &[u8], _: &Files) -> Result<Report, Problem> {
    Ok(Report::new([]).number("users", save::decode::<Users>(name, bytes)?.all.len()))
}
