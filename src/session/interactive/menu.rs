//! The F12 menu.

use super::dialog::{Pressed, framed, rule};
use crate::hw::video::frame::TextFrame;
use crate::kit::Colour;
use crate::programs::launcher::next_speed;
use crate::session::input::Input;
use crate::session::monitor::glyphs;
use crate::session::settings::{Display, Keyboard, Monitor, Settings, Switch};

const WIDTH: usize = 46;
const VOLUME_STEP: u8 = 10;
/// This one restarts the PC, so it waits for Enter or for the menu to close.
const DISPLAY: &str = "display";

/// What the user has asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Set(&'static str, String),
    Screenshot,
    Inspect,
    Step,
    Reset,
    Close,
    Quit,
}

#[derive(Clone, Debug)]
enum Action {
    /// A setting, and the values that it goes through.
    Cycle(&'static str, &'static [&'static str]),
    Speed,
    Volume,
    Do(Choice),
}

#[derive(Clone, Debug)]
struct Item {
    label: &'static str,
    help: &'static str,
    action: Action,
}

fn items(settings: &Settings) -> Vec<Item> {
    use Action::{Cycle, Do};
    let (colour, phosphors) = Monitor::WORDS.split_at(2);
    let monitors = if settings.display == Display::Both { colour } else { Monitor::WORDS };
    let (cga, mda) = (settings.display != Display::Mda, settings.display != Display::Cga);
    let toggle = |name| Cycle(name, Switch::WORDS);
    let items = [
        (true, "Carry on", "Esc and F12 do this too", Do(Choice::Close)),
        (true, "Line speed", "Takes effect at once, even in a call", Action::Speed),
        (true, "Lights on the modem", "With the characters received each second", toggle("lights")),
        (true, "Display", "Changing the cards restarts the PC", Cycle(DISPLAY, Display::WORDS)),
        (cga, "CGA monitor", "What the colour card is plugged into", Cycle("monitor", monitors)),
        (mda, "MDA monitor", "The colour of its phosphor", Cycle("mono-monitor", phosphors)),
        (true, "Scan lines", "Best in a large window", toggle("scan-lines")),
        (cga, "Snow", "Flecks in 80-column text, as on IBM's CGA", toggle("snow")),
        (true, "Volume", "How loud the speaker is", Action::Volume),
        (true, "Mute", "Silences the speaker", toggle("mute")),
        (true, "Keyboard", "Whose codes the arrow keys send", Cycle("keyboard", Keyboard::WORDS)),
        (true, "Joystick by mouse", "The pointer in a window is stick 0", toggle("mouse-stick")),
        (true, "Inspect registers", "What each device holds", Do(Choice::Inspect)),
        (true, "Frame by frame", "Space then runs one frame", Do(Choice::Step)),
        (true, "Screenshot", "Saves a PNG in SHOTS on drive C", Do(Choice::Screenshot)),
        (true, "Reset", "Switches off and on again", Do(Choice::Reset)),
        (true, "Quit", "Switches off", Do(Choice::Quit)),
    ];
    let shown = items.into_iter().filter(|item| item.0);
    shown.map(|(_, label, help, action)| Item { label, help, action }).collect()
}

#[derive(Debug, Default)]
pub(super) struct Menu {
    chosen: usize,
    /// A display that has been picked but not yet fitted.
    display: Option<String>,
}

impl Menu {
    pub fn handle(&mut self, input: Input, settings: &Settings) -> Vec<Choice> {
        let key = match Pressed::of(input) {
            Pressed::Key(name) => name,
            Pressed::Letter(letter) => return self.jump(letter, settings),
        };
        let items = items(settings);
        match (key, items[self.chosen].action.clone()) {
            ("Up", _) => self.chosen = (self.chosen + items.len() - 1) % items.len(),
            ("Down" | "Tab", _) => self.chosen = (self.chosen + 1) % items.len(),
            ("Home", _) => self.chosen = 0,
            ("End", _) => self.chosen = items.len() - 1,
            ("Esc", _) => return self.close(Choice::Close),
            ("Enter" | "Space", Action::Do(choice)) => return self.close(choice),
            ("Enter", Action::Cycle(DISPLAY, _)) if self.display.is_some() => {
                return self.close(Choice::Close);
            }
            ("Left" | "Right" | "Enter" | "Space", action) => {
                return Vec::from_iter(self.change(&action, key != "Left", settings));
            }
            _ => {}
        }
        Vec::new()
    }

    /// Moves a setting on to its next value, or back to the one before.
    fn change(&mut self, action: &Action, up: bool, settings: &Settings) -> Option<Choice> {
        let (name, value) = match *action {
            Action::Speed => ("baud", next_speed(settings.baud, up).to_string()),
            Action::Volume if up => {
                ("volume", (settings.volume + VOLUME_STEP).min(100).to_string())
            }
            Action::Volume => ("volume", settings.volume.saturating_sub(VOLUME_STEP).to_string()),
            Action::Cycle(name, words) => {
                let value = self.value(name, settings);
                let index = words.iter().position(|word| *word == value).unwrap_or(0);
                (name, words[(index + if up { 1 } else { words.len() - 1 }) % words.len()].into())
            }
            Action::Do(_) => return None,
        };
        if name != DISPLAY {
            return Some(Choice::Set(name, value));
        }
        self.display = Some(value).filter(|value| *value != settings.display.to_string());
        None
    }

    pub fn panel(&self, settings: &Settings) -> TextFrame {
        use Colour::*;
        let rule = |left, right, title: &str| rule(left, right, title, WIDTH);
        let items = items(settings);
        let mut rows = vec![rule('╔', '╗', " Paused ")];
        for (index, item) in items.iter().enumerate() {
            let value = match item.action {
                Action::Cycle(name, _) => format!("◄ {} ►", self.value(name, settings)),
                Action::Speed => format!("◄ {} baud ►", settings.baud),
                Action::Volume => format!("◄ {}% ►", settings.volume),
                Action::Do(_) => String::new(),
            };
            let (inks, paper) =
                if index == self.chosen { ([White, Yellow], Blue) } else { ([Black, Blue], Grey) };
            let label = glyphs(&format!(" {:<20}", item.label), inks[0], paper);
            let value = glyphs(&format!("{value:>0$} ", WIDTH - 22), inks[1], paper);
            rows.push(framed([label, value].concat()));
        }
        rows.push(rule('╠', '╣', ""));
        rows.push(framed(glyphs(&format!("{:^WIDTH$}", items[self.chosen].help), Red, Grey)));
        rows.push(rule('╚', '╝', " ↑↓ choose  ←→ change  Enter do "));
        TextFrame { rows, cursor: None }
    }

    /// Moves to the next item that starts with a letter.
    fn jump(&mut self, letter: char, settings: &Settings) -> Vec<Choice> {
        let items = items(settings);
        let mut after = (1..=items.len()).map(|step| (self.chosen + step) % items.len());
        let found =
            after.find(|&index| items[index].label.starts_with(letter.to_ascii_uppercase()));
        self.chosen = found.unwrap_or(self.chosen);
        Vec::new()
    }

    fn value(&self, name: &str, settings: &Settings) -> String {
        let picked = self.display.clone().filter(|_| name == DISPLAY);
        picked.or_else(|| settings.value(name)).unwrap_or_default()
    }

    fn close(&mut self, choice: Choice) -> Vec<Choice> {
        let display = self.display.take().map(|display| Choice::Set(DISPLAY, display));
        [choice].into_iter().chain(display).chain([Choice::Close]).collect()
    }
}
