//! A machine and a device, each on a simulated clock. The sound is a sine, in which any click
//! shows as a step steeper than the wave's own.

use std::f64::consts::TAU;
use std::time::Duration;

use proptest::prelude::*;

use super::Queue;

const RATE: u32 = 8000;
const HERTZ: f64 = 40.0;
const FRAME: f64 = 1.0 / 60.0;
/// The wave's steepest step is 0.031, and a fade adds up to 0.063.
const SMOOTH: f32 = 0.032;
const FADED: f32 = 0.095;
const TENTH_OF_A_CENT: f64 = 5.8e-5;

#[derive(Default)]
struct Rig {
    queue: Queue,
    /// The device's helping, and how fast its clock runs.
    helping: usize,
    speed: f64,
    now: f64,
    next_helping: f64,
    /// The machine's time, that of its next sample, and the loudness of its tone.
    time: f64,
    next_sample: f64,
    loudness: f64,
    heard: Vec<f32>,
    /// The longest that a new sample has had to wait, with the device's own two helpings.
    delay: f64,
    bend: f64,
}

impl Rig {
    fn new(helping: usize, speed: f64) -> Self {
        let mut queue = Queue::new(RATE);
        queue.set_volume(1.0);
        Self { queue, helping, speed, loudness: 1.0, ..Self::default() }
    }

    fn period(&self) -> f64 {
        self.helping as f64 / f64::from(RATE) / self.speed
    }

    fn run_device(&mut self, seconds: f64) {
        self.now += seconds;
        while self.next_helping <= self.now {
            self.heard.extend(self.queue.take(self.helping));
            self.next_helping += self.period();
        }
    }

    fn run_machine(&mut self, seconds: f64, late: f64) {
        let step = 1.0 / f64::from(RATE) / self.queue.stretch();
        let mut samples = Vec::new();
        self.time += seconds;
        while self.next_sample < self.time {
            samples.push((self.loudness * (TAU * HERTZ * self.next_sample).sin()) as f32);
            self.next_sample += step;
        }
        self.queue.add(&samples, Duration::from_secs_f64(late));
        let waiting = (self.queue.lead_in + self.queue.samples.len()) as f64 / f64::from(RATE);
        self.delay = self.delay.max(self.next_helping - self.now + waiting + self.period());
        self.bend = self.bend.max((self.queue.stretch() - 1.0).abs());
    }

    /// Frames that come up to 6 ms late.
    fn play(&mut self, seconds: f64) {
        let mut late = 0.0;
        for frame in 0..(seconds / FRAME) as u32 {
            let later = f64::from((frame * 5 + 6) % 7) / 1000.0;
            let gap = FRAME + later - std::mem::replace(&mut late, later);
            self.run_device(gap);
            self.run_machine(FRAME, late);
        }
        self.now -= late;
    }

    fn steepest(&self, from: usize) -> f32 {
        self.heard[from..].windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
    }

    fn recent_peak(&self) -> f32 {
        self.heard.iter().rev().take(200).fold(0.0, |peak, sample| sample.abs().max(peak))
    }
}

#[test]
fn with_clocks_that_agree_the_pitch_is_true() {
    for start in 0..6 {
        let mut rig = Rig::new(40, 1.0);
        rig.run_device(f64::from(start) / 1000.0);
        rig.play(10.0);
        assert!(rig.bend < TENTH_OF_A_CENT, "{}", rig.bend);
        assert!(rig.steepest(800) < SMOOTH && rig.recent_peak() > 0.99);
        assert!(rig.delay < 0.05, "{}", rig.delay);
    }
}

#[test]
fn an_endless_tone_survives_clocks_that_drift() {
    // Left alone, the larger drift would empty or double the queue in about a minute.
    for drift in [-5e-4, -1e-4, 1e-4, 5e-4] {
        let mut rig = Rig::new(40, 1.0 + drift);
        rig.play(90.0);
        assert!(rig.steepest(800) < SMOOTH && rig.recent_peak() > 0.99, "{drift}");
        assert!(rig.delay < 0.05, "{drift}: {}", rig.delay);
        assert!(rig.bend > 0.0 && rig.bend < 0.002, "{drift}: {}", rig.bend);
    }
}

#[test]
fn drift_is_made_up_in_the_rests_if_there_are_any() {
    for drift in [-2e-4, 2e-4] {
        let mut rig = Rig::new(40, 1.0 + drift);
        for second in 0..90 {
            rig.loudness = f64::from(second % 2);
            rig.play(1.0);
        }
        assert_eq!(rig.bend, 0.0);
        assert!(rig.delay < 0.05, "{drift}: {}", rig.delay);
    }
}

#[test]
fn a_device_with_large_helpings_gets_a_longer_queue() {
    let mut rig = Rig::new(400, 1.0);
    rig.play(10.0);
    assert!(rig.steepest(40_000) < SMOOTH && rig.recent_peak() > 0.99);
}

#[test]
fn a_host_that_keeps_stalling_gets_a_longer_queue_until_it_recovers() {
    let mut rig = Rig::new(40, 1.0);
    for _ in 0..40 {
        rig.play(0.2);
        rig.run_device(3.0 * FRAME);
        rig.run_machine(3.0 * FRAME, 0.0);
    }
    assert!(rig.steepest(rig.heard.len() / 2) < SMOOTH && rig.recent_peak() > 0.99);
    rig.loudness = 0.0;
    rig.play(15.0);
    rig.delay = 0.0;
    rig.play(1.0);
    assert!(rig.delay < 0.05, "{}", rig.delay);
}

#[test]
fn pauses_are_no_strain() {
    let mut rig = Rig::new(40, 1.0);
    for _ in 0..10 {
        rig.play(0.2);
        rig.run_device(0.1);
        rig.queue.add(&[], Duration::ZERO);
    }
    assert!(rig.delay < 0.05, "{}", rig.delay);
}

#[test]
fn pause_and_mute_end_in_exact_silence() {
    let mut rig = Rig::new(40, 1.0);
    rig.play(0.5);
    rig.run_device(0.1);
    assert_eq!(rig.recent_peak(), 0.0);
    rig.play(0.5);
    assert!(rig.recent_peak() > 0.99);
    rig.queue.set_volume(0.0);
    rig.play(0.1);
    assert_eq!(rig.recent_peak(), 0.0);
    assert!(rig.steepest(0) < FADED);
}

#[test]
fn a_device_that_stops_cannot_make_the_queue_grow() {
    let mut rig = Rig::new(40, 1.0);
    for _ in 0..600 {
        rig.run_machine(FRAME, 0.0);
        assert!(rig.queue.samples.len() < RATE as usize / 10);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, ..crate::testing::seeded() })]

    #[test]
    fn no_mishap_clicks_and_sound_always_comes_back(
        mishaps in prop::collection::vec((0..5, 0.0..0.08f64), 1..40),
    ) {
        let mut rig = Rig::new(40, 1.0);
        for (mishap, seconds) in mishaps {
            match mishap {
                0 => rig.run_device(seconds),
                1 => rig.run_machine(seconds, seconds / 2.0),
                2 => rig.run_machine(seconds / 100.0, 0.0),
                3 => rig.queue.set_volume((seconds / 0.08) as f32),
                _ => rig.play(seconds),
            }
        }
        rig.queue.set_volume(1.0);
        rig.play(0.5);
        prop_assert!(rig.steepest(0) < FADED, "{}", rig.steepest(0));
        prop_assert!(rig.recent_peak() > 0.99);
    }
}
