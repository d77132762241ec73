//! `kit::bbs`, as a door sees it with no board of ours behind it.

use beigebox::kit::bbs::{self, Prize};
use beigebox::kit::door::Door;
use beigebox::{Harness, Pc, Program, Result};

async fn probe(pc: Pc) -> Result<()> {
    Door::run(&pc, "Probe", async |door| {
        let account = bbs::account(&pc, door).await?;
        let before = door.minutes_left();
        for prize in [Prize::Minutes(7), Prize::GamePoints(50), Prize::FileCredits(2)] {
            bbs::award(&pc, door, prize, None).await?;
        }
        let (gained, alone) = (door.minutes_left() - before, bbs::is_alone(&pc));
        let page = door.out();
        page.line(&format!("id {} sysop {} alone {alone}", account.id, account.sysop));
        page.line(&format!("gained {gained}"));
        door.key().await.map(drop)
    })
    .await
}

fn run(args: &str) -> Harness {
    let mut pc = Harness::with([Program::new("probe", probe).door(&[])], args);
    pc.expect("gained 7");
    pc
}

#[test]
fn the_console_is_the_sysop_and_a_caller_of_that_name_is_not() {
    run("run probe local").expect("id 1 sysop true alone true");
    run("run probe --user Sysop").expect("id 0 sysop false alone true");
}

#[test]
fn points_and_credits_are_written_down_for_another_bbs() {
    let pc = run("run probe --user Ann");
    assert_eq!(
        std::fs::read_to_string(pc.disk().join("BBS/PRIZES.TXT")).unwrap(),
        "1990-04-22 20:00,Ann,GAMEP,50\r\n1990-04-22 20:00,Ann,FILEC,2\r\n"
    );
}
