//! A device as the near end.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use rustix::fs::{Mode, OFlags};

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
