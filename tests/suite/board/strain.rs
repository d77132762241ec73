//! A served board when things go wrong, and what its log then says.

use std::fs::{self, File};

use super::*;
use crate::door::caller::Caller;
use crate::serve::Server;

/// Answers the terminal's probes ahead, so that no call waits for them.
const TERMINAL: &str = "\x1B[1;1R\x1B[24;3R";

fn serve(home: &TempDir) -> Server {
    Server::start(home, "--baud 115200")
}

fn call(server: &Server, keys: &str) -> Caller {
    let mut caller = server.dial();
    caller.send(TERMINAL).expect("Your name").send(keys);
    caller
}

fn at_menu(server: &Server, name: &str) -> Caller {
    let mut caller = call(server, &format!("{name}\rsecret\r"));
    caller.expect("Play now?").send("n").expect(COMMAND);
    caller
}

#[test]
fn a_crowd_behind_another_process_s_lock_holds_up_nobody_else() {
    let home = disk();
    let server = serve(&home);
    let mut ann = at_menu(&server, "Ann");
    let lock = File::create(home.path().join("c/BBS/.USERS.DAT.lock")).unwrap();
    lock.lock().unwrap();
    let mut crowd: Vec<_> = (0..20).map(|_| call(&server, "Bob\rsecret\r")).collect();
    crowd.iter_mut().for_each(|caller| _ = caller.expect("Password:").expect("\n"));
    ann.send("a\r").expect("User 2: Ann");

    // Those who wait are told in the end, and one who was at the menu goes back to it.
    ann.send("t\r1\r").expect("another program has kept it locked").expect(COMMAND);
    crowd.iter_mut().for_each(|caller| _ = caller.expect("kept it locked").expect_end());
    lock.unlock().unwrap();
    ann.send("t\r1\ra\r").expect("Terminal      ASCII");
}

#[test]
fn the_log_gives_the_address_of_each_logon_and_each_failure() {
    let home = disk();
    put(home.path(), "c/WHEEL/WHEEL.CFG", "too short\n");
    let mut server = serve(&home);
    for keys in ["Ann\rx\rx\rx\r", "Ann\rx\rx\rsecret\r"] {
        call(&server, keys).expect_end();
        server.log.expect("the caller left\n");
    }
    let mut cy = call(&server, "root\rn\rCy\ry\rabcd\rabcd\r\r");
    cy.expect("Play now?").send("n").expect(COMMAND).send("wheel\r").expect("wheel failed");
    let log = server.log.expect("door failed").expect("\n").text();
    let lines = log.lines().skip(1).filter(|line| !line.contains(" baud "));
    let events = lines.map(|line| {
        let words: Vec<_> = line.splitn(6, ' ').collect();
        assert!(words[2].starts_with("127.0.0.1:") && words[3] == "node", "{line}");
        words[5].split(": C:").next().unwrap()
    });
    let wrong = r#"failed logon "Ann": wrong password"#;
    let expected = [
        &["connected", wrong, wrong, wrong][..],
        &["connected", wrong, wrong, r#"locked out "Ann""#],
        &[r#"failed logon "Ann": the account is locked out"#],
        &["connected", r#"failed logon "root": no such user"#],
        &[r#"signed up "Cy""#, r#"logged on "Cy""#, r#"door failed "wheel""#],
    ];
    assert_eq!(events.collect::<Vec<_>>(), expected.concat());
}

#[test]
fn each_server_that_finds_the_accounts_damaged_says_so() {
    let home = disk();
    put(home.path(), "c/BBS/USERS.DAT", "rubbish");
    for _ in 0..2 {
        let mut server = serve(&home);
        call(&server, "new\r").expect("sign-up is closed").expect_end();
        server.log.expect(r"problem: C:\BBS\USERS.DAT: it is damaged").expect("sign-up is closed");
    }
}

#[test]
fn a_server_starts_by_clearing_away_what_a_kill_left() {
    let home = disk();
    put(home.path(), "c/WOF/.tmp-beigebox-0123456789abcdef", "half a save");
    put(home.path(), "c/WOF/.notes", "the sysop's");
    serve(&home);
    let left = fs::read_dir(home.path().join("c/WOF")).unwrap().flatten();
    assert_eq!(left.map(|entry| entry.file_name()).collect::<Vec<_>>(), [".notes"]);
}

/// One of the figures in a process's status, in bytes.
#[cfg(target_os = "linux")]
fn memory(server: &Server, field: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.0.id())).unwrap();
    let figure = status.split_once(field).unwrap().1.split_whitespace().next().unwrap();
    figure.parse::<u64>().unwrap() << 10
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_gives_its_memory_back() {
    let home = disk();
    let server = serve(&home);
    let mut callers: Vec<_> = (0..8).map(|_| call(&server, "new\rCy\rabcd\r")).collect();
    callers.iter_mut().for_each(|caller| _ = caller.expect("Type it again"));
    let before = memory(&server, "RssAnon:");
    callers.iter_mut().for_each(|caller| _ = caller.send("abcd\r"));
    callers.iter_mut().for_each(|caller| _ = caller.expect("Terminal ["));
    assert!(memory(&server, "RssAnon:") < before + (10 << 20));
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_no_wrong_password() {
    use rlimit::{INFINITY, Resource};

    let home = disk();
    let mut server = serve(&home);
    let id = server.process.0.id() as i32;
    let limit = |bytes| rlimit::prlimit(id, Resource::DATA, Some((bytes, INFINITY)), None).unwrap();
    for _ in 0..6 {
        let mut caller = call(&server, "Ann\r");
        caller.expect("Password:");
        limit(memory(&server, "VmData:") + (12 << 20));
        caller.send("secret\r").expect("could not be checked").expect_end();
        limit(INFINITY);
    }
    at_menu(&server, "Ann");
    let log = server.log.expect("out of memory").expect("logged on").text();
    assert!(!log.contains("failed logon"), "{log}");
}
