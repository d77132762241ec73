//! A pause, `+++` and a pause. It only watches: the pluses are data all the same.

use super::profile::{ESCAPE, GUARD, Profile};
use crate::hw::clock::Ticks;
use crate::hw::uart::Frame;

const LENGTH: u8 = 3;

pub(super) struct Escape {
    quiet_from: Ticks,
    seen: u8,
}

impl Escape {
    pub fn new(now: Ticks) -> Self {
        Self { quiet_from: now, seen: 0 }
    }

    pub fn watch(&mut self, frame: Frame, profile: &Profile) {
        let (escape, guard) = (profile.registers[ESCAPE], profile.time(GUARD));
        let paused = frame.start - self.quiet_from >= guard;
        self.seen = match self.seen {
            _ if frame.byte != escape || !escape.is_ascii() => 0,
            1..LENGTH if !paused || guard == Ticks::ZERO => self.seen + 1,
            _ => paused.into(),
        };
        self.quiet_from = frame.end;
    }

    /// When the sequence is complete, if nothing more is sent.
    pub fn due(&self, profile: &Profile) -> Ticks {
        if self.seen == LENGTH { self.quiet_from + profile.time(GUARD) } else { Ticks::NEVER }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hw::uart::Format;
    use crate::machine::Flow;

    /// A space is a pause of a second.
    fn escapes(text: &str, registers: &[(usize, u8)]) -> bool {
        let (mut profile, mut now) = (Profile::factory(Flow::None), Ticks::ZERO);
        registers.iter().for_each(|&(register, value)| profile.registers[register] = value);
        let (mut escape, format) = (Escape::new(now), Format { divisor: 1, lcr: 3 });
        for byte in text.bytes() {
            let start = now;
            now += Ticks::millis(if byte == b' ' { 1000 } else { 4 });
            if byte != b' ' {
                escape.watch(Frame { byte, format, start, end: now }, &profile);
            }
        }
        escape.due(&profile) <= now
    }

    #[test]
    fn only_three_pluses_between_pauses_escape() {
        for text in [" +++ ", "a +++ ", " + +++ "] {
            assert!(escapes(text, &[]), "{text:?}");
        }
        for text in ["a+++b ", "a+++ ", " +++", " +++b ", " ++ ", " ++++ ", " ++ + ", " +a++ "] {
            assert!(!escapes(text, &[]), "{text:?}");
        }
    }

    #[test]
    fn s2_and_s12_change_the_character_and_the_pause() {
        assert!(escapes(" --- ", &[(2, b'-')]) && !escapes(" +++ ", &[(2, 128)]));
        assert!(escapes("a+++", &[(12, 0)]) && !escapes("  +++ ", &[(12, 100)]));
    }
}
