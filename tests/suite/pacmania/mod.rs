//! Pacmania, through its keys, sticks, screen and speaker.

mod controls;
mod menu;
mod play;
mod records;

use beigebox::Harness;

use crate::support::disk_option;

const MENU: &str = "One player game";
const POLITE: u32 = 880;
const BAD: u32 = 110;
const SILENCE: [u32; 0] = [];
const BLUE: u8 = 1;
const YELLOW: u8 = 14;

fn start(options: &str) -> Harness {
    Harness::new(&format!("run pacmania {options}"))
}

fn at_menu(options: &str) -> Harness {
    let mut pc = start(options);
    pc.expect("no warranty").key("Space").expect(MENU);
    pc
}

/// Presses a key that starts a game, and waits until the opening tune is over and he is off.
fn begin(pc: &mut Harness, key: &str) {
    pc.key(key).expect("MAZE").script("wait 3s");
    while pc.screen().contains("GET READY") {
        pc.script("wait 30ms");
    }
    pc.take_tones();
}

/// The pitches since the last look, and for a moment more.
fn heard(pc: &mut Harness) -> Vec<u32> {
    pc.script("wait 400ms");
    pc.take_tones().iter().map(|tone| tone.hertz.round() as u32).collect()
}

/// The first row that shows `text`, with single spaces.
#[track_caller]
fn row(pc: &mut Harness, text: &str) -> String {
    let screen = pc.expect(text).screen();
    let found = screen.lines().find(|line| line.contains(text)).unwrap();
    found.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The number in the panel, under a label.
#[track_caller]
fn figure(pc: &mut Harness, label: &str) -> u32 {
    let screen = pc.screen();
    let panel = screen.lines().map(|line| line.chars().skip(32).collect::<String>());
    let under = panel.skip_while(|line| !line.contains(label)).nth(1);
    under.and_then(|line| line.trim().parse().ok()).unwrap_or_else(|| panic!("{screen}"))
}

/// Left alone, he eats five dots and stops at a wall. This says whether `keys` get him further.
fn steers(pc: &mut Harness, keys: &str) -> bool {
    begin(pc, "F1");
    pc.script(&format!("{keys}\nwait 1200ms"));
    let score = figure(pc, "PLAYER 1");
    pc.key("Esc").expect("YOUR NAME").key("Esc").expect(MENU);
    score > 50
}
