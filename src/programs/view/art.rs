//! A text or ANSI file, and the SAUCE record that may follow it.

use crate::Problem;
use crate::bios::cp437;
use crate::kit::ansi::COLUMNS;
use crate::kit::text;

const END_OF_FILE: u8 = 0x1A;

const SAUCE_SIZE: usize = 128;
const TITLE: std::ops::Range<usize> = 7..42;
const AUTHOR: std::ops::Range<usize> = 42..62;
const GROUP: std::ops::Range<usize> = 62..82;
const DATA_TYPE: usize = 94;
const FILE_TYPE: usize = 95;
const WIDTH: usize = 96;
const COMMENT_LINES: usize = 104;
const FLAGS: usize = 105;
const ICE_COLOURS: u8 = 0x01;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Art {
    /// What goes down the line, in code page 437.
    pub bytes: Vec<u8>,
    pub caption: String,
    /// The column at which it expects lines to wrap.
    pub width: usize,
    /// Blinking means bright paper.
    pub ice: bool,
}

impl Art {
    pub const SIZE_LIMIT: usize = 8 << 20;

    pub fn parse(name: &str, file: &[u8]) -> Result<Self, Problem> {
        let (body, sauce) = match file.split_last_chunk::<SAUCE_SIZE>() {
            Some((body, sauce)) if sauce.starts_with(b"SAUCE") => (body, Some(sauce)),
            _ => (file, None),
        };
        let mut art = Self { bytes: Vec::new(), caption: name.into(), width: COLUMNS, ice: false };
        let body = sauce
            .map_or(Ok(body), |sauce| art.apply(sauce, body))
            .map_err(|cause| Problem::new(name, cause))?;
        let shown = body.split(|&byte| byte == END_OF_FILE).next().unwrap_or(body);
        let is_utf16 = matches!(body, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
        art.bytes = if is_utf16 || !shown.is_ascii() && str::from_utf8(shown).is_ok() {
            let text = text::plain(&text::unicode(name, body)?);
            text.chars()
                .map(|c| if c.is_ascii() { c as u8 } else { cp437::from_char(c).unwrap_or(b'?') })
                .collect()
        } else {
            shown.into()
        };
        Ok(art)
    }

    /// Takes in a SAUCE record, and returns the body without its comments.
    fn apply<'a>(
        &mut self,
        sauce: &[u8; SAUCE_SIZE],
        body: &'a [u8],
    ) -> Result<&'a [u8], &'static str> {
        match (sauce[DATA_TYPE], sauce[FILE_TYPE]) {
            (0, _) => {}
            // ASCII, ANSI and ANSI animation.
            (1, 0..=2) => {
                let width = u16::from_le_bytes([sauce[WIDTH], sauce[WIDTH + 1]]);
                self.width = if width == 0 { COLUMNS } else { width.into() };
                self.ice = sauce[FLAGS] & ICE_COLOURS != 0;
            }
            _ => return Err("its SAUCE record says that it is neither text nor ANSI"),
        }
        let [title, author, group] = [TITLE, AUTHOR, GROUP].map(|field| {
            sauce[field]
                .iter()
                .map(|&code| cp437::to_char(code))
                .collect::<String>()
                .trim()
                .to_owned()
        });
        if !title.is_empty() {
            self.caption = title;
        }
        for (joint, name) in
            [(" by ", author), (" / ", group)].iter().filter(|part| !part.1.is_empty())
        {
            self.caption += &format!("{joint}{name}");
        }
        let comments = body.len().checked_sub(5 + 64 * usize::from(sauce[COMMENT_LINES]));
        Ok(comments.filter(|&at| body[at..].starts_with(b"COMNT")).map_or(body, |at| &body[..at]))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn sauce(kind: [u8; 2], width: u8, comments: u8, flags: u8) -> Vec<u8> {
        let mut record =
            format!("SAUCE00{:35}{:20}{:20}19940101", "Dusk", "Someone", "").into_bytes();
        record.resize(SAUCE_SIZE, 0);
        [record[DATA_TYPE], record[FILE_TYPE]] = kind;
        [record[WIDTH], record[COMMENT_LINES], record[FLAGS]] = [width, comments, flags];
        record
    }

    #[test]
    fn sauce_and_its_comments_are_read_and_not_shown() {
        let file = [b"\xDBart", &b"COMNT"[..], &[b'c'; 64], &sauce([1, 1], 40, 1, 1)].concat();
        let expected = Art {
            bytes: b"\xDBart".into(),
            caption: "Dusk by Someone".into(),
            width: 40,
            ice: true,
        };
        assert_eq!(Art::parse("A.ANS", &file), Ok(expected));
    }

    #[test]
    fn it_stops_at_ctrl_z_and_spells_unicode_in_the_code_page() {
        assert_eq!(Art::parse("A", b"a\r\n\x1Ab").unwrap().bytes, b"a\r\n");
        assert_eq!(
            Art::parse("A", "\u{FEFF}\x1B[1m░é’".as_bytes()).unwrap().bytes,
            b"\x1B[1m\xB0\x82'"
        );
    }

    #[test]
    fn a_picture_of_another_kind_is_refused() {
        let refusal = Art::parse("A.XB", &sauce([6, 0], 80, 0, 0)).unwrap_err().to_string();
        assert_eq!(refusal, "A.XB: its SAUCE record says that it is neither text nor ANSI");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn no_record_makes_it_send_a_ctrl_z_or_wrap_at_nothing(body: Vec<u8>, fields: [u8; 3]) {
            let file = [body, sauce([1, 1], fields[0], fields[1] % 3, fields[2])].concat();
            if let Ok(art) = Art::parse("A", &file) {
                prop_assert!(art.width > 0 && !art.bytes.contains(&END_OF_FILE));
            }
        }
    }
}
