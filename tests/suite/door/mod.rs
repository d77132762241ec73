//! `door`, as a BBS runs it: a real process, in real time. The tests wait for things to happen.

pub mod caller;
mod names;

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use beigebox::Chance;
use tempfile::TempDir;

use self::caller::{Caller, door32, read, wheel_disk};
use crate::support::{Running, beigebox, command, eventually, put};
use crate::tmux::Tmux;

const STDIO: &str = "0\n-1";

pub fn door(home: &TempDir, args: &str) -> Caller {
    Caller::of(command(home.path()).args(["door", "--disk", "c"]).args(args.split_whitespace()))
}

/// A home with a DOOR32.SYS in it.
fn home(name: &str, minutes: u32, ansi: bool) -> TempDir {
    let home = wheel_disk();
    put(home.path(), "door32.sys", door32(name, STDIO, minutes, ansi));
    home
}

#[test]
fn the_drop_files_name_and_ansi_setting_take_effect() {
    for ansi in [true, false] {
        let home = home("Ann Other", 9, ansi);
        let mut caller = door(&home, "adventure");
        assert_eq!(caller.expect("Ann Other").expect("Which adventure").send("0\r").status(), 0);
        assert_eq!(caller.bytes().contains(&0x1B), ansi);
    }
}

#[test]
fn the_line_is_never_faster_than_the_drop_file_says_unless_baud_does() {
    let home = wheel_disk();
    let slow = "COM2:\n1200\n8\n1\n38400\n\n\n\n\nAnn\n\n\n\nhunter2\n1\n\n\n600\n10\nGR\n24\n";
    put(home.path(), "DOOR.SYS", slow);
    for (args, baud) in [("adventure", 1200), ("adventure --baud 300", 300)] {
        let start = Instant::now();
        let caller = door(&home, args);
        eventually(|| (caller.bytes().len() >= baud / 10).then_some(()).ok_or(caller.text()));
        assert!(start.elapsed() >= Duration::from_secs(1));
    }
    let mut caller = door(&home, "wheel --baud 115200");
    assert_eq!(caller.expect("Your choice").send("q").status(), 0);
    assert!(!caller.text().contains("hunter2"));
}

#[test]
fn the_option_comes_before_the_configuration_and_that_before_the_working_directory() {
    let home = home("From Here", 9, false);
    let greeted = |args, name| _ = door(&home, args).expect(format!("Welcome, {name}."));
    let config = "A BBS\nThe\nSysop\nD:\\Node1\\DOOR32.SYS\nD:\\TOP.ANS\n\nNO\nU\nA\nB\nC\nD\nE\n";
    put(home.path(), "c/WHEEL/WHEEL.CFG", config);
    put(home.path(), "bbs/node2/door32.sys", door32("From Option", STDIO, 9, false));
    greeted("wheel --drive D=bbs", "From Here");
    put(home.path(), "bbs/node1/door32.sys", door32("From Config", STDIO, 9, false));
    greeted("wheel --drive D=bbs", "From Config");
    greeted("wheel --drive D=bbs --dropfile bbs/node2/DOOR32.SYS", "From Option");
    greeted("wheel --drive D=bbs --dropfile bbs/node2 --user Ignored", "From Option");
    assert!(read(&home, "bbs/TOP.ANS").contains("Top ten"));
}

#[test]
fn what_cannot_be_used_is_refused_before_a_byte_is_sent() {
    let home = wheel_disk();
    put(home.path(), "short/DOOR.SYS", "COM1:\n300\n");
    for (args, status, message) in [
        ("adventure --dropfile short", 1, "short/DOOR.SYS, line 3: line 3 is missing"),
        ("adventure --dropfile nowhere", 1, "nowhere: No such file"),
        ("adventure --dropfile c", 1, "c: the folder has no drop file"),
        ("adventure local", 2, "is played at the console"),
        ("bare", 2, "the doors are: "),
        ("adventure --ui terminal", 2, "use --ui window"),
    ] {
        let ran = beigebox(home.path(), &format!("door {args} --disk c"), "");
        assert_eq!((ran.status, ran.out.as_str()), (status, ""), "{args}");
        assert!(ran.err.contains(message), "{}", ran.err);
    }
}

