//! The board as `serve` offers it, on loopback.

use super::*;
use crate::serve::Server;

#[test]
fn two_telnet_callers_see_each_other_in_who_and_only_one_has_the_wheel() {
    let home = disk();
    let server = Server::start(&home, "--baud 115200");
    let [ann, bob] = ["Ann", "Bob"].map(|name| {
        let telnet = server.telnet();
        telnet.expect("Your name, or NEW:");
        telnet.keys(&format!("{name} Enter secret Enter"));
        telnet.expect("Play now?");
        telnet.keys("n");
        telnet.expect(COMMAND);
        telnet
    });
    bob.keys("who Enter");
    bob.expect("1  Ann                        Main menu");
    bob.keys("wheel Enter");
    bob.expect("Your choice");
    ann.keys("who Enter");
    ann.expect("2  Bob                        Wheel of Misfortune");

    ann.keys("wof Enter");
    ann.expect("Load the IBM version?");
    bob.keys("q who Enter");
    bob.expect("1  Ann                        WOF, v6.0 LDR!");
    bob.keys("wof Enter");
    bob.expect("Ann is playing on node 1");
    bob.keys("g Enter");
    bob.expect("Connection closed");
    ann.keys("n q");
    ann.keys("who Enter a Enter");
    let screen = ann.expect("User 2: Ann");
    let (_, latest) = screen.rsplit_once("Who is on line").unwrap();
    assert!(latest.contains("1  Ann") && !latest.contains("Bob"), "{screen}");
}

#[test]
fn a_day_s_time_is_not_renewed_by_calling_again() {
    let home = disk();
    log_on(&home, "local", "\n").type_text("u\n3\nm\n0\n").expect("Minutes left  0");
    let server = Server::start(&home, "--baud 115200 --date 1990-04-22T21:00");
    server.dial().expect("Your name").send("Ann\rsecret\rn").expect("[25 min]");
    server
        .dial()
        .expect("Your name")
        .send("Bob\rsecret\r")
        .expect("all of today's time")
        .expect_end();
}

#[test]
fn the_first_caller_to_a_server_does_not_become_its_sysop() {
    let home = tempfile::tempdir().unwrap();
    let server = Server::start(&home, "board --baud 115200 --user Sysop");
    let mut caller = server.dial();
    caller.expect("Your name").send("\ry\r").expect("That name is reserved");
    caller.send("Sy\ry\rabcd\rabcd\r\r").expect("You are user 2");
}
