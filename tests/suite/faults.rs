//! Calls on a bad line, and the reports of what happened on it.

use std::time::Duration;

use beigebox::{Error, Harness, Pc, Program, Result};
use serde_json::Value;

use crate::support::{beigebox, put};

const SECOND: Duration = Duration::from_secs(1);

fn menu(options: &str) -> Harness {
    let mut pc = Harness::new(&format!("run adventure {options}"));
    pc.wait(10 * SECOND);
    pc
}

fn bytes(pc: &Harness) -> Vec<u8> {
    pc.received().into_iter().map(|(_, byte)| byte).collect()
}

/// What is said on standard error after a script that waits for ten seconds.
fn summary(options: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    beigebox(home.path(), &format!("{options} --seed 1 --ui none --script -"), "wait 10s").err
}

#[test]
fn noise_follows_the_seed() {
    let noisy = |seed| bytes(&menu(&format!("--noise 0.01 --seed {seed}")));
    assert_eq!(noisy(1), noisy(1));
    assert_ne!(noisy(1), noisy(2));
    assert_ne!(noisy(1), bytes(&menu("")));
}

#[test]
fn the_uart_reports_noise_as_parity_and_framing_errors() {
    // The terminal's interrupt is masked, so that the script is first to read the line status.
    let mut pc = Harness::new("run adventure --framing 8E1 --noise 0.05 --baud 1200");
    pc.script("out 21 FC");
    let readings = pc.script(&"wait 9ms\nin 3FD\nin 3F8\n".repeat(300));
    let status = readings.lines().step_by(2).map(|lsr| u8::from_str_radix(lsr, 16).unwrap());
    assert_eq!(status.fold(0, |all, lsr| all | lsr) & 0x0E, 0x0C);
}

#[test]
fn framing_sets_the_length_of_a_byte_and_seven_bits_lose_the_top_one() {
    let pc = menu("--framing 7E2 --baud 1200");
    let received = pc.received();
    assert_eq!((received[120].0 - received[0].0).as_millis(), 1100);
    assert_eq!(bytes(&pc), bytes(&menu("")).iter().map(|byte| byte & 0x7F).collect::<Vec<_>>());
}

#[test]
fn latency_is_paid_each_way_and_jitter_adds_up_to_its_figure() {
    let echoes = |options| {
        let mut pc = menu(options);
        let echo = |_| {
            let (pressed, count) = (pc.elapsed(), pc.received().len());
            pc.key("1").wait(SECOND).key("Backspace").wait(SECOND);
            (pc.received()[count].0 - pressed).as_millis()
        };
        (0..12).map(echo).collect::<Vec<_>>()
    };
    // A millisecond in the keyboard's cable, and a frame each way.
    assert_eq!(echoes(""), [9; 12]);
    assert_eq!(echoes("--latency 80ms"), [169; 12]);
    let jittery = echoes("--latency 80ms --jitter 20ms");
    let (least, most) = (jittery.iter().min().unwrap(), jittery.iter().max().unwrap());
    assert!(*least >= 169 && *most <= 210 && most - least > 10, "{jittery:?}");
}

#[test]
fn the_carrier_fails_when_it_is_told_to() {
    let mut pc = Harness::new("run adventure --drop-after 1s");
    pc.expect("NO CARRIER");
    assert_eq!(pc.elapsed().as_millis() / 10, 100);
    assert_eq!(pc.wait(SECOND).ending(), Some(Err(Error::NoCarrier)));
}

#[test]
fn a_far_end_that_disagrees_is_garbage() {
    assert!(!menu("--far-baud 1200").screen().contains("Which adventure"));
    let with_parity = |byte: &u8| byte & 0x7F | ((byte & 0x7F).count_ones() as u8) << 7;
    assert_eq!(
        bytes(&menu("--far-framing 7E1")),
        bytes(&menu("")).iter().map(with_parity).collect::<Vec<_>>()
    );
}