#[test]
fn output_is_in_the_charset_that_was_asked_for() {
    let home = home("René", 9, true);
    for (option, name) in
        [("", &b"Ren\x82"[..]), ("--charset utf8", "René".as_bytes()), ("--charset ascii", b"Rene")]
    {
        let mut caller = door(&home, &format!("adventure {option}"));
        let bytes = caller.expect(name).expect("Which adventure").bytes();
        assert_eq!(bytes.is_ascii(), option.ends_with("ascii"));
        assert_eq!(str::from_utf8(&bytes).is_ok(), !option.is_empty());
    }
}

#[test]
fn enter_counts_once_even_when_its_second_byte_comes_later() {
    let home = home("Ann", 9, false);
    for (first, second) in [("\r", "\n"), ("\r", "\0"), ("\n", ""), ("\r", "")] {
        // Enter alone at this menu would leave.
        let mut caller = door(&home, "adventure");
        caller.expect("Which adventure").send(format!("39{first}")).expect("Which adventure");
        caller.send(second).send(format!("1{first}")).expect("Press any key");
    }
}

#[test]
fn the_end_of_input_and_each_signal_are_a_lost_carrier_and_nothing_is_lost() {
    let home = home("Ann", 9, false);
    let mut callers = ["", "HUP", "TERM"].map(|signal| (signal, door(&home, "wheel")));
    for (_, caller) in &mut callers {
        caller.expect("Your choice").send("3").expect("to spin").send("\r");
    }
    for (signal, mut caller) in callers {
        caller.expect("GUESS or QUIT?").send("buy e\r").expect("That cost you $20");
        match signal {
            "" => _ = caller.close_input(),
            _ => caller.process().signal(signal),
        }
        assert_eq!(caller.status(), 10, "{signal}");
    }
    assert!(read(&home, "c/WHEEL/WHEEL.DAT").contains("\"-60\""));
}

#[test]
fn a_caller_with_no_time_left_is_told_so() {
    let home = home("Ann", 0, false);
    assert_eq!(door(&home, "adventure").expect("Your time is up").status(), 11);
}

#[test]
fn a_caller_who_presses_nothing_for_as_long_as_idle_says_is_dropped() {
    let home = home("Ann", 9, false);
    assert_eq!(door(&home, "adventure --idle 1s").expect("No key for too long").status(), 12);
    let server = crate::serve::Server::start(&home, "wheel --baud 115200 --idle 1s");
    server.dial().expect("your name").expect("No key for too long").expect_end();
}

#[test]
fn a_terminal_is_raw_for_the_call_and_as_it_was_afterwards() {
    let tmux = Tmux::run("door adventure --charset utf8 --baud 38400");
    tmux.expect("Which adventure");
    tmux.keys("C-c C-z 3 9");
    assert!(tmux.expect("? 39").contains("▄▄▀▀▀▀▀▄▄"));
    tmux.keys("C-u 0 Enter");
    tmux.expect_restored(0);
}

#[test]
fn an_inherited_socket_speaks_telnet_and_is_left_open_for_the_bbs() {
    for is_nonblocking in [false, true] {
        let home = wheel_disk();
        put(home.path(), "door32.sys", door32("Ann", "2\n7", 9, true));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut caller = Caller::on(TcpStream::connect(listener.local_addr().unwrap()).unwrap());
        let mut bbs = listener.accept().unwrap().0;
        bbs.set_nonblocking(is_nonblocking).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$0" door adventure --disk c 7<&0 </dev/null"#]);
        shell.arg(env!("CARGO_BIN_EXE_beigebox")).current_dir(home.path()).stdout(Stdio::null());
        let mut door =
            Running(shell.stdin(OwnedFd::from(bbs.try_clone().unwrap())).spawn().unwrap());

        // A window of 49 by 50 is not the keys 1 and 2.
        caller.expect("Which adventure").send(b"\xFF\xFA\x1F\x00\x31\x00\x32\xFF\xF0\xFF\xFD\x05");
        caller.expect(b"\xFF\xFC\x05").send("0\r\0");
        assert_eq!(door.status(), 0);
        bbs.write_all(b"Back at the BBS").unwrap();
        assert_eq!(caller.expect("Back at the BBS").bytes().split(|&b| b == 0xFF).count(), 2);
    }
}

