//! The built-in character ROM, laid out as IBM's from the glyphs of the `ibm437` crate.

use std::sync::{Arc, LazyLock};

use ibm437::{IBM437_8X8_BOLD_DATA, IBM437_8X8_REGULAR_DATA, IBM437_9X14_REGULAR_DATA};

use super::cp437;
use crate::hw::video::char_rom::{CGA_THICK, CGA_THIN, CharRom, MDA_LOWER, MDA_UPPER};

pub(crate) static BUILT_IN: LazyLock<Arc<CharRom>> = LazyLock::new(|| {
    let mut rom = [0; CharRom::SIZE];
    for code in 1..=255 {
        let glyph = ibm437::char_offset_impl(cp437::to_char(code));
        let at = 8 * usize::from(code);
        for line in 0..8 {
            rom[CGA_THIN + at + line] = dots(IBM437_8X8_REGULAR_DATA, (8, 8), glyph, line);
            rom[CGA_THICK + at + line] = dots(IBM437_8X8_BOLD_DATA, (8, 8), glyph, line);
        }
        for line in 0..14 {
            let half = if line < 8 { MDA_UPPER } else { MDA_LOWER };
            rom[half + at + line % 8] = dots(IBM437_9X14_REGULAR_DATA, (9, 14), glyph, line);
        }
    }
    Arc::new(CharRom(rom))
});

/// The first eight dots of one line of a glyph, from a bit-packed sheet of them.
fn dots(sheet: &[u8], (width, height): (usize, usize), glyph: usize, line: usize) -> u8 {
    let per_row = ibm437::CHARS_PER_ROW;
    let first = ((glyph / per_row * height + line) * per_row + glyph % per_row) * width;
    (first..first + 8).fold(0, |dots, bit| dots << 1 | sheet[bit / 8] >> (7 - bit % 8) & 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_has_the_checksum_of_ibms_rom() {
        assert_eq!(crc32fast::hash(&super::BUILT_IN.0), 0x0BF5_6D70);
    }
}
