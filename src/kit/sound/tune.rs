//! Notes, and their notation.

use std::num::NonZeroU16;
use std::sync::Arc;
use std::time::Duration;

use crate::{Error, Result};

const PIT_HERTZ: f64 = 315e6 / 22.0 / 12.0;
/// The silence that ends a written note, so that two of one pitch are heard as two.
const BREATH: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Note {
    /// `None` for a rest.
    divisor: Option<NonZeroU16>,
    /// From the start of the tune.
    end: Duration,
}

/// Pitches and rests, one after another. It is cheap to clone.
///
/// ```
/// use beigebox::kit::sound::Tune;
///
/// assert_eq!(Tune::parse("T120 A4/4 R")?, Tune::parse("T60 A4/8 R")?);
/// assert!(Tune::parse("H4").is_err());
/// # Ok::<(), beigebox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tune(Arc<[Note]>);

impl Tune {
    /// From pitches in hertz, each with its length. One that the timer cannot make, such as 0, is
    /// a rest.
    pub fn new(notes: impl IntoIterator<Item = (f64, Duration)>) -> Self {
        let mut end = Duration::ZERO;
        let note = |(hertz, length): (f64, Duration)| {
            end = end.saturating_add(length);
            let divisor = u16::try_from((PIT_HERTZ / hertz).round() as u64).ok();
            Note { divisor: divisor.and_then(NonZeroU16::new), end }
        };
        Self(notes.into_iter().map(note).collect())
    }

    /// From words, with spaces between.
    ///
    /// | Word | Meaning |
    /// |-|-|
    /// | `C4`, `F#5`, `Bb3` | A note, in octave 1 to 8. `A4` is 440 Hz. |
    /// | `R` | A rest. |
    /// | `C4/8`, `R/2.` | An eighth; a dotted half. A length holds until the next, and starts as `/4`. |
    /// | `T150` | Quarter notes a minute from here on; 120 at the start. |
    pub fn parse(text: &str) -> Result<Self> {
        let (mut tempo, mut quarters, mut notes) = (120.0, 1.0, Vec::new());
        for word in text.split_whitespace() {
            let fault = || {
                Error::Other(format!(
                    "{word:?} in a tune is no note, rest or tempo, as C#4/8, R or T120"
                ))
            };
            if let Some(number) = word.strip_prefix('T') {
                tempo = count(number).ok_or_else(fault)?;
                continue;
            }
            let (name, value) = word.split_once('/').map_or((word, None), |(a, b)| (a, Some(b)));
            if let Some(value) = value {
                let (value, dot) = value.strip_suffix('.').map_or((value, 1.0), |bare| (bare, 1.5));
                quarters = 4.0 * dot / count(value).ok_or_else(fault)?;
            }
            let length = Duration::from_secs_f64(quarters * 60.0 / tempo);
            let breath = BREATH.min(length / 4);
            notes.extend([(pitch(name).ok_or_else(fault)?, length - breath), (0.0, breath)]);
        }
        Ok(Self::new(notes))
    }

    pub(crate) fn length(&self) -> Duration {
        self.0.last().map_or(Duration::ZERO, |note| note.end)
    }

    /// The divisor at `time`, and how much longer it holds; `None` once the tune is over.
    pub(super) fn at(&self, time: Duration) -> Option<(Option<NonZeroU16>, Duration)> {
        let note = self.0.get(self.0.partition_point(|note| note.end <= time))?;
        Some((note.divisor, note.end - time))
    }
}

fn count(digits: &str) -> Option<f64> {
    digits.parse::<NonZeroU16>().ok().map(|count| count.get().into())
}

/// The hertz of a note such as `F#5`.
pub(crate) fn pitch(name: &str) -> Option<f64> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [b'R'] => return Some(0.0),
        [letter, octave @ b'1'..=b'8'] => (letter, 0, octave),
        [letter, b'#', octave @ b'1'..=b'8'] => (letter, 1, octave),
        [letter, b'b', octave @ b'1'..=b'8'] => (letter, -1, octave),
        _ => return None,
    };
    Some(hertz(12 * (i32::from(octave) - i32::from(b'4')) + semitone(letter)? + accidental - 9))
}

/// How far a note is above C.
pub(super) fn semitone(letter: u8) -> Option<i32> {
    b"C D EF G A B".iter().position(|&known| known == letter).map(|step| step as i32)
}

pub(super) fn hertz(semitones_above_440: i32) -> f64 {
    440.0 * (f64::from(semitones_above_440) / 12.0).exp2()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn words_become_divisors_and_lengths() {
        let tune = Tune::parse("A4 T60 C4/8. R Bb5/2").unwrap();
        let divisor =
            |millis| tune.at(Duration::from_millis(millis)).unwrap().0.map_or(0, u16::from);
        assert_eq!([0, 490, 500, 1250, 2000].map(divisor), [2712, 0, 4561, 0, 1280]);
        assert_eq!((tune.length().as_millis(), tune.at(tune.length())), (4000, None));
    }

    #[test]
    fn a_pitch_out_of_the_timers_reach_is_a_rest() {
        for hertz in [0.0, -5.0, 18.0, 1e9, f64::NAN] {
            let tune = Tune::new([(hertz, Duration::MAX), (hertz, Duration::MAX)]);
            assert_eq!(tune.at(Duration::ZERO), Some((None, Duration::MAX)));
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn a_word_is_played_or_named(word in "[A-HRTé][#b]?[0-9]{0,2}(/[0-9]{0,6}\\.?)?") {
            match Tune::parse(&format!("C4 {word} C4")) {
                Ok(tune) => prop_assert!(tune.length() > Duration::from_millis(500)),
                Err(error) => prop_assert!(error.to_string().contains(&word)),
            }
        }
    }
}
