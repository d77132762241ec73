//! The door kit, through a door of the tests' own, in virtual time.

use std::time::Duration;

use beigebox::kit::door::{Door, DoorConfig};
use beigebox::{Error, Files, Harness, Pc, Problem, Program, Result};

/// Asks for a name and sends a row of 70 stars; then `+` and `-` change the time and `q` leaves.
async fn probe(pc: Pc) -> Result<()> {
    Door::run(&pc, "Probe", async |door| {
        let name = door.ask_name().await?;
        door.out().line(&format!("Hello, {name}.")).line(&"*".repeat(70));
        loop {
            let minutes = door.minutes_left();
            door.out().text(&format!("\n{minutes} left> "));
            match door.key().await?.upper() {
                Some('+') => door.add_minutes(10),
                Some('-') => door.add_minutes(-100),
                Some('Q') => return Ok(()),
                _ => {}
            }
        }
    })
    .await
}

fn configure(_: &Files, args: &[String]) -> Result<DoorConfig, Problem> {
    let mut config = DoorConfig::default();
    if args == ["locked"] {
        config.locked_baud = Some(19_200);
        config.set_jumpers(3, 0x2A0, 5).unwrap();
    }
    Ok(config)
}

fn call(args: &str) -> Harness {
    let program = Program::new("probe", probe).door(&[]).configure(configure);
    Harness::with([program], &format!("run probe {args}"))
}

#[test]
fn a_name_is_asked_for_until_there_is_one_and_comes_out_harmless() {
    let mut pc = call("");
    pc.expect("What is your name?").type_text("\",\n").type_text("|04\"Al\", B\n");
    pc.expect("Hello, 04Al B.");
    assert!(!call("--user Al").expect("Hello, Al.").screen().contains("your name"));
}

#[test]
fn time_can_be_given_and_taken() {
    let mut pc = call("--user Al");
    pc.expect("60 left>").type_text("+").expect("70 left>").type_text("-").expect("NO CARRIER");
    assert_eq!(pc.ending(), Some(Err(Error::TimeUp)));
}

#[test]
fn a_locked_port_runs_fast_at_its_own_address_and_cts_paces_the_line() {
    let mut pc = call("locked --user Al --baud 1200");
    pc.expect("60 left>");
    let stars: Vec<_> = pc.received().into_iter().filter(|byte| byte.1 == b'*').collect();
    assert_eq!(stars.len(), 70);
    assert!(((stars[60].0 - stars[0].0).as_secs_f64() - 0.5).abs() < 1e-4);
    let divisor = pc.script("focus sysop\nout 2A3 83\nin 2A0\nout 2A3 03\nin 21\nfocus caller");
    assert_eq!(divisor, "06\nDC\n");
    pc.type_text("q").expect("NO CARRIER");
}

/// Presses a key with Alt on the sysop's keyboard, and leaves the focus there.
fn sysop_alt<'a>(pc: &'a mut Harness, key: &str) -> &'a mut Harness {
    pc.script(&format!("focus sysop\ndown Alt\nkey {key}\nup Alt"));
    pc
}

#[test]
fn the_sysop_gives_and_takes_time_locks_the_callers_keys_and_hangs_up() {
    let mut pc = call("--user Al");
    pc.expect("60 left>").script("focus sysop");
    pc.key("Up").key("Up").expect("70 min").key("Down").expect("65 min");
    pc.key("F9").expect("Alt-H hang up").key("F9");
    sysop_alt(&mut pc, "K").expect("Caller's keys off").script("focus caller");
    pc.type_text("q").wait(Duration::from_secs(1));
    sysop_alt(&mut pc, "K").script("focus caller");
    pc.type_text("+").expect("75 left>");
    sysop_alt(&mut pc, "H").script("focus caller");
    pc.expect("The sysop has ended this call.").expect("NO CARRIER");
    assert_eq!(pc.ending(), Some(Err(Error::SysopHangUp)));
}

#[test]
fn a_chat_costs_no_time_reaches_no_program_and_leaves_the_screen_as_it_was() {
    let mut pc = call("--user Al --minutes 9");
    let above_status = |pc: &mut Harness| pc.screen().rsplit_once('\n').unwrap().0.to_owned();
    let before = above_status(pc.expect("9 left>"));
    sysop_alt(&mut pc, "C")
        .expect("Chat: Esc ends it")
        .type_text("Hello?\n")
        .script("focus caller");
    pc.expect("Hello?").type_text(&format!("{}quitx", "q+- ".repeat(19))).key("Backspace");
    assert!(pc.wait(Duration::from_secs(600)).screen().contains("q+- q+-\nquit\n"));
    pc.script("focus sysop\nkey Esc\nwait 3s\nfocus caller");
    assert_eq!(above_status(&mut pc), before);
    pc.type_text("+").expect("19 left>");
}

#[test]
fn local_in_any_place_means_the_console_and_is_kept_from_the_door() {
    let echo = Program::new("echo", async |pc| {
        Door::run(&pc, "Echo", async |door| {
            let said = format!("{:?} {}", pc.args(), door.is_local());
            door.out().line(&said);
            door.key().await.map(drop)
        })
        .await
    });
    for (args, is_local) in [("x", false), ("local x", true), ("x LOCAL", true)] {
        Harness::with([echo.clone().door(&[])], &format!("run echo {args}"))
            .expect(&format!("[\"x\"] {is_local}"));
    }
}

#[test]
fn a_locked_rate_that_no_port_has_is_not_used() {
    let program = Program::new("probe", probe).door(&[]).configure(|_, _| {
        let mut config = DoorConfig::default();
        config.locked_baud = Some(u32::MAX);
        Ok(config)
    });
    let mut pc = Harness::with([program], "run probe --user Al");
    // The divisor for the call's own 2400 baud.
    assert_eq!(pc.expect("60 left>").script("focus sysop\nout 3FB 83\nin 3F8"), "30\n");
}
