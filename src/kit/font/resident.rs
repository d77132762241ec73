//! A font as it lies in the PC's memory, where the host's screen reader finds it.
//!
//! It is a stamp of magic and checksum, the height, and for each of the 256 codes a width and
//! sixteen columns, all as words.

use super::Font;
use crate::Pc;
use crate::bios::equipment;

const VECTOR: u32 = 4 * 0x43;
const MAGIC: [u8; 4] = *b"FONT";
const STAMP_BYTES: u32 = 8;
const GLYPH_WORDS: usize = 17;
const BODY_BYTES: usize = 2 * (1 + 256 * GLYPH_WORDS);
const KIB_TAKEN: u16 = 9;

pub(super) fn install(font: &Font, pc: &Pc) {
    let mut words = vec![font.height as u16];
    for glyph in &font.glyphs {
        words.push(glyph.len() as u16);
        words.extend(glyph.iter().chain(&[0; GLYPH_WORDS]).take(GLYPH_WORDS - 1));
    }
    let body: Vec<_> = words.into_iter().flat_map(u16::to_le_bytes).collect();
    let segment = equipment::memory_kib(pc).wrapping_sub(KIB_TAKEN).wrapping_mul(64);
    let checksum = crc32fast::hash(&body).to_le_bytes();
    pc.write(u32::from(segment) << 4, &[&MAGIC[..], &checksum, &body].concat());
    pc.write(VECTOR, &(u32::from(segment) << 16).to_le_bytes());
}

/// Which font is installed. It is quick to get, unlike the font.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    body: u32,
    checksum: [u8; 4],
}

impl Stamp {
    pub fn find(read: &mut impl FnMut(u32, &mut [u8])) -> Option<Self> {
        let mut four = |address| {
            let mut bytes = [0; 4];
            read(address, &mut bytes);
            bytes
        };
        let pointer = u32::from_le_bytes(four(VECTOR));
        let address = (pointer >> 16 << 4) + (pointer & 0xFFFF);
        (four(address) == MAGIC)
            .then(|| Self { body: address + STAMP_BYTES, checksum: four(address + 4) })
    }

    /// `None` if the guest has since written over it.
    pub fn font(self, read: &mut impl FnMut(u32, &mut [u8])) -> Option<Font> {
        let mut body = vec![0; BODY_BYTES];
        read(self.body, &mut body);
        let words: Vec<_> = body.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let glyph = |slot: &[u16]| slot[1..].get(..slot[0].into()).map(Vec::from);
        let glyphs = words[1..].chunks(GLYPH_WORDS).map(glyph).collect::<Option<_>>()?;
        let whole = crc32fast::hash(&body).to_le_bytes() == self.checksum;
        (whole && (1..=16).contains(&words[0])).then(|| Font { height: words[0].into(), glyphs })
    }
}
