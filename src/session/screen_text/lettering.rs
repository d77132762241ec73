//! Finds lines of a proportional font, anywhere on a graphics screen.
//!
//! Each band of scan lines as tall as the font is read as columns. A glyph is a known series of
//! columns with plain paper on both sides. Only bands that have changed are read again.

use std::collections::HashMap;
use std::ops::Range;

use crate::bios::cp437;
use crate::kit::font::{Font, SPACING};

/// A phrase needs one glyph of this many dots, since any picture has full stops and dashes in it.
const TELLING_DOTS: u32 = 5;

/// Words on one line, with no more than a space between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Phrase {
    pub x: Range<usize>,
    pub y: Range<usize>,
    pub text: String,
    dots: u32,
    telling: bool,
}

/// A glyph without its blank edges, at two bits to a dot as the screen's columns are.
#[derive(Debug)]
struct Shape {
    character: char,
    columns: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct Lettering {
    height: usize,
    /// The blank columns between two words.
    word_gap: usize,
    /// By first column, the widest first.
    shapes: HashMap<u32, Vec<Shape>>,
    lines: Vec<Vec<u8>>,
    /// The screen on its side: for each x, its pixels from the top at four to a byte.
    columns: Vec<Vec<u8>>,
    /// What was found in the band that starts at each line; `None` once that has changed.
    bands: Vec<Option<Vec<Phrase>>>,
}

impl Lettering {
    pub fn new(font: &Font) -> Self {
        let mut shapes: HashMap<_, Vec<_>> = HashMap::new();
        let spread = |&column: &u16| (0..16).map(|y| u32::from(column >> y & 1) << (2 * y)).sum();
        for (code, glyph) in font.glyphs() {
            let mut columns: Vec<u32> = glyph.iter().skip_while(|&&c| c == 0).map(spread).collect();
            columns.truncate(columns.iter().rposition(|&c| c != 0).map_or(0, |last| last + 1));
            if let Some(&first) = columns.first() {
                let character = cp437::to_char(code);
                shapes.entry(first).or_default().push(Shape { character, columns });
            }
        }
        for alike in shapes.values_mut() {
            alike.sort_by_key(|shape| (!shape.columns.len(), !shape.character.is_ascii()));
        }
        let (height, word_gap) = (font.height(), font.width(" ") + 2 * SPACING);
        Self { height, word_gap, shapes, lines: Vec::new(), columns: Vec::new(), bands: Vec::new() }
    }

    /// Starts again, on a blank screen of this many lines, bytes to a line and bits to a pixel.
    pub fn clear(&mut self, lines: usize, bytes: usize, bits: usize) {
        self.lines = vec![vec![0; bytes]; lines];
        self.columns = vec![vec![0; lines / 4 + 8]; bytes * 8 / bits];
        self.bands = vec![Some(Vec::new()); (lines + 1).saturating_sub(self.height)];
    }

    /// Takes in a scan line as it is now.
    pub fn update(&mut self, y: usize, line: &[u8], bits: usize) {
        if self.lines[y] == line {
            return;
        }
        let (per_byte, shift) = (8 / bits, 2 * (y % 4));
        for (index, (old, &new)) in self.lines[y].iter_mut().zip(line).enumerate() {
            if std::mem::replace(old, new) != new {
                for dot in 0..per_byte {
                    let pixel = new << (dot * bits) >> (8 - bits);
                    let packed = &mut self.columns[index * per_byte + dot][y / 4];
                    *packed = *packed & !(3 << shift) | pixel << shift;
                }
            }
        }
        let crossing = self.bands.iter_mut().take(y + 1).skip((y + 1).saturating_sub(self.height));
        crossing.for_each(|band| *band = None);
    }

    /// All that is on the screen. Where two readings cross, the one that explains more dots wins.
    pub fn phrases(&mut self) -> Vec<Phrase> {
        for top in 0..self.bands.len() {
            if self.bands[top].is_none() {
                self.bands[top] = Some(self.read_band(top));
            }
        }
        let all: Vec<_> = self.bands.iter().flatten().flatten().collect();
        let beaten = |phrase: &Phrase| {
            let crosses = |other: &Phrase| meet(&phrase.y, &other.y) && meet(&phrase.x, &other.x);
            all.iter().any(|other| other.dots > phrase.dots && crosses(other))
        };
        all.iter().filter(|phrase| !beaten(phrase)).map(|&phrase| phrase.clone()).collect()
    }

    fn read_band(&self, top: usize) -> Vec<Phrase> {
        let whole = u32::MAX >> (32 - 2 * self.height);
        let low_bits = whole & 0x5555_5555;
        let (at, shift) = (top / 4, 2 * (top % 4));
        let window = |c: &Vec<u8>| {
            let bytes = [c[at], c[at + 1], c[at + 2], c[at + 3], c[at + 4], 0, 0, 0];
            (u64::from_le_bytes(bytes) >> shift) as u32 & whole
        };
        let band: Vec<_> = self.columns.iter().map(window).collect();
        let (mut phrases, mut x) = (Vec::<Phrase>::new(), 1);
        while x < band.len() {
            let paper = band[x - 1];
            // Ink is anything but the paper, so that shaded letters are read too.
            let ink = |column: u32| ((column ^ paper) | (column ^ paper) >> 1) & low_bits;
            let fits = |shape: &&Shape| {
                let there = band[x..].iter().take(shape.columns.len() + 1).map(|&c| ink(c));
                there.eq(shape.columns.iter().copied().chain([0]))
            };
            let starts = band[x] != paper && paper == (paper & 3) * low_bits;
            let alike = if starts { self.shapes.get(&ink(band[x])) } else { None };
            if let Some(shape) = alike.and_then(|alike| alike.iter().find(fits)) {
                self.append(&mut phrases, shape, x, top);
                x += shape.columns.len();
            }
            x += 1;
        }
        phrases.retain(|phrase| phrase.telling);
        phrases
    }

