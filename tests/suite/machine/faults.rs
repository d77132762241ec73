//! Whatever a guest does, only its own machine suffers.

use std::time::Duration;

use beigebox::bios::video::{self, Mode};
use beigebox::bios::{keyboard, timer};
use beigebox::{Chance, Error, Harness, Pc, Program, Result};

use super::rig::{ask, ending, ms, start};

#[track_caller]
fn assert_stopped(mut pc: Harness, why: &str) {
    assert_eq!(ending(&mut pc), Err(Error::Other(format!("guest was stopped: it {why}"))));
    // The devices run on, for whoever wants to look.
    assert_eq!(ask(&mut pc, "poke B8000 41; wait 1s; screen"), "A");
}

#[test]
fn a_panic_in_a_guest_a_handler_or_a_job_ends_that_machine_with_its_message() {
    assert_stopped(start("", async |_| panic!("in main")), "panicked: in main");
    let handler = async |pc: Pc| {
        let _hook = pc.hook(0x1C, |_| panic!("in a {}", "handler"));
        pc.sleep(Duration::MAX).await
    };
    assert_stopped(start("", handler), "panicked: in a handler");
    assert_stopped(start("", async |pc| pc.work(|| panic!("at work")).await), "panicked: at work");
}

#[test]
fn a_guest_that_spins_on_the_bus_is_stopped_after_five_seconds() {
    let pc = start("", async |pc| {
        loop {
            pc.fill(0x1000, [0, 0], 0x8000);
        }
    });
    assert_stopped(pc, "kept the bus for five seconds without waiting");
}

#[test]
fn a_guest_that_waits_on_nothing_is_stopped() {
    let why = "waits for something that can never happen";
    assert_stopped(start("", |_| std::future::pending()), why);
    let masked = async |pc: Pc| {
        pc.port_out(0x21, 0xFF);
        keyboard::read(&pc).await.map(drop)
    };
    assert_stopped(start("", masked), why);
}

#[test]
fn a_door_that_panics_drops_its_carrier_and_the_callers_pc_runs_on() {
    let door = Program::new("door", async |pc: Pc| -> Result<()> {
        pc.sleep(ms(500)).await?;
        panic!("in a door")
    });
    let mut pc = Harness::with([door.door(&[])], "run door");
    pc.expect("NO CARRIER");
    assert_eq!(
        pc.ending(),
        Some(Err(Error::Other("door was stopped: it panicked: in a door".into())))
    );
}

#[test]
fn a_stopped_guest_does_not_leave_the_speaker_sounding() {
    let mut pc = start("", async |pc| {
        timer::beep(&pc);
        pc.sleep(ms(20)).await?;
        panic!("while beeping")
    });
    assert!(pc.wait(ms(1000)).take_tones()[0].length < ms(21));
}

#[test]
fn power_off_and_reset_reach_the_guest_as_an_error_with_time_to_save() {
    let disk = tempfile::tempdir().unwrap();
    let mut pc = start(&format!("--disk {:?}", disk.path()), async |pc| {
        let why = keyboard::read(&pc).await.unwrap_err();
        assert_eq!(pc.sleep(ms(1)).await, Err(Error::PowerOff));
        let note = format!("{why}\n");
        pc.files(move |files| {
            files.update("LOG", 100, |log| {
                log.extend(note.bytes());
                Ok(())
            })
        })
        .await?;
        Err(why)
    });
    ask(&mut pc, "wait 1s; reset; wait 1s");
    drop(pc);
    let log = std::fs::read_to_string(disk.path().join("LOG")).unwrap();
    assert_eq!(log, "the machine was switched off\n".repeat(2));
}

#[test]
fn a_guest_that_ignores_the_power_failing_is_cut_off_after_ten_seconds() {
    let mut pc = start("", async |pc| {
        video::print(&pc, "running");
        loop {
            _ = pc.sleep(ms(100)).await;
            pc.fill(0x1000, [0, 0], 0x8000);
        }
    });
    ask(&mut pc, "wait 1s; poke B8000 58; reset");
    assert_eq!(pc.expect("running").elapsed().as_secs(), 11);
}

/// The ports that something answers, so that chance finds them often.
const PORTS: [(usize, usize); 9] = [
    (0x20, 2),
    (0x40, 4),
    (0x60, 4),
    (0x201, 1),
    (0x2F8, 8),
    (0x3F8, 8),
    (0x3B0, 16),
    (0x3D0, 16),
    (0, 0x10000),
];
/// The BIOS's data, both cards, and everything.
const MEMORY: [(usize, usize); 4] =
    [(0x400, 0x100), (0xAFF00, 0x10200), (0x400, 0x90), (0, 1 << 32)];

fn within(chance: &mut Chance, ranges: &[(usize, usize)]) -> usize {
    let &(start, length) = chance.pick(ranges).unwrap();
    start + chance.below(length)
}

async fn thrash(pc: Pc) -> Result<()> {
    let mut chance = pc.chance();
    for _ in 0..600 {
        let port = within(&mut chance, &PORTS) as u16;
        let [from, to] = [(); 2].map(|()| within(&mut chance, &MEMORY) as u32);
        // Small values are the awkward ones: counts of 1, and frames of one line.
        let byte = within(&mut chance, &[(0, 4), (0, 256)]) as u8;
        let [a, b] =
            [(); 2].map(|()| within(&mut chance, &[(0, 30), (0, 700), (usize::MAX - 1, 2)]));
        match chance.below(40) {
            0 => pc.fill(to, [byte, 0], a % 100),
            1 => pc.copy(from, to, a % 100),
            2 => pc.read(from, &mut vec![0; a % 100]),
            3 | 4 => pc.poke(to, byte),
            5 => _ = pc.wait_port_within(port, byte, 0xFF, ms(1)).await?,
            6 => pc.halt_within(ms(1)).await?,
            7 => video::print(&pc, "é€\x08\x07"),
            8 => video::move_cursor(&pc, a, b),
            9 => {
                video::scroll(&pc, a..a.saturating_add(2), b..b.saturating_add(2), a as isize, byte)
            }
            10 => video::set_pixel(&pc, a, b, byte),
            11 => video::show_page(&pc, byte),
            12 => {
                _ = (keyboard::take(&pc), video::pixel(&pc, a, b), video::mode(&pc) == Mode::Mono)
            }
            13..20 => _ = pc.port_in(port),
            _ => pc.port_out(port, byte),
        }
    }
    Ok(())
}

#[test]
fn random_traffic_on_ports_memory_and_the_bios_never_harms_the_host() {
    for seed in 0..12 {
        let mut pc = start(&format!("--seed {seed} --display both --joysticks 1 --snow"), thrash);
        for _ in 0..1000 {
            if pc.ending().is_none() {
                ask(&mut pc, "down A; wait 2ms; up A; wait 2ms");
            }
        }
        assert_eq!(pc.ending(), Some(Ok(())), "seed {seed}");
        for (card, width) in [("cga", 640), ("mda", 720)] {
            ask(&mut pc, &format!("focus {card}; screen"));
            assert_eq!(pc.picture().width, width);
        }
    }
}
