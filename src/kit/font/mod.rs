//! Proportional lettering for the graphics modes.

mod resident;
mod sheet;

pub(crate) use self::resident::Stamp;
use crate::bios::cp437;
use crate::{Pc, Problem};

/// The blank column after each glyph.
pub(crate) const SPACING: usize = 1;

/// A glyph's columns from the left, each with its top dot in bit 0.
type Glyph = Vec<u16>;

/// A proportional face of up to 16×16 dots, drawn in a text file.
///
/// A line that starts with `=` names some characters, or `space`, and the lines under it draw them
/// side by side. One that starts with `;` is a comment. A character that the face lacks is drawn
/// as its likeness in ASCII, or else as `?`.
///
/// ```
/// let sheet = [
///     "= L   T    space",
///     "  #.  ###  .    ",
///     "  ##  .#.  .    ",
/// ].join("\n");
/// let font = beigebox::kit::Font::decode("TINY.FNT", sheet.as_bytes())?;
/// assert_eq!((font.width("L T"), font.height()), (8, 2));
/// assert!(font.dots("L").eq([(0, 0), (0, 1), (1, 1)]));
/// # Ok::<(), beigebox::Problem>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font {
    height: usize,
    /// For each code of code page 437; empty if the face lacks it.
    glyphs: Vec<Glyph>,
}

impl Font {
    /// Reads a sheet of up to 256 KiB. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        sheet::parse(name, bytes)
    }

    /// Leaves a copy at the top of memory, with vector `0x43` pointing to it as on later PCs.
    ///
    /// Scripts and the [`Harness`](crate::Harness) then read its text from the screen, wherever a
    /// line of it stands on plain paper with a dot to spare at each end.
    pub fn install(&self, pc: &Pc) {
        resident::install(self, pc);
    }

    /// The height of a line, in dots.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The width of a line, in dots.
    pub fn width(&self, text: &str) -> usize {
        let advances = text.chars().map(|character| self.glyph(character).len() + SPACING);
        advances.sum::<usize>().saturating_sub(SPACING)
    }

    /// The x and y of each dot of a line, from its upper left corner.
    pub fn dots(&self, text: &str) -> impl Iterator<Item = (usize, usize)> {
        let columns = text.chars().flat_map(|c| self.glyph(c).iter().chain(&[0; SPACING]));
        columns.enumerate().flat_map(|(x, &column)| {
            (0..self.height).filter(move |y| column >> y & 1 == 1).map(move |y| (x, y))
        })
    }

    /// The glyphs that the face has, by code.
    pub(crate) fn glyphs(&self) -> impl Iterator<Item = (u8, &[u16])> {
        (0..=255).zip(self.glyphs.iter().map(Vec::as_slice)).filter(|(_, glyph)| !glyph.is_empty())
    }

    fn glyph(&self, character: char) -> &[u16] {
        let of = |code: u8| Some(&self.glyphs[usize::from(code)][..]).filter(|g| !g.is_empty());
        let code = cp437::from_char(character).unwrap_or(b'?');
        of(code).or_else(|| of(cp437::to_ascii(code))).or_else(|| of(b'?')).unwrap_or_default()
    }
}