#[test]
fn a_port_faster_than_its_line_overruns_the_modem_only_without_flow_control() {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "long.txt", "0123456789".repeat(2000));
    let view =
        |flow| beigebox(home.path(), &format!("view long.txt --baud 33600 --flow {flow}"), "").err;
    for flow in ["rts", "xon"] {
        let said = view(flow);
        assert!(
            said.contains("20000 bytes received at 3360.0 a second")
                && said.ends_with("no errors\n"),
            "{said}"
        );
    }
    // An eighth too many are offered, and the modem has room for 255 behind the one it is sending.
    let said = view("none");
    assert!(said.contains("17755 bytes received") && said.ends_with("2245 overruns\n"), "{said}");
}

#[test]
fn a_uart_that_is_not_read_overruns() {
    async fn deaf(pc: Pc) -> Result<()> {
        // 2400 baud, 8N1, with DTR and RTS.
        for (port, value) in [(0x3FB, 0x83), (0x3F8, 48), (0x3F9, 0), (0x3FB, 0x03), (0x3FC, 0x03)]
        {
            pc.port_out(port, value);
        }
        pc.sleep(10 * SECOND).await
    }
    let mut pc = Harness::with([Program::new("deaf", deaf).door(&[])], "run deaf --flow none");
    assert_eq!(pc.type_text("ab").script("focus sysop\nin 3FD\nin 3F8"), "63\n62\n");
}

#[test]
fn a_call_ends_with_its_summary() {
    let count = menu("").received().len();
    let expected = format!(
        "call of 10.0 s at 2400 baud: {count} bytes received at 240.0 a second, 0 bytes sent, no errors"
    );
    assert_eq!(summary("run adventure"), format!("beigebox: {expected}\n"));
    assert!(summary("run adventure --far-baud 300").contains("0 parity errors, "));
    assert_eq!(summary("run adventure local"), "");
}

#[test]
fn a_sweep_gives_the_bytes_and_seconds_to_each_mark_and_leaves_the_disk_alone() {
    let home = tempfile::tempdir().unwrap();
    let script = "expect \"Which adventure\"\nmark menu\nscreen\ntype \"0\\n\"\noffline\nmark gone";
    let ran = beigebox(home.path(), "run adventure --disk c --sweep --json --script -", script);
    let runs: Vec<Value> = serde_json::from_str(&ran.out).unwrap();
    assert!(runs.iter().map(|run| &run["baud"]).eq([300, 1200, 2400, 9600, 14400].iter()));
    for run in &runs {
        let [baud, bytes, seconds] =
            [&run["baud"], &run["marks"][0]["bytes"], &run["marks"][0]["seconds"]]
                .map(|n| n.as_f64().unwrap());
        assert!((0.0..0.1).contains(&(seconds - bytes * 10.0 / baud)), "{run}");
        assert_eq!(run["marks"][1]["name"], "gone");
    }
    assert_eq!(std::fs::read_dir(home.path().join("c")).unwrap().count(), 0);

    put(home.path(), "a.txt", [b'a'; 1440]);
    let table = beigebox(home.path(), "view a.txt --sweep", "").out;
    let last: Vec<_> = table.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(
        (table.lines().count(), &last[..3], &last[3][..3]),
        (6, &["end", "14400", "1440"][..], "1.0")
    );
}

#[test]
fn a_capture_is_an_asciicast_of_what_arrived_and_when() {
    let home = tempfile::tempdir().unwrap();
    put(home.path(), "a.ans", b"\x1B[1m\xDB\r\n");
    assert_eq!(beigebox(home.path(), "view a.ans --baud 300 --capture a.cast", "").status, 0);
    let cast = std::fs::read_to_string(home.path().join("a.cast")).unwrap();
    let lines: Vec<Value> = cast.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines[0], serde_json::json!({ "version": 2, "width": 80, "height": 25 }));
    assert_eq!(
        lines[1..].iter().map(|event| event[2].as_str().unwrap()).collect::<String>(),
        "\x1B[1m█\r\n"
    );
    let time = |index: usize| lines[index][0].as_f64().unwrap();
    assert!((time(7) - time(1) - 0.2).abs() < 1e-5);
}
