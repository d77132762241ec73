//! The colours that the colour editor changes, and the `\cN` codes of the key prompts.

use beigebox::kit::Colour::{self, *};

use super::Version;

/// In the order of ANSI's numbers, which `\c0` to `\cf` follow.
const COLOURS: [(Colour, &str); 16] = [
    (Black, "Black"),
    (Red, "Red"),
    (Green, "Green"),
    (Brown, "Brown"),
    (Blue, "Blue"),
    (Magenta, "Magenta"),
    (Cyan, "Cyan"),
    (Grey, "Grey"),
    (DarkGrey, "Dark Grey"),
    (LightRed, "Light Red"),
    (LightGreen, "Light Green"),
    (Yellow, "Yellow"),
    (LightBlue, "Light Blue"),
    (LightMagenta, "Light Magenta"),
    (LightCyan, "Light Cyan"),
    (White, "White"),
];

/// What a colour is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Strong,
    Heading,
    Key,
    Money,
    Bad,
    Faint,
    Frame,
    /// This and the next are papers, under black.
    Tile,
    Board,
}

impl Role {
    pub const ALL: [Self; 10] = [
        Self::Text,
        Self::Strong,
        Self::Heading,
        Self::Key,
        Self::Money,
        Self::Bad,
        Self::Faint,
        Self::Frame,
        Self::Tile,
        Self::Board,
    ];

    /// The colours in which it can be read. With eight colours, dark grey is black.
    pub fn allowed(self, version: Version) -> Vec<Colour> {
        let end = if matches!(self, Self::Tile | Self::Board) { 8 } else { 16 };
        let colours = COLOURS[1..end].iter().map(|named| named.0);
        colours.filter(|&colour| colour != DarkGrey || version == Version::Ibm).collect()
    }
}

/// A colour for each [`Role`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub [Colour; Role::ALL.len()]);

impl Palette {
    pub fn new(version: Version) -> Self {
        let (faint, frame) =
            if version == Version::Ibm { (DarkGrey, LightBlue) } else { (Cyan, Magenta) };
        Self([Grey, White, Yellow, LightCyan, LightGreen, LightRed, faint, frame, Grey, Green])
    }

    pub fn of(&self, role: Role) -> Colour {
        self.0[role as usize]
    }
}

pub fn name(colour: Colour) -> &'static str {
    COLOURS.iter().find(|named| named.0 == colour).map_or("", |named| named.1)
}

/// A prompt's stretches of text, each with the colour that its code asks for. Each but the first
/// follows one code; a backslash that starts no code is text.
pub fn spans(prompt: &str) -> Vec<(Option<Colour>, String)> {
    let mut spans = vec![(None, String::new())];
    let characters: Vec<_> = prompt.chars().collect();
    let mut rest = &characters[..];
    while let [first, others @ ..] = rest {
        rest = others;
        if let ('\\', ['c' | 'C', digit, after @ ..]) = (first, others)
            && let Some(number) = digit.to_digit(16)
        {
            spans.push((Some(COLOURS[number as usize].0), String::new()));
            rest = after;
        } else if let Some(span) = spans.last_mut() {
            span.1.push(*first);
        }
    }
    spans
}
