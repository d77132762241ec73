//! Talking to the caller on a screen that scrolls, as the Loader and the sysop's modules do.

use beigebox::Result;
use beigebox::bios::keyboard::Key;
use beigebox::kit::door::{Field, Page, Reply};

use super::config::palette::Role::Strong;
use super::view::look::{Look, Pause};
use super::visit::Visit;

impl Visit<'_> {
    pub fn write(&mut self, write: impl FnOnce(&mut Page, &Look)) {
        self.stage.forget();
        write(self.door.out(), &self.look);
    }

    pub fn line(&mut self, marked: &str) {
        self.write(|page, look| look.paragraph(page, marked));
    }

    /// Sends what has been written a screen at a time, then waits for a key. A key cuts it short.
    pub async fn read_on(&mut self) -> Result<()> {
        self.write(|page, look| look.pause(page.text("\n"), Pause::Reading));
        self.door.read_on().await
    }

    /// Waits for one of `keys`, and echoes it.
    pub async fn choose(&mut self, question: &str, keys: &str) -> Result<char> {
        self.write(|page, look| look.text(page, question));
        let key = self.door.key_among(keys).await?;
        self.line(&Strong.on(key.to_string().trim()));
        Ok(key)
    }

    /// `usual` is what Enter means.
    pub async fn confirm(&mut self, question: &str, usual: bool) -> Result<bool> {
        self.write(|page, look| look.text(page, &yes_or_no(question, usual)));
        self.door.out().ink(self.look.colour(Strong));
        let is_yes = self.door.confirm(usual, Reply::Key).await?;
        self.door.out().text("\n");
        Ok(is_yes)
    }

    /// Reads a line, which starts as `text`.
    pub async fn ask(&mut self, question: &str, limit: usize, text: &str) -> Result<String> {
        self.write(|page, look| look.text(page, question));
        self.door.out().ink(self.look.colour(Strong));
        let mut field = Field::new(limit).starting_with(text);
        if !self.look.is_ibm() {
            field = field.filter(|character| character.is_ascii().then_some(character));
        }
        Ok(self.door.read_line(field).await?.trim().into())
    }
}

pub fn yes_or_no(question: &str, usual: bool) -> String {
    format!("{question} {} ", if usual { "[Y/n]" } else { "[y/N]" })
}

/// Applies a key to a line that is drawn by its asker, and not echoed by the door.
pub fn edit(typed: &mut String, key: Key, limit: usize) {
    match key {
        Key::Backspace | Key::Delete => _ = typed.pop(),
        Key::Ctrl('U' | 'X') => typed.clear(),
        Key::Char(character) if typed.chars().count() < limit => typed.push(character),
        _ => {}
    }
}
