//! A picture, made fit for a caller's terminal.
//!
//! That may be of any width, and may wrap as soon as its last column is written or only at the
//! next character. So the picture is followed on a terminal of its own width, each wrap is sent as
//! a line end, and the caller's own wrap is switched off if the picture reaches column 80.

use super::Art;
use crate::bios::video::ROWS;
use crate::kit::ansi::{COLUMNS, Mode, Piece, Terminal, sendable};

/// Repeats could make a small file into any amount of output. The picture ends at this much.
const MOST_BYTES: usize = 4 << 20;
const NEW_LINE: &[u8] = b"\r\n";

struct Fitting<'a> {
    art: &'a Art,
    ansi: bool,
    terminal: Terminal,
    out: Vec<u8>,
    /// Where in the output the present run of glyphs began.
    run_start: usize,
    is_wrap_off: bool,
}

impl Art {
    /// What to send, and whether it leaves the cursor at the start of a row.
    pub(crate) fn fit(&self, ansi: bool) -> (Vec<u8>, bool) {
        let out = if ansi && self.ice { b"\x1B[?33h".to_vec() } else { Vec::new() };
        let (terminal, run_start) = (self.terminal(ROWS, 0), out.len());
        let mut fitting = Fitting { art: self, ansi, terminal, out, run_start, is_wrap_off: false };
        let mut start = 0;
        for (end, &byte) in self.bytes.iter().enumerate() {
            if fitting.out.len() >= MOST_BYTES {
                break;
            }
            if let Some(piece) = fitting.terminal.splitter.feed(byte) {
                fitting.add(piece, &self.bytes[start..=end]);
                start = end + 1;
            }
        }
        if ansi {
            fitting.undo_settings();
        }
        (fitting.out, fitting.terminal.cursor().0 == 0)
    }
}

impl Fitting<'_> {
    fn add(&mut self, piece: Piece, source: &[u8]) {
        let (before, mut may_overshoot) = (self.terminal.cursor(), false);
        match &piece {
            Piece::Glyph(code) => return self.glyph(*code),
            Piece::Sequence(repeat) if repeat.command == b'b' && repeat.mark.is_none() => {
                return self.terminal.repeats(repeat.count(0)).for_each(|code| self.glyph(code));
            }
            Piece::Shift => {}
            Piece::Control(b'\n') if self.out.ends_with(b"\r") => self.out.push(b'\n'),
            Piece::Control(b'\n') => self.out.extend(NEW_LINE),
            Piece::Control(b'\t') if before.0 + 1 == self.art.width => {
                self.terminal.obey(piece);
                if self.terminal.cursor().0 == 0 {
                    self.out.extend(NEW_LINE);
                }
                return;
            }
            Piece::Control(control) => {
                self.out.push(*control);
                may_overshoot = *control == b'\t';
            }
            _ if !self.ansi => {
                self.terminal.obey(piece);
                return self.space_from(before);
            }
            Piece::Sequence(sequence) => {
                self.out.extend(source);
                may_overshoot = b"CGHIY`af".contains(&sequence.command);
                self.is_wrap_off &=
                    !(sequence.command == b'h' && sequence.parameters().contains(&7));
            }
            _ => {
                self.out.extend(source);
                self.is_wrap_off &= piece != Piece::Escape(None, b'c');
            }
        }
        self.terminal.obey(piece);
        if may_overshoot {
            self.stop_at_edge();
        }
        self.run_start = self.out.len();
    }

    fn glyph(&mut self, code: u8) {
        if self.terminal.is_wrap_due() {
            self.wrap();
        }
        let x = if self.terminal.is_wrap_due() { 0 } else { self.terminal.cursor().0 };
        if self.ansi && x + 1 >= COLUMNS && !std::mem::replace(&mut self.is_wrap_off, true) {
            self.out.splice(self.run_start..self.run_start, *b"\x1B[?7l");
        }
        self.out.push(sendable(code));
        self.terminal.obey(Piece::Glyph(code));
        if self.terminal.cursor().0 <= x && !self.terminal.is_wrap_due() {
            if self.terminal.has(Mode::Wrap) { self.wrap() } else { self.stop_at_edge() }
        }
    }

    /// The picture's edge may have stopped the cursor where a wider screen would not.
    fn stop_at_edge(&mut self) {
        let x = self.terminal.cursor().0;
        if self.ansi && x > 0 && x + 1 == self.art.width {
            self.out.extend(format!("\r\x1B[{x}C").bytes());
        }
    }

    /// Without ANSI the caller's wrap cannot be switched off, so it is left to do the work unless
    /// the picture has said how wide it is.
    fn wrap(&mut self) {
        if self.ansi || self.art.has_sauce {
            self.out.extend(NEW_LINE);
        }
        self.run_start = self.out.len();
    }

    /// Follows a move down or to the right with line ends and spaces.
    fn space_from(&mut self, (old_x, old_y): (usize, usize)) {
        let (x, y) = self.terminal.cursor();
        if y >= old_y {
            self.out.extend(NEW_LINE.repeat(y - old_y));
            let spaces = if y > old_y { x } else { x.saturating_sub(old_x) };
            self.out.extend(std::iter::repeat_n(b' ', spaces));
        }
    }

    /// Leaves the caller's terminal fit for the prompt that follows.
    fn undo_settings(&mut self) {
        let terminal = &self.terminal;
        let undoings = [
            (self.is_wrap_off || !terminal.has(Mode::Wrap), "\x1B[?7h"),
            (!terminal.has(Mode::Cursor), "\x1B[?25h"),
            (terminal.has(Mode::Insert), "\x1B[4l"),
            (terminal.has(Mode::SideMargins), "\x1B7\x1B[s\x1B[?69l\x1B8"),
            (terminal.has_margins() || terminal.has(Mode::Origin), "\x1B7\x1B[?6l\x1B[r\x1B8"),
        ];
        self.out.extend(undoings.iter().filter(|undo| undo.0).flat_map(|undo| undo.1.bytes()));
    }
}
