//! The samples on their way from the machine's clock to the sound device's.
//!
//! The machine adds samples as its time passes and the device takes them as it needs them.
//! Neither waits for the other, so all that can go wrong between them is settled here, and never
//! by a jump in the waveform.

use std::collections::VecDeque;
use std::time::Duration;

// These are in seconds.
/// How much is waiting just after a punctual frame: enough to last until a late one.
const TARGET: f64 = 0.033;
/// The least of that which must be left after the device has taken one helping.
const RESERVE: f64 = 0.022;
/// Each time that the host lets the queue run dry adds this much strain. What is beyond
/// `FORGIVEN` lengthens the queue, since delay is the lesser evil.
const STRAIN: f64 = 0.010;
const FORGIVEN: f64 = 0.020;
const MOST_STRAIN: f64 = 0.090;
/// How much strain a second of silence eases.
const EASING: f64 = 0.005;
const FADE: f64 = 0.002;
/// With this much too much, the device has stalled and the oldest sound is dropped.
const GLUT: f64 = 0.025;
/// The length is this uncertain merely because the device takes samples in helpings.
const TOLERANCE: f64 = 0.0035;
/// How near to the target the length is kept while that can be done unheard.
const NEAR_ENOUGH: f64 = 0.002;
/// How long bending the pitch takes to work off an excess.
const SETTLING: f64 = 1.5;

/// The most by which sound is stretched or squeezed.
const MOST_BEND: f64 = 0.005;
/// How many lengths make one measurement.
const READINGS: usize = 32;

#[derive(Default)]
pub(crate) struct Queue {
    rate: f64,
    samples: VecDeque<f32>,
    /// How many samples of silence come before `samples`.
    lead_in: usize,
    /// How many samples come before a place where some were dropped.
    seam: Option<usize>,
    /// Whether the device has run out since samples were last added.
    dry: bool,
    /// Whether the machine has been standing still, so that running dry was to be expected.
    paused: bool,
    strain: f64,
    helping: usize,
    lengths: Vec<usize>,
    /// How many seconds too long the queue has been of late.
    excess: f64,
    volume: f32,
    gain: f32,
}

impl Queue {
    pub fn new(rate: u32) -> Self {
        Self { rate: rate.into(), dry: true, paused: true, ..Self::default() }
    }

    /// From 0 to 1. The change is faded.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = volume;
    }

    /// Samples that come `late` find the queue that much shorter, which is not drift. A machine
    /// that is paused adds none.
    pub fn add(&mut self, samples: &[f32], late: Duration) {
        let was_paused = std::mem::replace(&mut self.paused, samples.is_empty());
        if self.paused {
            return;
        }
        if self.samples.len() < self.count(FADE) && !was_paused {
            self.strain = (self.strain + STRAIN).min(MOST_STRAIN);
        } else if samples.iter().all(|&sample| sample == 0.0) {
            self.strain = (self.strain - EASING * samples.len() as f64 / self.rate).max(0.0);
        }
        self.samples.extend(samples);
        let target = self.count(TARGET).max(self.helping + self.count(RESERVE))
            + self.count((self.strain - FORGIVEN).max(0.0));
        let late = self.count(late.as_secs_f64().min(RESERVE));
        let length = self.lead_in + self.samples.len() + late;
        if std::mem::take(&mut self.dry) || length > target + self.count(GLUT) {
            return self.restart(target - late);
        }
        self.lengths.push(length);
        if self.lengths.len() == READINGS {
            let median = *self.lengths.select_nth_unstable(READINGS / 2).1;
            self.excess = (median as f64 - target as f64) / self.rate;
            self.lengths.clear();
        }
        if self.excess.abs() > NEAR_ENOUGH {
            self.resize_silence();
        }
    }

    /// By how much to stretch the coming sound. It is exactly 1 unless the clocks have drifted
    /// apart with no silence in which to make up for it.
    pub fn stretch(&self) -> f64 {
        let beyond = self.excess - self.excess.clamp(-TOLERANCE, TOLERANCE);
        1.0 - (beyond / SETTLING).clamp(-MOST_BEND, MOST_BEND)
    }

    /// The device's next `count` samples. They fade out before any break, and in after it.
    pub fn take(&mut self, count: usize) -> impl Iterator<Item = f32> {
        self.helping = count;
        let slope = 1.0 / self.count(FADE).max(1) as f32;
        (0..count).map(move |_| {
            if self.lead_in > 0 {
                self.lead_in -= 1;
                return 0.0;
            }
            let Some(sample) = self.samples.pop_front() else {
                (self.dry, self.gain) = (true, 0.0);
                return 0.0;
            };
            self.seam = self.seam.and_then(|seam| seam.checked_sub(1));
            let unbroken = self.seam.unwrap_or(self.samples.len());
            let wanted = self.volume * (unbroken as f32 * slope).min(1.0);
            self.gain = wanted.clamp(self.gain - slope, self.gain + slope);
            sample * self.gain
        })
    }

    /// Makes the length `target` at once. Only a dry queue can be too short.
    fn restart(&mut self, target: usize) {
        let surplus = self.samples.len().saturating_sub(target);
        if self.gain == 0.0 {
            self.samples.drain(..surplus);
            (self.lead_in, self.seam) = (target - self.samples.len(), None);
        } else {
            let seam = self.seam.unwrap_or(self.count(FADE));
            self.samples.drain(seam..seam + surplus);
            self.seam = Some(seam);
        }
        self.measure_afresh();
    }

    /// Nobody can hear a silence being made a little longer or shorter.
    fn resize_silence(&mut self) {
        let (length, change) = (self.samples.len(), self.count(self.excess.abs()));
        if self.samples.iter().rev().take_while(|&&sample| sample == 0.0).count() > change {
            let length = if self.excess > 0.0 { length - change } else { length + change };
            self.samples.resize(length, 0.0);
            self.measure_afresh();
        }
    }

    fn measure_afresh(&mut self) {
        self.lengths.clear();
        self.excess = 0.0;
    }

    fn count(&self, seconds: f64) -> usize {
        (seconds * self.rate) as usize
    }
}

#[cfg(test)]
mod tests;
