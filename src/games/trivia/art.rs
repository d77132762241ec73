//! What both versions draw with: TM.FNT, and the machine's faces.

use std::collections::HashMap;

use beigebox::Result;
use beigebox::kit::Font;
use beigebox::kit::graphics::{Bitmap, Sheet};

const FACES: &[u8] = include_bytes!("../../../fonts/trivia-faces.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mood {
    Calm,
    Curious,
    Anxious,
    Glad,
    Sorry,
}

/// The faces that each mood goes through, and for how many frames each stays.
const FILMS: [(Mood, &[(&str, usize)]); 5] = [
    (Mood::Calm, &[("calm", 18), ("blink", 1), ("calm", 9), ("left", 5), ("right", 5)]),
    (Mood::Curious, &[("left", 7), ("right", 7), ("left", 7), ("right", 6), ("blink", 1)]),
    (Mood::Anxious, &[("fret", 1), ("fidget", 1)]),
    (Mood::Glad, &[("grin", 2), ("laugh", 2)]),
    (Mood::Sorry, &[("sorry", 6), ("sorrier", 4)]),
];

#[derive(Clone, Debug)]
pub struct Art {
    pub font: Font,
    films: HashMap<Mood, Vec<Bitmap>>,
}

impl Art {
    pub fn new(font: Font) -> Result<Self> {
        let sheet = Sheet::decode("trivia-faces.txt", FACES)?;
        let mut films: HashMap<_, Vec<_>> = HashMap::new();
        for (mood, faces) in FILMS {
            for &(name, frames) in faces {
                films.entry(mood).or_default().extend(vec![sheet.get(name)?; frames]);
            }
        }
        Ok(Self { font, films })
    }

    /// 16 dots by 8.
    pub fn face(&self, mood: Mood, frame: usize) -> &Bitmap {
        let film = &self.films[&mood];
        &film[frame % film.len()]
    }
}

/// Whether one of a panel's lamps is lit. They change at random, and not all at once.
pub fn twinkles(lamp: usize, frame: usize) -> bool {
    let moment = (frame + lamp) / 4;
    beigebox::Chance::new(((lamp as u64) << 32) + moment as u64).below(2) == 0
}
