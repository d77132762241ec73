//! Between the PC's code page 437 and what a caller's terminal speaks.

use crate::bios::cp437;
use crate::kit::ansi::is_control;
use crate::kit::text::by_letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Charset {
    Cp437,
    Utf8,
    Ascii,
}

impl Charset {
    pub const ALL: [Self; 3] = [Self::Cp437, Self::Utf8, Self::Ascii];

    pub fn name(self) -> &'static str {
        ["cp437", "utf8", "ascii"][self as usize]
    }

    /// The bytes for one of the PC's codes. ASCII text and the terminal's controls are the same in
    /// all three. The other codes below 32 are glyphs, such as ♥.
    pub fn encode(self, code: u8) -> impl Iterator<Item = u8> {
        let mut bytes = [code; 4];
        let mut length = 1;
        let is_common = is_control(code) || (b' '..=b'~').contains(&code);
        match self {
            Self::Utf8 if !is_common => {
                length = cp437::to_char(code).encode_utf8(&mut bytes).len();
            }
            Self::Ascii if !is_common => bytes[0] = cp437::to_ascii(code),
            _ => {}
        }
        bytes.into_iter().take(length)
    }
}

/// Turns what a caller types into the PC's codes.
#[derive(Debug, Default)]
pub(crate) struct CharDecoder {
    /// The start of a UTF-8 character.
    partial: Vec<u8>,
}

impl CharDecoder {
    /// A terminal that is sent ASCII may yet type more, and today that is UTF-8.
    pub fn decode(&mut self, charset: Charset, byte: u8, codes: &mut impl Extend<u8>) {
        let continues = byte & 0xC0 == 0x80;
        if !continues {
            self.partial.clear();
        }
        if charset == Charset::Cp437 || byte.is_ascii() {
            return codes.extend([byte]);
        }
        self.partial.push(byte);
        match str::from_utf8(&self.partial) {
            Err(error) if error.error_len().is_none() => return,
            Err(_) => {}
            // A picture such as ♪ has the code of a control, which nobody typed.
            Ok(text) => {
                codes.extend(cp437::encode(&by_letter(text)).filter(|c| !c.is_ascii_control()))
            }
        }
        self.partial.clear();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn decode(charset: Charset, bytes: &[u8]) -> Vec<u8> {
        let (mut decoder, mut codes) = (CharDecoder::default(), Vec::new());
        bytes.iter().for_each(|&byte| decoder.decode(charset, byte, &mut codes));
        codes
    }

    #[test]
    fn each_charset_has_its_own_form_of_a_box() {
        let sent = |charset: Charset| b"\x1B\xC4\x82".iter().flat_map(move |&c| charset.encode(c));
        let forms = Charset::ALL.map(|charset| sent(charset).collect::<Vec<_>>());
        assert_eq!(forms, [b"\x1B\xC4\x82", "\x1B─é".as_bytes(), b"\x1B-e"]);
    }

    #[test]
    fn low_glyphs_are_glyphs_in_each_charset_and_controls_stay_controls() {
        let codes = b"\x01\x03\x10\x11\x0E\x7F\x07\x08\t\n\x0C\r";
        let sent = |charset: Charset| Vec::from_iter(codes.iter().flat_map(|&c| charset.encode(c)));
        let utf8 = "☺♥►◄♫⌂\x07\x08\t\n\x0C\r".as_bytes();
        assert_eq!(Charset::ALL.map(sent), [codes, utf8, b"o*><~^\x07\x08\t\n\x0C\r"]);
    }

    #[test]
    fn typed_utf8_becomes_the_nearest_codes_and_never_a_control() {
        assert_eq!(decode(Charset::Utf8, "Zoë Ł♪←\r".as_bytes()), b"Zo\x89 L\r");
        assert_eq!(decode(Charset::Utf8, b"\xE2\x94a\xA9\xFFb"), b"ab");
        assert_eq!(decode(Charset::Cp437, b"\xC3\xA9"), b"\xC3\xA9");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn what_is_sent_can_be_typed_back_after_any_noise(noise: Vec<u8>, code in 0..=0xFE_u8) {
            let bytes: Vec<_> = noise.into_iter().chain(Charset::Utf8.encode(code)).collect();
            // A low glyph cannot be typed, since its code would be taken for a control key.
            prop_assume!(is_control(code) || !code.is_ascii_control());
            prop_assert_eq!(decode(Charset::Utf8, &bytes).pop(), Some(code));
        }
    }
}
