//! `sz` and `rz`, from lrzsz, at the two ends.

use std::os::fd::OwnedFd;
use std::process::{Command, Stdio};

use super::{Line, pty, random_bytes};
use crate::support::{Running, eventually, put};

/// Returns the summary of the call.
fn upload(mut line: Line, near: OwnedFd) -> String {
    let data = random_bytes(12_000);
    put(line.home.path(), "from/data.bin", &data);
    let mut sz = Command::new("sz");
    sz.args(["-q", "from/data.bin"]).current_dir(line.home.path()).stderr(Stdio::null());
    sz.stdin(near.try_clone().unwrap()).stdout(near);
    let mut sending = Running(sz.spawn().expect("sz is in the package lrzsz"));
    drop(sz);
    assert_eq!(sending.status(), 0, "{}", line.log.text());
    eventually(|| if line.file("data.bin") == data { Ok(()) } else { Err(line.log.text()) });
    line.log.expect("call of ").expect("\n").text()
}

#[test]
fn a_file_crosses_intact_from_a_device() {
    let line = Line::start("--pty --baud 115200", Some("rz -q"));
    let near = pty::open(&line).into();
    assert!(upload(line, near).contains("no errors"));
}

#[test]
fn a_file_crosses_intact_through_noise() {
    let line = Line::to_script("--baud 115200 --framing 8E1 --noise 2e-5 --seed 1", "rz -q");
    let near = line.dial().into();
    let summary = upload(line, near);
    assert!(summary.contains(" parity error"), "{summary}");
}