    fn append(&self, phrases: &mut Vec<Phrase>, shape: &Shape, x: usize, top: usize) {
        if phrases.last().is_none_or(|last| x - last.x.end > self.word_gap + SPACING) {
            let y = top..top + self.height;
            phrases.push(Phrase { x: x..x, y, text: String::new(), dots: 0, telling: false });
        }
        let Some(phrase) = phrases.last_mut() else { return };
        if x - phrase.x.end >= self.word_gap {
            phrase.text.push(' ');
        }
        let dots = shape.columns.iter().map(|column| column.count_ones()).sum::<u32>();
        phrase.text.push(shape.character);
        phrase.x.end = x + shape.columns.len();
        phrase.dots += dots;
        phrase.telling |= dots >= TELLING_DOTS;
    }
}

pub(super) fn meet(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

#[cfg(test)]
mod tests {
    use crate::bios::video::{self, Mode};
    use crate::games::trivia::disk::SHIPPED_FONT;
    use crate::kit::graphics::{Canvas, Ink};
    use crate::kit::{Font, Rect};
    use crate::{Chance, Harness, Pc, Program, Result, bios};

    fn shipped() -> Font {
        Font::decode("TM.FNT", SHIPPED_FONT).unwrap()
    }

    fn write(canvas: &mut Canvas, font: &Font, (x, y): (usize, usize), text: &str, ink: Ink) {
        font.dots(text).for_each(|(dx, dy)| canvas.fill(Rect::new(x + dx, y + dy, 1, 1), ink));
    }

    fn rows(pc: &mut Harness) -> Vec<String> {
        let screen = pc.screen();
        let worded = screen.lines().filter(|row| row.contains(char::is_alphanumeric));
        worded.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    /// Twelve lines of any of the font's characters, side by side in any order.
    fn jumble(page: u64) -> Vec<String> {
        let mut chance = Chance::new(page);
        let codes: Vec<_> =
            shipped().glyphs().map(|(code, _)| code).filter(|&c| c != b' ').collect();
        let mut word = || {
            (0..15)
                .map(|_| bios::cp437::to_char(codes[chance.below(codes.len())]))
                .collect::<String>()
        };
        (0..12).map(|_| format!("{} A {}", word(), word())).collect()
    }

    #[test]
    fn any_text_is_read_back_wherever_it_stands_and_in_any_colours() {
        async fn guest(pc: Pc) -> Result<()> {
            let (mut canvas, font, mut chance) =
                (Canvas::open(&pc).unwrap(), shipped(), pc.chance());
            font.install(&pc);
            for page in 0.. {
                for (index, line) in jumble(page).iter().enumerate() {
                    let mut inks = [Ink::Paper, Ink::One, Ink::Two, Ink::Three];
                    chance.shuffle(&mut inks);
                    canvas.fill(Rect::new(0, 16 * index, 320, 16), inks[0]);
                    let at = (1 + chance.below(60), 16 * index + chance.below(7));
                    write(&mut canvas, &font, at, line, inks[1]);
                }
                canvas.show_now();
                bios::keyboard::read(&pc).await?;
            }
            Ok(())
        }
        let mut pc = Harness::with([Program::new("test", guest)], "run test");
        for page in 0..8 {
            pc.script("wait 100ms");
            assert_eq!(rows(&mut pc), jumble(page));
            pc.key("Space");
        }
    }

    #[test]
    fn a_font_is_read_once_installed_beside_the_bioss_and_at_either_width() {
        async fn guest(pc: Pc) -> Result<()> {
            let mut canvas = Canvas::open(&pc).unwrap();
            let font = Font::decode("", b"= o k space\n### #.# .\n#.# ##. .\n### #.# .")?;
            canvas.print(0, 8, "Cell", Ink::One, Ink::Paper);
            write(&mut canvas, &font, (101, 10), "ok ko", Ink::Two);
            canvas.show_now();
            bios::keyboard::read(&pc).await?;
            font.install(&pc);
            bios::keyboard::read(&pc).await?;
            video::set_mode(&pc, Mode::Graphics640);
            font.dots("kook").for_each(|(x, y)| video::set_pixel(&pc, 603 + x, 197 + y, 1));
            Ok(())
        }
        let mut pc = Harness::with([Program::new("test", guest)], "run test");
        assert_eq!(rows(pc.expect("Cell")), ["Cell"]);
        assert_eq!(rows(pc.key("Space")), ["Cell ok ko"]);
        assert_eq!(rows(pc.key("Space")), ["kook"]);
    }
}
