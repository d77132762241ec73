//! What the machine promises a guest, and the host.

mod extremes;
mod faults;
mod files;
pub mod rig;
mod saves;

use std::path::Path;
use std::time::Duration;

use beigebox::Pc;

use self::rig::{assert_near, ms, run};

#[test]
fn each_access_costs_the_clocks_that_it_cost_an_8088() {
    run("", async |pc| {
        pc.port_out(0x21, 0xFF);
        let check = |clocks: u32, access: fn(&Pc)| {
            let start = pc.uptime();
            access(&pc);
            assert_near((pc.uptime() - start).as_secs_f64() * 4_772_727.3, clocks.into(), 0.1);
        };
        check(14, |pc| _ = pc.port_in(0x61));
        check(14, |pc| pc.port_out(0x80, 0));
        check(18, |pc| _ = pc.peek(0x500));
        check(18, |pc| pc.poke(0x500, 0));
        check(23, |pc| pc.poke(0xB8000, 0));
        check(7000, |pc| pc.fill(0x500, [0, 0], 1000));
        check(12_000, |pc| pc.fill(0xB8000, [0, 0], 1000));
        check(13_000, |pc| pc.write(0x500, &[0; 1000]));
        check(18_000, |pc| pc.read(0xB8000, &mut [0; 1000]));
        check(13_000, |pc| pc.copy(0x500, 0x1000, 1000));
        check(18_000, |pc| pc.copy(0x500, 0xB8000, 1000));
        check(23_000, |pc| pc.copy(0xB8000, 0xB9000, 1000));
        check(0, |pc| _ = pc.chance().below(6));
        Ok(())
    });
}

#[test]
fn blocks_may_overlap_either_way_and_a_fill_may_be_odd() {
    // With snow, blocks move a byte at a time.
    for options in ["", "--snow"] {
        run(options, async |pc| {
            let (bytes, mut seen): (Vec<u8>, _) = ((0..100).collect(), [0; 100]);
            pc.write(0xFF0, &bytes);
            for (from, to) in [(0xFF0, 0xFF7), (0xFF7, 0xFF4)] {
                pc.copy(from, to, 100);
                pc.read(to, &mut seen);
                assert_eq!(seen[..], bytes);
            }
            pc.fill(0xFF4, [7, 8], 35);
            pc.read(0xFF4, &mut seen);
            assert_eq!(seen[31..37], [8, 7, 8, 7, 35, 36]);
            Ok(())
        });
    }
}

#[test]
fn a_wait_ends_at_what_it_waits_for_or_at_its_limit() {
    run("--joysticks 1", async |pc| {
        pc.port_out(0x21, 0xFF);
        let mut last = pc.uptime();
        let mut took = |micros| {
            let start = std::mem::replace(&mut last, pc.uptime());
            assert_near((last - start).as_secs_f64() * 1e6, micros, 6.);
        };
        pc.sleep(ms(70)).await?;
        took(70_000.);
        pc.port_out(0x201, 0);
        assert_eq!(pc.wait_port_within(0x201, 1, 0, ms(5)).await?, Some(0xFC));
        took(574.2);
        assert_eq!(pc.wait_port_within(0x201, 4, 0, ms(5)).await?, None);
        took(5000.);
        Ok(())
    });
}

#[test]
fn the_calendar_starts_at_the_date_given_and_runs_in_virtual_time() {
    run("--date 1991-12-31T23:59", async |pc| {
        assert_eq!(pc.date().year, 1991);
        pc.sleep(Duration::from_secs(61)).await?;
        assert_eq!(pc.date().year, 1992);
        Ok(())
    });
}

#[test]
fn chance_follows_the_seed() {
    let drawn = |seed: u8| {
        let mut pc = run(&format!("--seed {seed}"), async |pc| {
            beigebox::bios::video::print(&pc, &pc.chance().below(1 << 30).to_string());
            Ok(())
        });
        pc.screen()
    };
    assert_eq!(drawn(7), drawn(7));
    assert_ne!(drawn(7), drawn(8));
}

/// The ways to the host that some Rust names.
fn back_doors(source: &str) -> Vec<&str> {
    const MODULES: [&str; 7] = ["fs", "net", "thread", "process", "env", "os", "io"];
    const ANYWHERE: [&str; 5] = ["Instant", "SystemTime", "chrono", "rand", "tempfile"];
    let words = |text| str::split(text, |c: char| !c.is_alphanumeric() && c != '_');
    // A path ends with its word or, if it goes on to a list in braces, with its statement.
    let paths = source.split("std::").skip(1).flat_map(|rest| {
        let end = if rest.starts_with('{') { usize::MAX } else { 1 };
        words(rest.split(';').next().unwrap_or_default()).take(end)
    });
    let modules = paths.filter(|word| MODULES.contains(word));
    modules.chain(words(source).filter(|word| ANYWHERE.contains(word))).collect()
}

fn scan(folder: &Path, scanned: &mut usize) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            scan(&path, scanned);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = std::fs::read_to_string(&path).unwrap();
            assert_eq!(back_doors(&source), [""; 0], "in {}", path.display());
            *scanned += 1;
        }
    }
}

#[test]
fn no_game_has_a_way_to_the_hosts_files_sockets_threads_or_time() {
    let sample = "use std::{fmt, net::TcpStream}; let net = std::fs::read(Instant::now());";
    assert_eq!(back_doors(sample), ["net", "fs", "Instant"]);
    let mut scanned = 0;
    scan(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/games"), &mut scanned);
    assert!(scanned > 5);
}
