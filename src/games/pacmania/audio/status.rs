//! Which sounds are wanted, and F10's three sets of rules.

/// In order of how much is heard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Off,
    NoDots,
    NoSiren,
    #[default]
    All,
}

impl Setting {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "All sounds off",
            Self::NoDots => "Dot sounds off",
            Self::NoSiren => "Siren off",
            Self::All => "All sounds on",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub now: Setting,
    /// The menu's setting, which F10 in play comes back to.
    chosen: Setting,
}

impl Status {
    /// F10 at the menu.
    pub fn cycle(&mut self) {
        self.chosen = match self.now {
            Setting::All => Setting::Off,
            Setting::Off => Setting::NoDots,
            Setting::NoDots => Setting::NoSiren,
            Setting::NoSiren => Setting::All,
        };
        self.now = self.chosen;
    }

    /// F10 in play, where `most` is all that can be heard.
    pub fn toggle(&mut self, most: Setting) {
        self.now = match (self.now, self.chosen) {
            (Setting::Off, Setting::Off) => most,
            (Setting::Off, chosen) => chosen,
            (now, chosen) => {
                // The demonstration may have left the menu showing what was never chosen there.
                self.chosen = if now == most { chosen } else { now };
                Setting::Off
            }
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_comes_back_to_what_the_demonstration_left_on_the_menu() {
        let mut status = Status::default();
        status.cycle();
        for most in [Setting::NoDots, Setting::All, Setting::All] {
            status.toggle(most);
        }
        assert_eq!(status.now, Setting::NoDots);
    }
}
