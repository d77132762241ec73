//! Several tunes taking turns at counter 2.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::time::Duration;

use super::Tune;
use crate::bios::{COUNTER_2_SQUARE_WAVE, PIT_CONTROL, PIT_COUNTER_0, PPI_PORT_B, SPEAKER_ON};
use crate::{Pc, Result};

#[derive(Debug)]
struct Voice {
    tune: Tune,
    start: Duration,
    repeats: bool,
}

impl Voice {
    fn at(&self, now: Duration) -> Option<(Option<NonZeroU16>, Duration)> {
        let mut time = now - self.start;
        if self.repeats {
            let nanos = time.as_nanos().checked_rem(self.tune.length().as_nanos())?;
            time = Duration::from_nanos(nanos as u64);
        }
        self.tune.at(time)
    }
}

/// The speaker, which falls silent when this is dropped.
///
/// It holds one tune for each priority. The highest is heard, and the others keep time beneath
/// it. A tune moves on only in [`Speaker::update`] and [`Speaker::finish`].
///
/// ```
/// use beigebox::kit::sound::{Speaker, Tune};
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     let mut speaker = Speaker::new(&pc);
///     speaker.repeat(&Tune::parse("A3/8 A4")?, 0); // A siren,
///     speaker.play(&Tune::parse("A5/4")?, 1); // which this drowns for half a second.
///     speaker.finish().await?;
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 1s");
/// # assert!(pc.take_tones().iter().any(|tone| tone.hertz.round() == 880.0));
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Debug)]
pub struct Speaker {
    pc: Pc,
    voices: BTreeMap<u8, Voice>,
    sounding: Option<NonZeroU16>,
}

impl Speaker {
    /// With nothing playing.
    pub fn new(pc: &Pc) -> Self {
        Self { pc: pc.clone(), voices: BTreeMap::new(), sounding: None }
    }

    /// Starts a tune, in place of any of the same priority.
    pub fn play(&mut self, tune: &Tune, priority: u8) {
        self.start(tune, priority, false);
    }

    /// The same, over and over until it is stopped. If it is repeating already, it carries on.
    pub fn repeat(&mut self, tune: &Tune, priority: u8) {
        if !self.voices.get(&priority).is_some_and(|voice| voice.repeats && voice.tune == *tune) {
            self.start(tune, priority, true);
        }
    }

    /// Stops the tune of one priority.
    pub fn stop(&mut self, priority: u8) {
        if self.voices.remove(&priority).is_some() {
            self.update();
        }
    }

    /// Stops every tune.
    pub fn silence(&mut self) {
        self.voices.clear();
        self.sound(None);
    }

    /// Sounds the note that is due. Call it every frame, or again after the time that it returns,
    /// which is `None` once nothing is playing.
    pub fn update(&mut self) -> Option<Duration> {
        let now = self.pc.uptime();
        self.voices.retain(|_, voice| voice.at(now).is_some());
        let note = self.voices.values().next_back().and_then(|voice| voice.at(now));
        self.sound(note.and_then(|(divisor, _)| divisor));
        note.map(|(_, left)| left)
    }

    /// Plays on until every tune that has an end has reached it.
    pub async fn finish(&mut self) -> Result<()> {
        while let Some(left) = self.update() {
            if self.voices.values().all(|voice| voice.repeats) {
                break;
            }
            self.pc.sleep(left).await?;
        }
        Ok(())
    }

    fn start(&mut self, tune: &Tune, priority: u8, repeats: bool) {
        self.voices
            .insert(priority, Voice { tune: tune.clone(), start: self.pc.uptime(), repeats });
        self.update();
    }

    fn sound(&mut self, divisor: Option<NonZeroU16>) {
        let (pc, before) = (&self.pc, std::mem::replace(&mut self.sounding, divisor));
        if divisor == before {
            return;
        }
        // The BIOS's beep and keyboard handlers use the same ports.
        pc.without_interrupts(|| {
            let off = pc.port_in(PPI_PORT_B) & !SPEAKER_ON;
            let Some(divisor) = divisor else { return pc.port_out(PPI_PORT_B, off) };
            // A new count alone waits for the half cycle to end, so a sweep has no clicks.
            if before.is_none() {
                pc.port_out(PIT_CONTROL, COUNTER_2_SQUARE_WAVE);
            }
            for byte in divisor.get().to_le_bytes() {
                pc.port_out(PIT_COUNTER_0 + 2, byte);
            }
            pc.port_out(PPI_PORT_B, off | SPEAKER_ON);
        });
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.silence();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Harness, Program};

    #[test]
    fn the_highest_priority_is_heard_while_the_rest_keep_time() {
        async fn guest(pc: Pc) -> Result<()> {
            let tenths = |hertz, count: u64| (hertz, Duration::from_millis(100 * count));
            let mut speaker = Speaker::new(&pc);
            speaker.repeat(&Tune::new([tenths(400.0, 2), tenths(500.0, 2)]), 0);
            speaker.repeat(&Tune::new([]), 9);
            speaker.play(&Tune::new([tenths(1000.0, 3)]), 2);
            speaker.play(&Tune::new([tenths(600.0, 1), tenths(700.0, 4)]), 1);
            speaker.finish().await?;
            pc.sleep(Duration::from_millis(100)).await?;
            drop(speaker);
            pc.sleep(Duration::MAX).await
        }
        let mut pc = Harness::with([Program::new("test", guest)], "run test");
        let tones = pc.wait(Duration::from_secs(2)).take_tones();
        let tenths = |tone: &crate::Tone| (tone.length.as_secs_f64() * 10.0).round();
        let heard = tones.iter().map(|tone| (tone.hertz.round(), tenths(tone)));
        assert_eq!(heard.collect::<Vec<_>>(), [(1000.0, 3.0), (700.0, 2.0), (400.0, 1.0)]);
    }
}
