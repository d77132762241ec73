//! Prizes, and where each ends up.

use super::users::{self, User};
use crate::bios::cp437;
use crate::kit::bbs::nodes::{Member, Node, UserKey};
use crate::kit::door::Door;
use crate::kit::text::harmless;
use crate::{Files, Pc, Problem, Result};

/// What another BBS has to be told: a line of CSV for each prize.
const LEDGER: &str = r"C:\BBS\PRIZES.TXT";
const LEDGER_LIMIT: usize = 16 << 20;
const RECEIPT_LIMIT: usize = 40;
const RECEIPTS_KEPT: usize = 1000;

/// Something that a BBS can give a winner.
///
/// ```
/// use beigebox::kit::bbs::{self, Prize};
/// use beigebox::kit::door::Door;
/// use beigebox::{Pc, Result};
///
/// async fn play(pc: &Pc, door: &mut Door) -> Result<()> {
///     bbs::award(pc, door, Prize::Minutes(5), None).await?;
///     assert_eq!(door.minutes_left(), 65);
///     Ok(())
/// }
/// # let main = async |pc| Door::run(&pc, "Door", async |door| play(&pc, door).await).await;
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("it", main).door(&[])], "run it --user Ada");
/// # assert_eq!(pc.expect("NO CARRIER").ending(), Some(Ok(())));
/// ```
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
    fn add_to(self, user: &mut User) {
        let add = |balance: &mut u32, amount| *balance = balance.saturating_add(amount);
        match self {
            Self::Minutes(amount) => add(&mut user.minutes_left, amount),
            Self::GamePoints(amount) => add(&mut user.game_points, amount),
            Self::ByteCredits(amount) => add(&mut user.byte_credits, amount),
            Self::FileCredits(amount) => add(&mut user.file_credits, amount),
        }
    }

    /// Its kind and amount, and then any receipt, as the ledger has them.
    fn fields(self, receipt: Option<&str>) -> String {
        let (kind, amount) = match self {
            Self::Minutes(amount) => ("TIME", amount),
            Self::GamePoints(amount) => ("GAMEP", amount),
            Self::ByteCredits(amount) => ("BYTEC", amount),
            Self::FileCredits(amount) => ("FILEC", amount),
        };
        let receipt = receipt.map(|receipt| format!(",{}", harmless(receipt, RECEIPT_LIMIT)));
        format!("{kind},{amount}{}", receipt.unwrap_or_default())
    }
}

/// Gives the caller a prize.
///
/// Time is always added to the call. Under our board every kind goes into the user's record.
/// Elsewhere points and credits are added to `C:\BBS\PRIZES.TXT`, as a line such as
/// `1990-04-22 20:00,A Caller,GAMEP,50`; the other kinds are `BYTEC` and `FILEC`.
///
/// A door that keeps a list of prizes owed may be killed between giving one and striking it off.
/// It should name each with a `receipt` of up to 40 letters, digits and dashes: a prize that is
/// on record with the same receipt is not given again.
pub async fn award(pc: &Pc, door: &mut Door, prize: Prize, receipt: Option<&str>) -> Result<()> {
    let (fields, only_once) = (prize.fields(receipt), receipt.is_some());
    let is_given = match (Node::of(pc).member.get(), prize) {
        (Some(Member { key, .. }), _) => {
            let receipt = only_once.then(|| format!("{},{fields}", key.id));
            pc.files(move |files| credit(files, key, prize, receipt)).await?
        }
        // Time lasts only as long as the call, so there is nothing for another BBS to hand over.
        (None, Prize::Minutes(_)) => true,
        (None, Prize::GamePoints(0) | Prize::ByteCredits(0) | Prize::FileCredits(0)) => false,
        (None, _) => {
            let date = format!("{:.16}", pc.date());
            let entry = format!(",{},{fields}", door.caller().name);
            pc.files(move |files| enter(files, &date, &entry, only_once)).await?
        }
    };
    if let (true, Prize::Minutes(minutes)) = (is_given, prize) {
        door.add_minutes(minutes.try_into().unwrap_or(i32::MAX));
    }
    Ok(())
}

/// Adds a prize to a user's record, in one write with its receipt. False if that was there.
fn credit(
    files: &Files,
    key: UserKey,
    prize: Prize,
    receipt: Option<String>,
) -> Result<bool, Problem> {
    users::change_with_receipts(files, key, |user, receipts| {
        let is_new = receipt.as_ref().is_none_or(|receipt| !receipts.contains(receipt));
        if is_new {
            prize.add_to(user);
            receipts.extend(receipt);
            receipts.drain(..receipts.len().saturating_sub(RECEIPTS_KEPT));
        }
        is_new
    })
}

/// Adds a line to the ledger. False if it may be there `only_once`, and was.
fn enter(files: &Files, date: &str, entry: &str, only_once: bool) -> Result<bool, Problem> {
    let entry: Vec<_> = cp437::encode(entry).collect();
    files.update(LEDGER, LEDGER_LIMIT, |bytes| {
        let mut lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let is_new = !only_once || !lines.any(|line| line.ends_with(&entry));
        if is_new {
            bytes.extend([date.as_bytes(), &entry, b"\r\n"].concat());
        }
        Ok(is_new)
    })
}
