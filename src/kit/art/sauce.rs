//! SAUCE: the record at the end of a picture that says what it is.

use std::ops::Range;

use crate::bios::cp437;

pub(super) const SIZE: usize = 128;
const TITLE: Range<usize> = 7..42;
const AUTHOR: Range<usize> = 42..62;
const GROUP: Range<usize> = 62..82;
const DATA_TYPE: usize = 94;
const FILE_TYPE: usize = 95;
const WIDTH: usize = 96;
const COMMENT_LINES: usize = 104;
const FLAGS: usize = 105;
const FONT: usize = 106;
const ICE_COLOURS: u8 = 0x01;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sauce<'a>(&'a [u8; SIZE]);

impl<'a> Sauce<'a> {
    /// What comes before the record and its comments, and the record if there is one.
    pub fn split(file: &'a [u8]) -> (&'a [u8], Option<Self>) {
        match file.split_last_chunk() {
            Some((body, record)) if record.starts_with(b"SAUCE") => {
                let comments = body.len().checked_sub(5 + 64 * usize::from(record[COMMENT_LINES]));
                let comments = comments.filter(|&at| body[at..].starts_with(b"COMNT"));
                (&body[..comments.unwrap_or(body.len())], Some(Self(record)))
            }
            _ => (file, None),
        }
    }

    /// Whether it is for something else, such as a bitmap.
    pub fn is_foreign(self) -> bool {
        self.0[DATA_TYPE] != 0 && !self.is_text()
    }

    pub fn width(self) -> Option<usize> {
        let width = u16::from_le_bytes([self.0[WIDTH], self.0[WIDTH + 1]]);
        (self.is_text() && width != 0).then_some(width.into())
    }

    pub fn has_ice_colours(self) -> bool {
        self.is_text() && self.0[FLAGS] & ICE_COLOURS != 0
    }

    /// The Amiga's fonts are Latin-1.
    pub fn is_amiga(self) -> bool {
        self.0[FONT..].starts_with(b"Amiga")
    }

    /// Its title, or else `name`, and who made it.
    pub fn caption(self, name: &str) -> String {
        let [title, author, group] = [TITLE, AUTHOR, GROUP].map(|field| {
            let text: String = self.0[field].iter().map(|&code| cp437::to_char(code)).collect();
            text.trim().to_owned()
        });
        let mut caption = if title.is_empty() { name.into() } else { title };
        for (joint, name) in [(" by ", author), (" / ", group)] {
            if !name.is_empty() {
                caption += &format!("{joint}{name}");
            }
        }
        caption
    }

    /// ASCII, ANSI or an ANSI animation.
    fn is_text(self) -> bool {
        matches!((self.0[DATA_TYPE], self.0[FILE_TYPE]), (1, 0..=2))
    }
}
