//! The 8 KiB character ROM that both cards carry, out of the CPU's reach.

/// Where the MDA's lines 0 to 7 and 8 to 13 are, and the CGA's thin and thick faces.
pub(crate) const MDA_UPPER: usize = 0x0000;
pub(crate) const MDA_LOWER: usize = 0x0800;
pub(crate) const CGA_THIN: usize = 0x1000;
pub(crate) const CGA_THICK: usize = 0x1800;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CharRom(pub [u8; CharRom::SIZE]);

impl CharRom {
    pub const SIZE: usize = 8192;

    /// Eight dots of a glyph, the leftmost in bit 7.
    pub fn mda_dots(&self, code: u8, scan: u8) -> u8 {
        self.dots(if scan & 8 == 0 { MDA_UPPER } else { MDA_LOWER }, code, scan)
    }

    pub fn cga_dots(&self, code: u8, scan: u8) -> u8 {
        self.dots(CGA_THICK, code, scan)
    }

    fn dots(&self, base: usize, code: u8, scan: u8) -> u8 {
        self.0[base + 8 * usize::from(code) + usize::from(scan & 7)]
    }
}
