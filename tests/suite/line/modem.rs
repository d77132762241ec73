//! `line --modem`, as a real process on loopback.

use std::io::{BufRead, BufReader, Write};

use super::Line;
use crate::dial::host;
use crate::door::caller::Caller;
use crate::support::put;
use crate::tmux::Tmux;

const MODEM: &str = "--modem --disk c --baud 115200";

#[test]
fn minicom_dials_the_board_and_plays() {
    let mut line = Line::start(&format!("--pty {MODEM}"), None);
    put(line.home.path(), "c/BBS/USERS.DAT", include_bytes!("../../fixtures/board/USERS.V1"));
    let minicom =
        Tmux::shell(&format!("LC_ALL=C minicom -D {}; echo status $?; read line", line.near));
    minicom.expect("for help on special keys");
    minicom.keys("ATDT555-0100 Enter");
    minicom.expect("Your name, or NEW:");
    minicom.keys("Ann Enter secret Enter");
    minicom.expect("Play now?");
    minicom.keys("n");
    minicom.expect("Command (? for the menu):");
    minicom.keys("adventure Enter");
    minicom.expect("Which adventure");
    minicom.keys("1 Enter");
    minicom.expect("Press any key");
    minicom.keys("Space");
    minicom.expect("Your choice (1-3)?");
    // Left running, it would open the device again once that belonged to another test.
    minicom.keys("C-a q");
    minicom.expect("Leave without reset?");
    minicom.keys("Enter");
    minicom.expect("status 0");
    line.log.expect("#1: call of ").expect("no errors");
}

#[test]
fn closing_the_pty_hangs_up_and_the_next_program_has_a_fresh_modem() {
    let mut line = Line::start(&format!("--pty {MODEM} --user Ann"), None);
    for number in 1..=2 {
        let mut device = super::pty::open(&line);
        device.write_all(b"ATDTadventure\r").unwrap();
        let mut said = BufReader::new(device).split(b'\n').map(Result::unwrap);
        assert!(said.any(|line| line.starts_with(b"CONNECT")));
        drop(said);
        line.log.expect(format!("#{number}: call of "));
    }
}

#[test]
fn a_door_asks_who_is_calling_and_the_escape_and_ath_hang_up() {
    let mut line = Line::start(&format!("--listen 0 {MODEM}"), None);
    let mut caller = Caller::on(line.dial());
    caller.send("ATS12=0DT555-0101\r").expect("\r\nCONNECT 115200\r\n").expect("name");
    caller.send("Ann\r").expect("Which adventure").send("+++").expect("\r\nOK\r\n");
    caller.send("ATH\r").expect("ATH\r\r\nOK\r\n");
    line.log.expect("#1: call of ");
    caller.send("ATDT555-0198\r").expect("BUSY");
}

#[test]
fn the_board_takes_its_callers_for_strangers() {
    let line = Line::start(&format!("--listen 0 {MODEM}"), None);
    let mut caller = Caller::on(line.dial());
    caller.send("ATDTboard\r").expect("Your name, or NEW:").send("new\r");
    caller.expect("go by?").send("Ann\r").expect("The line is not private");
}

#[test]
fn a_peer_on_loopback_dials_out_and_every_byte_crosses() {
    let all: Vec<u8> = (0..=255).filter(|&byte| byte != b'.').chain(*b"a+++b.").collect();
    let (address, host) = host(b"Hello", &all);
    let line = Line::start(&format!("--listen 0 {MODEM}"), None);
    let mut caller = Caller::on(line.dial());
    caller.send(format!("ATDT{address}\r")).expect("CONNECT 115200\r\nHello").send(&all);
    caller.expect([&all[..], b"\r\nNO CARRIER\r\n"].concat());
    assert_eq!(host.join().unwrap(), all);
}

#[test]
fn a_peer_that_stops_sending_still_has_its_answers() {
    let line = Line::start("--listen 0 --modem --disk c", None);
    let socket = line.dial();
    super::send_last(&socket, b"ATE0I4\r");
    let answers = String::from_utf8(super::rest(&socket)).unwrap();
    assert!(answers.contains("555-0100  board") && answers.ends_with("\r\nOK\r\n"), "{answers}");
}
