//! What each command does to a session.

use std::path::Path;

use super::Session;
use crate::hw::video::Adapter;
use crate::hw::video::frame::View;
use crate::kit::telephone::Exchange;
use crate::line::End;
use crate::session::command::{Command, Focus};
use crate::session::output::cannot_write;
use crate::session::picture::Image;

impl Session {
    /// Carries out a command now, in no time. Returns what it prints, or why it failed.
    pub fn apply(&mut self, command: &Command) -> Result<Option<String>, String> {
        let printed = match command {
            Command::Screen => Some(self.screen()),
            Command::Time => Some(format!("{:.6}", self.elapsed.as_secs_f64())),
            Command::In(port) => Some(format!(
                "{:02X}",
                self.with_machine(|pc| pc.operate(|bus| bus.read_port(*port)))
            )),
            Command::Peek(address, length) => {
                let mut bytes = vec![0; *length];
                self.with_machine(|pc| pc.inspect(|bus| bus.read_memory(*address, &mut bytes)));
                Some(bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "))
            }
            _ => self.act(command).map(|()| None)?,
        };
        self.record(command);
        Ok(printed)
    }

    fn act(&mut self, command: &Command) -> Result<(), String> {
        match command {
            Command::Key(key, down) => {
                self.with_machine(|pc| pc.operate(|bus| bus.set_key(*key, *down)))
            }
            Command::Out(port, value) => {
                self.with_machine(|pc| pc.operate(|bus| bus.write_port(*port, *value)));
            }
            Command::Poke(address, bytes) => {
                self.with_machine(|pc| pc.operate(|bus| bus.write_memory(*address, bytes)));
            }
            Command::Stick(socket, _) | Command::Button(socket, ..)
                if *socket >= self.settings.joysticks =>
            {
                return Err(format!(
                    "stick {socket} is not plugged in; use --joysticks {}",
                    socket + 1
                ));
            }
            Command::Stick(socket, position) => {
                self.grips[*socket].position = *position;
                self.fit();
            }
            Command::Button(socket, button, down) => {
                self.grips[*socket].pressed[*button] = *down;
                self.fit();
            }
            Command::HangUp => self.exchange.drop_carrier(self.now()),
            Command::Focus(focus) => self.focus(*focus)?,
            Command::Screenshot(path) => {
                let image = Image::of(&self.raster(View::Picture));
                self.save(&image, path)?;
            }
            Command::Photo(path) => {
                let image = self.photo();
                self.save(&image, path)?;
            }
            Command::Set(name, value) => self.set(name, value)?,
            Command::Reset => self.reset(),
            Command::Mark(name) => self.mark(name),
            Command::Screen | Command::Time | Command::In(_) | Command::Peek(..) => {}
        }
        Ok(())
    }

    fn save(&self, image: &Image, path: &Path) -> Result<(), String> {
        let saved = image.to_png().and_then(|png| (self.setup.save_picture)(path, &png));
        saved.map_err(|error| cannot_write(path, error))
    }

    fn focus(&mut self, focus: Focus) -> Result<(), String> {
        let adapter = match focus {
            Focus::Caller | Focus::Sysop => {
                self.end = if focus == Focus::Caller { End::Caller } else { End::Answerer };
                self.trail.clear();
                return Ok(());
            }
            Focus::Mda => Adapter::Mda,
            Focus::Cga => Adapter::Cga,
        };
        if !self.settings.display.adapters().contains(&adapter) {
            return Err(format!("no {focus} is fitted; use --display {focus} or --display both"));
        }
        self.adapter = Some(adapter);
        Ok(())
    }

    /// Changing the cards means switching off, so it resets the machine.
    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let before = self.settings();
        self.settings = before.clone();
        self.settings.set(name, value)?;
        if self.settings.baud != before.baud {
            self.exchange.set_baud(self.settings.baud);
        }
        if self.settings.display == before.display {
            self.fit()
        } else {
            self.reset()
        }
        Ok(())
    }
}
