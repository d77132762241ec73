//! The tunes and noises.

use std::time::Duration;

use beigebox::Result;
use beigebox::kit::sound::Tune;

use super::Setting;

const FRAME: Duration = Duration::from_micros(16_688);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// From 0 to 4, as the maze empties.
    Siren(usize),
    WeakGhosts,
    Eyes,
    /// Every other one goes up, not down.
    Dot {
        rising: bool,
    },
    LargeDot,
    Prize,
    Ghost,
    ExtraLife,
    Opening,
    Death,
    Cleared,
    GameOver,
    HighScore,
    Polite,
    Bad,
}

impl Effect {
    /// Its priority at the speaker, and the least setting at which it is heard.
    pub(super) fn rank(self) -> (u8, Setting) {
        match self {
            Self::Siren(_) | Self::WeakGhosts | Self::Eyes => (0, Setting::All),
            Self::Dot { .. } => (1, Setting::NoSiren),
            Self::LargeDot | Self::Prize => (2, Setting::NoDots),
            Self::Ghost => (3, Setting::NoDots),
            Self::Opening | Self::Death | Self::Cleared | Self::GameOver | Self::HighScore => {
                (4, Setting::NoDots)
            }
            Self::ExtraLife => (5, Setting::NoDots),
            Self::Polite | Self::Bad => (6, Setting::Off),
        }
    }

    pub(super) fn tune(self) -> Result<Tune> {
        Ok(match self {
            Self::Siren(urgency) => {
                let (low, frames) = (196.0 + 28.0 * urgency as f64, 18 - 2 * urgency.min(4));
                glides(&[(low, 1.5 * low, frames), (1.5 * low, low, frames)])
            }
            Self::WeakGhosts => glides(&[(131.0, 262.0, 7), (165.0, 330.0, 7)]),
            Self::Eyes => glides(&[(1320.0, 740.0, 8)]),
            // The rest lasts until the next dot, and keeps the siren out of a row of them.
            Self::Dot { rising: false } => glides(&[(660.0, 392.0, 4), (0.0, 0.0, 6)]),
            Self::Dot { rising: true } => glides(&[(349.0, 587.0, 4), (0.0, 0.0, 6)]),
            Self::LargeDot => glides(&[(220.0, 880.0, 6), (330.0, 1320.0, 6)]),
            Self::Prize => Tune::parse("T200 E6/16 G6 C7 G6 E7/8")?,
            Self::Ghost => glides(&[(165.0, 660.0, 10), (330.0, 1980.0, 16)]),
            Self::ExtraLife => Tune::parse("T200 C6/16 G6 C7 R C6 G6 C7 R C6 G6 C7 E7 G7/4")?,
            Self::Opening => Tune::parse(
                "T150 G4/8 C5/16 E5 G5/8 E5 A5/8. G5/16 E5/8 C5 \
                 F5/16 A5 F5 D5 E5 G5 E5 C5 D5/8 G4/16 B4 C5/4",
            )?,
            Self::Death => glides(&[
                (988.0, 659.0, 14),
                (831.0, 523.0, 14),
                (659.0, 392.0, 14),
                (523.0, 110.0, 21),
                (0.0, 0.0, 3),
                (82.0, 1760.0, 9),
            ]),
            Self::Cleared => Tune::parse("T160 C5/16 E5 G5 C6/8 G5/16 A5 B5 C6/8 E6 C6/4")?,
            Self::GameOver => Tune::parse("T150 E5/8 D5 C5 G4/4 Ab4/8 G4 D4 C4/4.")?,
            Self::HighScore => Tune::parse("T160 G4/12 C5 E5 G5/6 E5/12 G5/6 A5/12 C6/2")?,
            Self::Polite => Tune::parse("A5/20")?,
            Self::Bad => Tune::parse("A2/6")?,
        })
    }
}

/// From one pitch to another in so many frames, for each of `parts`. A pitch of 0 is a rest.
fn glides(parts: &[(f64, f64, usize)]) -> Tune {
    let glide = |&(from, to, frames): &(f64, f64, usize)| {
        let ratio = if from > 0.0 { to / from } else { 1.0 };
        (0..frames).map(move |frame| (from * ratio.powf(frame as f64 / frames as f64), FRAME))
    };
    let mut steps: Vec<_> = parts.iter().flat_map(glide).collect();
    // Half of the first step goes to the end, so that each frame falls in the middle of a step.
    if let Some(first) = steps.first_mut() {
        first.1 /= 2;
        steps.extend_from_within(..1);
    }
    Tune::new(steps)
}
