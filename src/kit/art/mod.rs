//! Screens that people draw. `docs/terminal.md` has the rules.

mod encoding;
mod fitting;
mod sauce;

use self::sauce::Sauce;
use super::ansi::{
    COLUMNS, Mode, MusicStart, Piece, Splitter, Terminal, has_music_after_m, pieces,
};
use super::text::BOXES;
use crate::bios::cp437;
use crate::disk::within;
use crate::{Files, Problem};

/// The one reader for a sysop's screens, ANSI art and whatever else is shown as it was drawn.
///
/// Every byte is a cell or a control, and nothing is tidied. The file is code page 437 unless it
/// is plainly Unicode or plain prose from Notepad. A SAUCE record outranks any guess.
///
/// ```
/// use beigebox::kit::{Art, door::Page};
///
/// let art = Art::decode("LOGO.ANS", b"\x1B[31m\x03\0\xDB\n", 1024)?;
/// assert_eq!(Page::new(true).picture(&art).bytes(), b"\x1B[31m\x03 \xDB\r\n\x1B[0m");
/// assert_eq!(art.lines(), ["♥ █"]);
/// # Ok::<(), beigebox::Problem>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Art {
    /// What draws it on our own terminal, in code page 437.
    pub(crate) bytes: Vec<u8>,
    pub(crate) caption: String,
    /// The column at which it expects lines to wrap.
    pub(crate) width: usize,
    /// Blinking means bright paper.
    pub(crate) ice: bool,
    has_sauce: bool,
}

impl Art {
    /// Reads a file from the drives; `None` if there is none. `limit` is its largest size.
    pub fn read(files: &Files, path: &str, limit: usize) -> Result<Option<Self>, Problem> {
        files.read(path, limit)?.map(|bytes| Self::decode(path, &bytes, limit)).transpose()
    }

    /// Reads bytes already in hand. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8], limit: usize) -> Result<Self, Problem> {
        within(name, bytes, limit)?;
        let (body, sauce) = Sauce::split(bytes);
        if sauce.is_some_and(Sauce::is_foreign) {
            let cause = "its SAUCE record says that it is neither text nor ANSI";
            return Err(Problem::new(name, cause));
        }
        let mut bytes = encoding::decode(name, body, sauce)?;
        // On a screen NUL is a blank cell, but a terminal takes it for padding.
        let mut splitter = Splitter::default();
        for byte in &mut bytes {
            if splitter.feed(*byte) == Some(Piece::Control(0x00)) {
                *byte = b' ';
            }
        }
        let mut art = Self {
            bytes,
            caption: sauce.map_or(name.into(), |sauce| sauce.caption(name)),
            width: sauce.and_then(Sauce::width).unwrap_or(COLUMNS),
            ice: sauce.is_some_and(Sauce::has_ice_colours),
            has_sauce: sauce.is_some(),
        };
        if art.ends_lines_with_cr() {
            art.bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        Ok(art)
    }

    /// Whether it is only text, whose [lines](Art::lines) may be coloured and wrapped at words.
    ///
    /// It is not if it has escapes or a SAUCE record, or is a drawing that relies on the wrap.
    pub fn is_text(&self) -> bool {
        let lines = self.bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
        let mut long = lines.filter(|line| line.len() >= COLUMNS).peekable();
        let is_drawn = |line: &[u8]| line.iter().any(|code| BOXES.contains(code));
        self.is_bare() && !(long.peek().is_some() && long.all(is_drawn))
    }

    /// The characters and tabs of each line, without escapes or other controls.
    pub fn lines(&self) -> Vec<String> {
        let character = |piece| match piece {
            Piece::Glyph(code) => Some(cp437::to_char(code)),
            Piece::Control(control @ (b'\t' | b'\n')) => Some(control.into()),
            _ => None,
        };
        let text: String = pieces(&self.bytes).filter_map(character).collect();
        text.lines().map(Into::into).collect()
    }

    /// A blank terminal that is set as the picture expects.
    pub(crate) fn terminal(&self, rows: usize, history_limit: usize) -> Terminal {
        let start = if has_music_after_m(&self.bytes) { MusicStart::M } else { MusicStart::N };
        let terminal = Terminal::for_art(rows, self.width, history_limit);
        terminal.with_mode(Mode::Ice, self.ice).with_music_start(start)
    }

    fn is_bare(&self) -> bool {
        !self.has_sauce
            && pieces(&self.bytes).all(|piece| matches!(piece, Piece::Glyph(_) | Piece::Control(_)))
    }

    /// Whether it is text from an old Macintosh.
    fn ends_lines_with_cr(&self) -> bool {
        let returns = self.bytes.iter().filter(|&&byte| byte == b'\r').count();
        (returns > 1 || self.bytes.ends_with(b"\r"))
            && !self.bytes.contains(&b'\n')
            && self.is_bare()
    }
}

#[cfg(test)]
mod tests;
