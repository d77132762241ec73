//! The board, and what doors ask of a BBS.

mod accounts;
mod doors;
mod logon;
#[cfg(unix)]
mod served;
mod services;
#[cfg(unix)]
mod strain;
mod sysop;

use beigebox::kit::bbs::{self, Prize};
use beigebox::kit::door::Door;
use beigebox::{Error, Harness, Pc, Program, Result};
use tempfile::TempDir;

use crate::support::{disk_option, put, transcript};

const COMMAND: &str = "Command (? for the menu):";

/// The stored user file: the sysop Sy Sop (password sesame), Ann and the new, ASCII user Bob
/// (both secret).
fn disk() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "c/BBS/USERS.DAT", include_bytes!("../../fixtures/board/USERS.V1"));
    home
}

/// Stands in for Wheel of Fortune, and shows what the board has told it.
async fn probe(pc: Pc) -> Result<()> {
    Door::run(&pc, "Probe", async |door| {
        let (account, name) = (bbs::account(&pc, door).await?, door.caller().name.clone());
        let bbs::Account { id, group, sysop, validated, terminal, .. } = account;
        let args = pc.args().join(" ");
        door.out()
            .line(&format!("wof({args}) {name} {id} {group} {sysop} {validated} {terminal:?}"));
        if !args.is_empty() {
            return Ok(());
        }
        if door.key().await?.upper() == Some('F') {
            return Err(Error::Other("it broke".into()));
        }
        use Prize::*;
        for prize in [Minutes(7), GamePoints(50), ByteCredits(1000), FileCredits(2)] {
            bbs::award(&pc, door, prize, None).await?;
        }
        Ok(())
    })
    .await
}

fn command_line(home: &TempDir, args: &str) -> String {
    format!("run board {args} --baud 115200 {}", disk_option(&home.path().join("c")))
}

fn start(home: &TempDir, args: &str) -> Harness {
    let line = command_line(home, args);
    let mut pc = Harness::with([Program::new("wof", probe).door(&[])], &line);
    pc.expect("name");
    pc
}

/// Types a name and password, and waits for the menu.
fn log_on(home: &TempDir, args: &str, answers: &str) -> Harness {
    let mut pc = start(home, args);
    pc.type_text(answers).expect(COMMAND);
    pc
}
