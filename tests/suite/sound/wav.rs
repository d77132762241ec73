//! `--wav`.

use std::f64::consts::TAU;

use super::spectrum::Spectrum;
use super::{HUSH, TIMER_HERTZ, tone};
use crate::support::beigebox;

const RATE: u32 = 48_000;

fn recorded(args: &str, script: &str) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let args = format!("{args} --ui none --script - --wav out.wav");
    let ran = beigebox(folder.path(), &args, script);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    let file = hound::WavReader::open(folder.path().join("out.wav")).unwrap();
    let spec = file.spec();
    assert_eq!((spec.sample_rate, spec.bits_per_sample, spec.channels), (RATE, 16, 1));
    file.into_samples::<i16>().map(|sample| sample.unwrap().into()).collect()
}

fn bare(script: &str) -> Vec<f64> {
    recorded("run bare", script)
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn tones_are_within_a_tenth_of_a_cent_and_80_db_pure() {
    for divisor in [2712, 1193, 298] {
        let spectrum = Spectrum::of(&bare(&(tone(divisor) + "wait 1600ms")), RATE);
        let cents = spectrum.cents_from(TIMER_HERTZ / f64::from(divisor));
        assert!(cents.abs() < 0.1, "{divisor}: {cents} cents");
        assert!(spectrum.purity() >= 80.0, "{divisor}: {} dB", spectrum.purity());
    }
}

#[test]
fn the_file_is_as_long_as_the_run_and_silence_is_zero() {
    assert_eq!(bare("").len(), 0);
    assert_eq!(bare("wait 1s"), [0.0; 48_000]);
    let samples = bare(&format!("wait 100ms\n{}wait 100ms\n{HUSH}wait 301ms", tone(1193)));
    assert_eq!(samples.len(), 501 * 48);
    assert_eq!([peak(&samples[..4800]), peak(&samples[14_400..])], [0.0; 2]);
    assert!(peak(&samples[4800..4848]) > 8000.0 && peak(&samples) < 20_000.0);
}

#[test]
fn a_failed_script_still_leaves_its_sound() {
    let folder = tempfile::tempdir().unwrap();
    let args = "run bare --ui none --script - --wav out.wav";
    assert_eq!(beigebox(folder.path(), args, "expect \"never\" within 250ms").status, 1);
    assert_eq!(hound::WavReader::open(folder.path().join("out.wav")).unwrap().len(), 12_000);
}

#[test]
fn slicing_the_wait_changes_no_sample() {
    let sliced = tone(777) + &"wait 1237us\nin 61\nwait 8763us\n".repeat(30);
    assert!(bare(&sliced) == bare(&(tone(777) + "wait 300ms")));
}

#[test]
fn the_cone_can_be_moved_directly() {
    let cycles = "out 61 4E\nwait 800us\nout 61 4C\nwait 800us\n".repeat(300);
    // With interrupts masked, since an edge that falls in the timer's handler has to wait for it.
    let spectrum = Spectrum::of(&bare(&format!("out 21 FF\nout 43 B6\n{cycles}")), RATE);
    assert!(spectrum.cents_from(625.0).abs() < 0.1);
    assert!(spectrum.purity() > 80.0, "{}", spectrum.purity());
}

#[test]
fn pulse_widths_play_a_sampled_sine() {
    let pulse = |n: u32| {
        let width = 36.0 + 30.0 * (TAU * 440.0 * f64::from(n) * 62e-6).sin();
        format!("out 42 {:02X}\nwait 62us\n", width.round() as u8)
    };
    let script = format!("out 43 90\nout 61 4F\n{}", (0..4500).map(pulse).collect::<String>());
    let spectrum = Spectrum::of(&bare(&script), RATE);
    assert!(spectrum.cents_from(440.0).abs() < 0.5);
    let margin = spectrum.margin(|hertz| (600.0..12_000.0).contains(&hertz));
    assert!(margin > 25.0, "{margin}");
}

#[test]
fn an_ultrasonic_tone_is_silent() {
    for divisor in [59, 25, 7] {
        // One step of the 16 bits.
        assert!(peak(&bare(&(tone(divisor) + "wait 150ms"))[6000..]) <= 1.0, "{divisor}");
    }
}

#[test]
fn the_self_test_beeps_again_after_a_reset() {
    let samples = recorded("", "expect \"Line speed\"\nreset\nexpect \"Line speed\"");
    let (first, second) = samples.split_at(samples.len() / 2);
    assert!(peak(first) > 8000.0 && peak(second) > 8000.0);
}

#[test]
fn a_reset_ends_a_tone() {
    let samples = bare(&(tone(1193) + "wait 100ms\nreset\nwait 200ms"));
    assert!(peak(&samples[4700..4800]) > 8000.0);
    assert_eq!(peak(&samples[9600..]), 0.0);
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let ran = beigebox(folder.path(), "run bare --ui none --script - --wav no/out.wav", "time");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
    assert!(ran.err.starts_with("beigebox: cannot write no/out.wav: "), "{}", ran.err);
}
