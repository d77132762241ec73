//! A device as the near end.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use rustix::fs::{Mode, OFlags};
use rustix::termios::{ControlModes, InputModes, OptionalActions, tcgetattr, tcsetattr};

use super::{Line, awkward_bytes, random_bytes};
use crate::door::caller::Caller;
use crate::support::eventually;

pub(super) fn open(line: &Line) -> File {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    rustix::fs::open(&line.near, flags, Mode::empty()).unwrap().into()
}

#[test]
fn every_byte_crosses_and_each_opening_is_a_call() {
    let mut line = Line::start("--pty --baud 38400", Some("printf hello; cat"));
    for number in 1..=2 {
        let device = open(&line);
        let mut head = Command::new("head");
        head.args(["-c", "273"]).stdin(device.try_clone().unwrap());
        (&device).write_all(&awkward_bytes()).unwrap();
        assert_eq!(head.output().unwrap().stdout, [&b"hello"[..], &awkward_bytes()].concat());
        drop((device, head));
        line.log.expect(format!("#{number}: call of ")).expect("268 bytes sent");
    }
}

#[test]
fn what_was_written_before_the_device_was_closed_is_delivered() {
    let line = Line::start("--pty --baud 115200", Some("tee part; echo thanks; mv part got"));
    open(&line).write_all(&random_bytes(3000)).unwrap();
    eventually(
        || if line.file("got") == random_bytes(3000) { Ok(()) } else { Err(line.log.text()) },
    );
}

#[test]
fn a_caller_who_comes_while_the_last_call_is_ending_gets_a_call_of_their_own() {
    let mut line = Line::start("--pty", Some("cat; sleep 1"));
    open(&line).write_all(b"one").unwrap();
    line.log.expect("#1: call of ");
    let device = open(&line);
    let mut caller = Caller::new(device.try_clone().unwrap(), device);
    assert_eq!(caller.send("two").expect("two").text(), "two");
}

#[test]
fn when_the_far_end_hangs_up_the_program_reads_all_and_then_finds_the_end() {
    let mut line = Line::start("--pty", Some("printf goodbye"));
    let device = open(&line);
    line.log.expect("7 bytes received");
    assert_eq!(Caller::new(device, std::io::sink()).expect_end().text(), "goodbye");
    line.log.expect("listening on /dev/");
}

#[test]
#[cfg(target_os = "linux")]
fn twenty_quick_openings_are_twenty_calls_even_while_earlier_ones_are_ending() {
    let line = Line::start("--pty --baud 115200", Some("printf hi; head -c 1; sleep 2"));
    // A shell opens it, since a process that another test starts could hold a handle of ours.
    let script = "for n in $(seq 20); do exec 3<>$0; printf $((n % 10)) >&3; head -c 3 <&3; \
        exec 3>&-; done; for n in $(seq 20); do : <>$0; done";
    let shell = Command::new("timeout").args(["80", "sh", "-c", script, &line.near]).output();
    let greetings: String = (1..=20).map(|n| format!("hi{}", n % 10)).collect();
    assert_eq!(String::from_utf8(shell.unwrap().stdout).unwrap(), greetings);
    let calls = || line.log.text().matches(": call of ").count();
    eventually(|| if calls() == 40 { Ok(()) } else { Err(line.log.text()) });
}

#[test]
fn a_device_that_is_open_twice_is_one_call_until_both_are_closed() {
    let mut line = Line::start("--pty --baud 115200", Some("cat"));
    let (first, second) = (open(&line), open(&line));
    (&first).write_all(b"a").unwrap();
    drop(first);
    (&second).write_all(b"b").unwrap();
    let mut head = Command::new("timeout");
    assert_eq!(head.args(["80", "head", "-c", "2"]).stdin(second).output().unwrap().stdout, b"ab");
    drop(head);
    line.log.expect("#1: call of ").expect("2 bytes sent");
}

/// The C library fails a request for a framing that a pty cannot have, unless it changes something.
#[test]
fn the_same_settings_asked_for_again_are_still_a_change() {
    let line = Line::start("--pty", Some("cat"));
    for device in (0..2).map(|_| open(&line)) {
        for _ in 0..2 {
            let mut modes = eventually(|| {
                let modes = tcgetattr(&device).unwrap();
                let is_change = !modes.control_modes.contains(ControlModes::CLOCAL)
                    && modes.input_modes.contains(InputModes::IGNBRK);
                is_change.then_some(modes).ok_or("the settings are as they were left".into())
            });
            modes.make_raw();
            modes.control_modes |= ControlModes::CLOCAL | ControlModes::PARENB;
            tcsetattr(&device, OptionalActions::Now, &modes).unwrap();
        }
    }
}