#[test]
fn a_handle_that_is_no_socket_leaves_standard_input_and_output() {
    let home = wheel_disk();
    for handle in ["-1", "0", "99", "4294967295"] {
        put(home.path(), "door32.sys", door32("Ann", &format!("2\n{handle}"), 9, false));
        assert_eq!(door(&home, "adventure").expect("Which adventure").send("\n").status(), 0);
    }
}

#[test]
fn a_hostile_name_is_harmless_on_the_screen_and_in_every_file() {
    let home = home("\"Al\",\x1B[2J|04@X0F\x03,9", 9, false);
    let mut caller = door(&home, "wheel");
    let won = caller.spin().send("guess giraffe\r").winnings();
    assert!(caller.text().contains("Welcome, Al2J04X0F9."));
    let scores = read(&home, "c/WHEEL/WHEEL.DAT");
    let fields: Vec<_> = scores.lines().nth(1).unwrap().split(',').collect();
    assert_eq!((fields[0], fields[2]), ("\"Al2J04X0F9\"", &*format!("\"{won}\"")));
    for bulletin in ["c/WHEEL/BULLET1.SCR", "c/WHEEL/BULLET1.BBS"] {
        assert!(read(&home, bulletin).contains("Al2J04X0F9 "));
    }
}

#[test]
fn a_first_run_that_is_killed_at_any_moment_is_taken_up_by_the_next() {
    let mut chance = Chance::new(5);
    for _ in 0..6 {
        let home = home("Ann", 9, false);
        let caller = door(&home, "wheel");
        let files = || std::fs::read_dir(home.path().join("c/WHEEL")).unwrap().count();
        // Stop it while it is writing, at whatever speed this computer does that.
        let (written, start) = (2 + chance.below(8), Instant::now());
        while files() < written && start.elapsed() < Duration::from_secs(60) {
            std::thread::sleep(Duration::from_micros(200));
        }
        drop(caller);
        assert_eq!(door(&home, "wheel").expect("Your choice").send("q").status(), 0);
        crate::support::assert_wheel_is_sound(home.path(), "c/WHEEL");
    }
}

#[test]
fn doors_that_are_killed_as_they_save_leave_every_score_and_no_lock() {
    let (home, mut chance) = (home("Ann", 9, false), Chance::new(5));
    let player = |number| format!("\"Player {number}\",\"04-02-1990\",\"{number}\"\r\n");
    let players: String = (1..=300).map(player).collect();
    put(home.path(), "c/WHEEL/WHEEL.DAT", format!("\"Old\",\"04-01-1990\",\"9\"\r\n{players}"));
    let start = || door(&home, "wheel --date 1990-04-22");
    let mut callers = [(); 8].map(|()| start());
    for caller in &mut callers {
        caller.expect("Your choice").send("3").expect("to spin").send("\r");
    }
    for mut caller in callers {
        // Each vowel is a save.
        caller.expect("GUESS or QUIT?").send("buy a\rbuy e\rbuy i\rbuy o\rbuy u\r");
        caller.expect("That cost you");
        std::thread::sleep(Duration::from_micros(chance.below(60_000) as u64));
        drop(caller);
        let ran = beigebox(home.path(), "check c/WHEEL/WHEEL.DAT", "");
        assert_eq!(ran.status, 0, "{}", ran.out);
        assert_eq!(read(&home, "c/WHEEL/WHEEL.DAT").matches("Player").count(), 300);
        assert!(read(&home, "c/WHEEL/BULLET1.BBS").contains("Champion: Old"));
    }
    start().expect("Score -$");
}
