//! Prizes, and where each ends up.

use super::users::{self, User};
use crate::bios::cp437;
use crate::kit::door::Door;
use crate::machine::Member;
use crate::{DateTime, Pc, Result};

/// What another BBS has to be told: a line of CSV for each prize.
const LEDGER: &str = r"C:\BBS\PRIZES.TXT";
const LEDGER_LIMIT: usize = 16 << 20;

/// Something that a BBS can give a winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prize {
    /// More time, on this call too.
    Minutes(u32),
    /// Points to spend on games.
    GamePoints(u32),
    /// Bytes that may be downloaded.
    ByteCredits(u32),
    /// Files that may be downloaded.
    FileCredits(u32),
}

impl Prize {
    fn credit(self, user: &mut User) {
        let add = |balance: &mut u32, amount| *balance = balance.saturating_add(amount);
        match self {
            Self::Minutes(amount) => add(&mut user.minutes_left, amount),
            Self::GamePoints(amount) => add(&mut user.game_points, amount),
            Self::ByteCredits(amount) => add(&mut user.byte_credits, amount),
            Self::FileCredits(amount) => add(&mut user.file_credits, amount),
        }
    }

    /// `None` if there is nothing for another BBS to hand over.
    fn ledger_line(self, date: DateTime, name: &str) -> Option<String> {
        let (kind, amount) = match self {
            Self::Minutes(_) => return None,
            Self::GamePoints(amount) => ("GAMEP", amount),
            Self::ByteCredits(amount) => ("BYTEC", amount),
            Self::FileCredits(amount) => ("FILEC", amount),
        };
        let DateTime { year, month, day, hour, minute, .. } = date;
        let when = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}");
        (amount > 0).then(|| format!("{when},{name},{kind},{amount}"))
    }
}

/// Gives the caller a prize.
///
/// Time is always added to the call. Under our board every kind goes into the user's record.
/// Elsewhere points and credits are added to `C:\BBS\PRIZES.TXT`, as a line such as
/// `1990-04-22 20:00,A Caller,GAMEP,50`; the other kinds are `BYTEC` and `FILEC`.
pub async fn award(pc: &Pc, door: &mut Door, prize: Prize) -> Result<()> {
    if let Prize::Minutes(minutes) = prize {
        door.add_minutes(minutes.try_into().unwrap_or(i32::MAX));
    }
    if let Some(Member { id, .. }) = pc.member() {
        pc.files(move |files| users::change(files, id, |user| prize.credit(user))).await?;
    } else if let Some(line) = prize.ledger_line(pc.date(), &door.caller().name) {
        let append = move |bytes: &mut Vec<u8>| {
            bytes.extend(cp437::encode(&line).chain(*b"\r\n"));
            Ok(())
        };
        pc.files(|files| files.update(LEDGER, LEDGER_LIMIT, append)).await?;
    }
    Ok(())
}
