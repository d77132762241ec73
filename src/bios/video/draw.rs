//! The video services that touch video memory.

use std::ops::Range;

use super::{Mode, ROWS, cursor, mode, move_cursor, page_address};
use crate::Pc;
use crate::bios::{cp437, font, timer};

const XOR: u8 = 0x80;

/// The eight lines of a character in the BIOS's own 8×8 font, the leftmost dot in bit 7.
pub(crate) fn glyph(code: u8) -> [u8; 8] {
    std::array::from_fn(|line| font::BUILT_IN.cga_dots(code, line as u8))
}

/// The attribute at the cursor or, in a graphics mode, a byte of background.
fn paper(pc: &Pc) -> u8 {
    let ((column, row), mode) = (cursor(pc), mode(pc));
    let address = Strips::of(pc, mode).address(column, row, 0);
    if mode.is_graphics() { 0 } else { pc.peek(address + 1) }
}

/// Writes a character at the cursor, which stays where it is. A text cell keeps its attribute.
fn write_cell(pc: &Pc, code: u8) {
    let ((column, row), mode) = (cursor(pc), mode(pc));
    let strips = Strips::of(pc, mode);
    if !mode.is_graphics() {
        return pc.poke(strips.address(column, row, 0), code);
    }
    for (line, dots) in glyph(code).into_iter().enumerate() {
        let address = strips.address(column, row, line);
        if mode == Mode::Graphics640 {
            pc.poke(address, dots);
        } else {
            let wide = (0..8).map(|dot| (u16::from(dots >> dot & 1) * 3) << (2 * dot)).sum::<u16>();
            pc.write(address, &wide.to_be_bytes());
        }
    }
}

/// Prints at the cursor like a teletype, wrapping and scrolling. It obeys bell, backspace and
/// carriage return, and `\n` starts a new line.
pub fn print(pc: &Pc, text: &str) {
    let mode = mode(pc);
    for character in text.chars() {
        let (mut column, mut row) = cursor(pc);
        match character {
            '\x07' => timer::beep(pc),
            '\x08' => column = column.saturating_sub(1),
            '\r' => column = 0,
            '\n' => column = mode.columns(),
            _ => {
                write_cell(pc, cp437::from_char(character).unwrap_or(b'?'));
                column += 1;
            }
        }
        if column >= mode.columns() {
            (column, row) = (0, row + 1);
        }
        if row >= ROWS {
            scroll(pc, 0..mode.columns(), 0..ROWS, 1, paper(pc));
        }
        move_cursor(pc, column, row);
    }
}

/// Scrolls a window up by `by` rows, or down if that is negative; 0 clears it.
///
/// The rows left empty get `fill`: an attribute in text, or a byte of pixels in graphics.
pub fn scroll(pc: &Pc, columns: Range<usize>, rows: Range<usize>, by: isize, fill: u8) {
    let mode = mode(pc);
    let strips = Strips::of(pc, mode);
    let length = columns.end.min(mode.columns()).saturating_sub(columns.start) * strips.cell_bytes;
    let rows = rows.start..rows.end.min(ROWS);
    let blank = if mode.is_graphics() { [fill, fill] } else { [b' ', fill] };
    for step in (0..rows.len()).filter(|_| length > 0) {
        let row = if by < 0 { rows.end - 1 - step } else { rows.start + step };
        let source = row.checked_add_signed(by).filter(|source| by != 0 && rows.contains(source));
        for line in 0..strips.lines {
            let to = strips.address(columns.start, row, line);
            match source {
                Some(source) => pc.copy(strips.address(columns.start, source, line), to, length),
                None => pc.fill(to, blank, length),
            }
        }
    }
}

/// Sets a pixel in a graphics mode. With bit 7 of `value` set, it is XORed in.
pub fn set_pixel(pc: &Pc, x: usize, y: usize, value: u8) {
    if let Some((address, shift, mask)) = locate(pc, x, y) {
        let kept = pc.peek(address) & if value & XOR != 0 { 0xFF } else { !(mask << shift) };
        pc.poke(address, kept ^ (value & mask) << shift);
    }
}

/// A pixel's value in a graphics mode, if it is on the screen.
pub fn pixel(pc: &Pc, x: usize, y: usize) -> Option<u8> {
    locate(pc, x, y).map(|(address, shift, mask)| pc.peek(address) >> shift & mask)
}

/// A pixel's byte, its place in that byte, and a mask as wide as it is.
fn locate(pc: &Pc, x: usize, y: usize) -> Option<(u32, usize, u8)> {
    let mode = mode(pc);
    let strips = Strips::of(pc, mode);
    let bits = strips.cell_bytes;
    (mode.is_graphics() && x < 8 * mode.columns() && y < 8 * ROWS).then(|| {
        let address = strips.address(0, y / 8, y % 8) + (x * bits / 8) as u32;
        (address, 8 - bits - x * bits % 8, (1 << bits) - 1)
    })
}

/// A row of characters lies in memory as one strip in text, and as eight in graphics.
struct Strips {
    base: u32,
    row_bytes: usize,
    cell_bytes: usize,
    lines: usize,
}

impl Strips {
    fn of(pc: &Pc, mode: Mode) -> Self {
        let cell_bytes = if mode == Mode::Graphics640 { 1 } else { 2 };
        let (row_bytes, lines) =
            if mode.is_graphics() { (320, 8) } else { (2 * mode.columns(), 1) };
        Self { base: page_address(pc), row_bytes, cell_bytes, lines }
    }

    fn address(&self, column: usize, row: usize, line: usize) -> u32 {
        let within_row = line % 2 * 0x2000 + line / 2 * 80 + column * self.cell_bytes;
        self.base + (row * self.row_bytes + within_row) as u32
    }
}
