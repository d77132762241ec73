//! The band-limited step: what one edge adds to the samples that follow it.
//!
//! A square wave sampled as it stands folds its upper harmonics back as unrelated tones. So each
//! edge is drawn as the step response of a low-pass filter, a sinc under a Kaiser window.

use std::f64::consts::{PI, TAU};

/// Nothing above this is let through, even at rates that could carry it.
const HEARING_HERTZ: f64 = 20_000.0;
/// The part of the band, at its top, over which the filter closes.
const TRANSITION: f64 = 0.25;
const STOP_DECIBELS: f64 = 96.0;
/// Positions tabulated between one sample and the next. Those in between are interpolated.
const PHASES: usize = 128;

pub(super) struct Kernel {
    /// How many samples a step is spread over.
    pub taps: usize,
    /// For each phase from 0 to [`PHASES`] inclusive, how far the step rises at each tap.
    rises: Vec<f32>,
}

impl Kernel {
    pub fn new(rate: u32) -> Self {
        // Frequencies are in cycles a sample. The length and shape are Kaiser's estimates.
        let stop = (HEARING_HERTZ / f64::from(rate)).min(0.5);
        let cutoff = stop * (1.0 - TRANSITION / 2.0);
        let width = ((STOP_DECIBELS - 7.95) / (2.285 * TAU * stop * TRANSITION)).ceil() as usize;
        let shape = 0.1102 * (STOP_DECIBELS - 8.7);

        let points = width * PHASES;
        let mut step = vec![0.0];
        for point in 0..points {
            // The middle of each slice, which is never the sinc's own centre.
            let across = (2 * point + 1) as f64 / points as f64 - 1.0;
            let angle = PI * cutoff * width as f64 * across;
            let window = bessel_i0(shape * (1.0 - across * across).sqrt());
            step.push(step[point] + window * angle.sin() / angle);
        }
        let height = |tap: usize, phase: usize| {
            step[(tap * PHASES).saturating_sub(phase).min(points)] / step[points]
        };
        let taps = width + 1;
        let row = |phase| (0..taps).map(move |tap| height(tap + 1, phase) - height(tap, phase));
        Self { taps, rises: (0..=PHASES).flat_map(row).map(|rise| rise as f32).collect() }
    }

    /// Adds a step that comes `fraction` of a sample after the one before `rises[0]`.
    pub fn add(&self, rises: &mut [f32], fraction: f64, height: f32) {
        let phase = fraction * PHASES as f64;
        let row = (phase as usize).min(PHASES - 1);
        let late = height * (phase - row as f64) as f32;
        let early = height - late;
        let (before, after) = self.rises[row * self.taps..].split_at(self.taps);
        for ((rise, before), after) in rises.iter_mut().zip(before).zip(after) {
            *rise += early * before + late * after;
        }
    }
}

fn bessel_i0(x: f64) -> f64 {
    let terms = (1..32).scan(1.0, |term, k| {
        *term *= x / f64::from(2 * k);
        Some(*term * *term)
    });
    1.0 + terms.sum::<f64>()
}
