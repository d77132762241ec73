//! The game's sounds, as far as the player wants them.

mod effects;
mod status;

use std::collections::HashMap;
use std::collections::hash_map::Entry::Vacant;

use beigebox::kit::sound::{Speaker, Tune};
use beigebox::{Pc, Result};

pub use self::effects::Effect;
pub use self::status::{Setting, Status};

pub struct Audio {
    pub status: Status,
    /// All that may be heard, whatever the status.
    pub most: Setting,
    speaker: Speaker,
    tunes: HashMap<Effect, Tune>,
}

impl Audio {
    pub fn new(pc: &Pc) -> Self {
        let (status, speaker) = (Status::default(), Speaker::new(pc));
        Self { status, most: Setting::All, speaker, tunes: HashMap::new() }
    }

    pub fn play(&mut self, effect: Effect) -> Result<()> {
        if let Some(tune) = self.wanted(effect)? {
            self.speaker.play(&tune, effect.rank().0);
        }
        Ok(())
    }

    /// Sets the sound that goes on beneath the others.
    pub fn background(&mut self, effect: Option<Effect>) -> Result<()> {
        let priority = Effect::Siren(0).rank().0;
        match effect.map_or(Ok(None), |effect| self.wanted(effect))? {
            Some(tune) => self.speaker.repeat(&tune, priority),
            None => self.speaker.stop(priority),
        }
        Ok(())
    }

    /// F10 in a game or the demonstration.
    pub fn toggle(&mut self) {
        self.status.toggle(self.most);
        self.silence();
    }

    pub fn silence(&mut self) {
        self.speaker.silence();
    }

    pub fn update(&mut self) {
        self.speaker.update();
    }

    fn wanted(&mut self, effect: Effect) -> Result<Option<Tune>> {
        if effect.rank().1 > self.status.now.min(self.most) {
            return Ok(None);
        }
        if let Vacant(place) = self.tunes.entry(effect) {
            place.insert(effect.tune()?);
        }
        Ok(self.tunes.get(&effect).cloned())
    }
}
