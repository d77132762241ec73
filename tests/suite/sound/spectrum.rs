//! Measures a steady tone.

use std::f64::consts::{PI, TAU};

/// How many bins to either side the window smears a tone over, before it is 150 dB down.
const SMEAR: f64 = 12.0;

pub struct Spectrum {
    decibels: Vec<f64>,
    bin_hertz: f64,
}

impl Spectrum {
    /// Takes as many of the last samples as make a power of two.
    pub fn of(samples: &[f64], rate: u32) -> Self {
        let size = 1 << samples.len().ilog2();
        // Under a Gaussian window a peak is an exact parabola in decibels.
        let windowed = samples[samples.len() - size..].iter().enumerate().map(|(n, sample)| {
            let deviations = (n as f64 / size as f64 - 0.5) * 12.0;
            (sample * (-deviations * deviations / 2.0).exp(), 0.0)
        });
        let bins = fourier(windowed.collect()).into_iter().take(size / 2);
        Self {
            decibels: bins.map(|(re, im)| 20.0 * (re.hypot(im) + 1e-12).log10()).collect(),
            bin_hertz: f64::from(rate) / size as f64,
        }
    }

    /// How far the strongest component is from `hertz`.
    pub fn cents_from(&self, hertz: f64) -> f64 {
        1200.0 * (self.pitch() / hertz).log2()
    }

    /// How many decibels the strongest component that is no harmonic lies below the tone.
    pub fn purity(&self) -> f64 {
        let pitch = self.pitch();
        self.margin(|hertz| {
            (hertz - (hertz / pitch).round() * pitch).abs() > SMEAR * self.bin_hertz
        })
    }

    /// How many decibels the strongest component in some band lies below the tone.
    pub fn margin(&self, band: impl Fn(f64) -> bool) -> f64 {
        self.decibels[self.strongest(|_| true)] - self.decibels[self.strongest(band)]
    }

    fn pitch(&self) -> f64 {
        let peak = self.strongest(|_| true);
        let [below, at, above] = [peak - 1, peak, peak + 1].map(|bin| self.decibels[bin]);
        (peak as f64 + (below - above) / (2.0 * (below - 2.0 * at + above))) * self.bin_hertz
    }

    fn strongest(&self, band: impl Fn(f64) -> bool) -> usize {
        let bins = (1..self.decibels.len() - 1).filter(|&bin| band(bin as f64 * self.bin_hertz));
        bins.max_by(|&a, &b| self.decibels[a].total_cmp(&self.decibels[b])).unwrap()
    }
}

fn fourier(points: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    let bits = points.len().ilog2();
    let reversed = |n: usize| points[n.reverse_bits() >> (usize::BITS - bits)];
    let mut points: Vec<_> = (0..points.len()).map(reversed).collect();
    for half in (0..bits).map(|bit| 1 << bit) {
        for k in 0..half {
            let (sin, cos) = (-PI * k as f64 / half as f64).sin_cos();
            for n in (k..points.len()).step_by(2 * half) {
                let (even, odd) = (points[n], points[n + half]);
                let turned = (odd.0 * cos - odd.1 * sin, odd.0 * sin + odd.1 * cos);
                points[n] = (even.0 + turned.0, even.1 + turned.1);
                points[n + half] = (even.0 - turned.0, even.1 - turned.1);
            }
        }
    }
    points
}

#[test]
fn the_measure_finds_a_known_error_and_a_known_impurity() {
    let wave = |hertz: f64, n: u32| (TAU * hertz * f64::from(n) / 48_000.0).sin();
    let mix = |n| wave(1000.1, n) + 0.3 * wave(3000.3, n) + 1e-4 * wave(1777.0, n);
    let spectrum = Spectrum::of(&(0..16_384).map(mix).collect::<Vec<_>>(), 48_000);
    assert!((spectrum.cents_from(1000.0) - 0.173).abs() < 0.001);
    assert!((spectrum.purity() - 80.0).abs() < 0.5);
}
