//! Music Macro Language: the notation of BASIC's `PLAY`, as ANSI music uses it.

use std::time::Duration;

use super::Tune;
use super::tune::{hertz, semitone};

const HIGHEST_OCTAVE: i32 = 6;
/// `N` numbers this many notes, from the C of octave 0.
const NUMBERED_NOTES: i32 = 72;
/// The A of octave 2 is 440 Hz.
const CONCERT_A: i32 = 2 * 12 + 9;

/// The settings, which last from one string to the next.
#[derive(Clone, Debug)]
pub(crate) struct Mml {
    /// Quarter notes a minute.
    tempo: i32,
    octave: i32,
    /// 4 for a quarter note.
    length: i32,
    /// How many eighths of a note's time it sounds for.
    eighths: u32,
    /// Whether whoever plays should wait for the music to end.
    pub is_foreground: bool,
}

impl Default for Mml {
    fn default() -> Self {
        Self { tempo: 120, octave: 4, length: 4, eighths: 7, is_foreground: true }
    }
}

impl Mml {
    /// What means nothing is passed over, and a number out of range is brought into it.
    pub fn read(&mut self, text: &[u8]) -> Tune {
        let text: Vec<_> =
            text.iter().filter(|&&b| b != b' ').map(u8::to_ascii_uppercase).collect();
        let (mut rest, mut notes) = (&text[..], Vec::new());
        while let Some(&command) = rest.split_off_first() {
            match command {
                b'M' => self.set_manner(&mut rest),
                b'T' => self.tempo = number(&mut rest).map_or(self.tempo, |n| n.clamp(32, 255)),
                b'L' => self.length = number(&mut rest).map_or(self.length, |n| n.clamp(1, 64)),
                b'O' => self.octave = number(&mut rest).unwrap_or(self.octave).min(HIGHEST_OCTAVE),
                b'<' => self.octave = (self.octave - 1).max(0),
                b'>' => self.octave = (self.octave + 1).min(HIGHEST_OCTAVE),
                b'N' => {
                    let pitch = number(&mut rest).filter(|&note| note < NUMBERED_NOTES);
                    notes.extend(self.note(pitch, &mut rest));
                }
                b'A'..=b'G' | b'P' => {
                    let pitch = semitone(command).map(|step| 12 * self.octave + step);
                    notes.extend(self.note(pitch, &mut rest));
                }
                _ => {}
            }
        }
        Tune::new(notes)
    }

    fn set_manner(&mut self, rest: &mut &[u8]) {
        match rest.first() {
            Some(&letter @ (b'F' | b'B')) => self.is_foreground = letter == b'F',
            Some(b'L') => self.eighths = 8,
            Some(b'N') => self.eighths = 7,
            Some(b'S') => self.eighths = 6,
            _ => return,
        }
        rest.split_off_first();
    }

    /// Reads the marks that follow a note or a pause, and gives its sound and its silence.
    fn note(&self, mut pitch: Option<i32>, rest: &mut &[u8]) -> [(f64, Duration); 2] {
        let (mut length, mut dot) = (self.length, 1.0);
        loop {
            length = number(rest).map_or(length, |n| n.clamp(1, 64));
            match rest.first() {
                Some(b'+' | b'#') => pitch = pitch.map(|pitch| pitch + 1),
                Some(b'-') => pitch = pitch.map(|pitch| pitch - 1),
                Some(b'.') => dot = 1.5,
                _ => break,
            }
            rest.split_off_first();
        }
        let time = Duration::from_secs_f64(dot * 240.0 / f64::from(self.tempo * length));
        let sounding = time * self.eighths / 8;
        [(pitch.map_or(0.0, |pitch| hertz(pitch - CONCERT_A)), sounding), (0.0, time - sounding)]
    }
}

fn number(rest: &mut &[u8]) -> Option<i32> {
    let digits = rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    let values = digits.iter().map(|digit| i32::from(digit - b'0'));
    values.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each sound or silence, as hertz and milliseconds.
    fn heard(text: &str) -> Vec<(u32, u128)> {
        let (tune, mut time) = (Mml::default().read(text.as_bytes()), Duration::ZERO);
        std::iter::from_fn(|| {
            let (divisor, length) = tune.at(time)?;
            time += length;
            let hertz = divisor.map_or(0.0, |divisor| 1_193_182.0 / f64::from(divisor.get()));
            Some((hertz.round() as u32, length.as_millis()))
        })
        .collect()
    }

    fn pitches(text: &str) -> Vec<u32> {
        heard(&format!("ML{text}")).iter().map(|note| note.0).collect()
    }

    #[test]
    fn octaves_and_numbers_have_syncterm_s_pitches() {
        assert_eq!(pitches("C O0C <C >>C o2a O99C"), [1047, 65, 65, 262, 440, 4187]);
        assert_eq!(pitches("N0 N33 N72 P"), [65, 440, 0, 0]);
        assert_eq!(pitches("O2 C## D-- A+ B-"), [294, 262, 466, 466]);
    }

    #[test]
    fn lengths_follow_the_tempo_the_dot_and_the_manner() {
        assert_eq!(heard("O2A"), [(440, 437), (0, 62)]);
        assert_eq!(heard("O2 MS T60 A2"), [(440, 1500), (0, 500)]);
        assert_eq!(heard("O2 ML L8 A A.. A1"), [(440, 250), (440, 375), (440, 2000)]);
        assert_eq!(heard("O2 ML T1 L0 A"), [(440, 7500)]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_letter_lasts_longer_than_the_slowest_dotted_whole_note(
            text in "[A-GLMNOPST0-9.+#<> -]{0,60}"
        ) {
            let letters = text.bytes().filter(u8::is_ascii_alphabetic).count() as u32;
            let length = Mml::default().read(text.as_bytes()).length();
            prop_assert!(length <= Duration::from_millis(11_250) * letters);
        }
    }
}
