//! A value with a label, which reads and writes as text: a line of WOF.CFG or of an editor.

use std::ops::RangeInclusive;

use beigebox::kit::Colour;

use super::palette;

/// Tidies a text, or says what is wrong with it.
pub type Tidy = fn(&str) -> Result<String, String>;

pub struct Field<'a> {
    pub label: String,
    /// One line for the editor's foot.
    pub help: &'static str,
    /// Which of its editor's screens it is on.
    pub screen: usize,
    pub value: Value<'a>,
}

pub enum Value<'a> {
    Choice(&'a mut dyn Choice),
    Number(&'a mut u32, RangeInclusive<u32>),
    Text(&'a mut String, Tidy),
    /// Text with `\cN` colour codes.
    Prompt(&'a mut String, Tidy),
    /// Text that is not shown until it is edited.
    Secret(&'a mut String, Tidy),
    Character(&'a mut char, Tidy),
    Colour(&'a mut Colour, Vec<Colour>),
}

/// One of a few named values.
pub trait Choice {
    fn names(&self) -> &'static [&'static str];
    fn index(&self) -> usize;
    fn choose(&mut self, index: usize);
}

/// The variants must be given in the order of their declaration.
macro_rules! choice {
    ($kind:ty: $($variant:ident $name:literal),*) => {
        impl field::Choice for $kind {
            fn names(&self) -> &'static [&'static str] {
                &[$($name),*]
            }

            fn index(&self) -> usize {
                *self as usize
            }

            fn choose(&mut self, index: usize) {
                *self = [$(Self::$variant),*][index];
            }
        }
    };
}
pub(super) use choice;

impl Choice for bool {
    fn names(&self) -> &'static [&'static str] {
        &["No", "Yes"]
    }

    fn index(&self) -> usize {
        usize::from(*self)
    }

    fn choose(&mut self, index: usize) {
        *self = index == 1;
    }
}

impl<'a> Field<'a> {
    pub fn new(
        screen: usize,
        label: impl Into<String>,
        value: Value<'a>,
        help: &'static str,
    ) -> Self {
        Self { label: label.into(), help, screen, value }
    }

    pub fn is_called(&self, label: &str) -> bool {
        alike(&self.label, label)
    }

    pub fn get(&self) -> String {
        match &self.value {
            Value::Choice(choice) => choice.names()[choice.index()].into(),
            Value::Number(number, _) => number.to_string(),
            Value::Text(text, _) | Value::Prompt(text, _) | Value::Secret(text, _) => {
                text.to_string()
            }
            Value::Character(character, _) => character.to_string(),
            Value::Colour(colour, _) => palette::name(**colour).into(),
        }
    }

    /// The values that it can take, if they are few enough to step through.
    pub fn options(&self) -> Vec<&'static str> {
        match &self.value {
            Value::Choice(choice) => choice.names().into(),
            Value::Colour(_, allowed) => allowed.iter().copied().map(palette::name).collect(),
            _ => Vec::new(),
        }
    }

    pub fn set(&mut self, text: &str) -> Result<(), String> {
        let options = self.options();
        let chosen = options.iter().position(|option| alike(option, text));
        let chosen = chosen.ok_or_else(|| format!("it must be one of {}", options.join(", ")));
        match &mut self.value {
            Value::Choice(choice) => choice.choose(chosen?),
            Value::Colour(colour, allowed) => **colour = allowed[chosen?],
            Value::Number(number, range) => {
                let read = text.trim().parse().ok().filter(|read| range.contains(read));
                let (least, most) = (range.start(), range.end());
                **number = read.ok_or(format!("it must be a number from {least} to {most}"))?;
            }
            Value::Text(kept, tidy) | Value::Prompt(kept, tidy) | Value::Secret(kept, tidy) => {
                **kept = tidy(text.trim())?;
            }
            Value::Character(kept, tidy) => {
                **kept = tidy(text.trim())?.chars().next().unwrap_or(**kept)
            }
        }
        Ok(())
    }
}

/// Case and spacing do not matter.
fn alike(one: &str, other: &str) -> bool {
    let bare = |text: &str| text.split_whitespace().collect::<String>().to_ascii_lowercase();
    bare(one) == bare(other)
}
