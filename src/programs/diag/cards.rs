//! A test card for each video mode.

use super::pattern::{Patch, Pattern};
use super::view::{self, CHOSEN, TEXT, VALUE};
use super::{Exit, Input, Page, input};
use crate::bios::keyboard::{self, Key};
use crate::bios::video::{self, Adapter, Mode, ROWS};
use crate::kit::graphics::{Bitmap, Canvas, Ink};
use crate::kit::{Attr, Border, Colour, Mono, Rect, Screen};
use crate::{Pc, Result};

const CGA_MEMORY: u32 = 0xB8000;
const CRTC_INDEX: u16 = 0x3D4;
const MODE_REGISTER: u16 = 0x3D8;

struct Card {
    name: &'static str,
    about: &'static str,
    adapter: Adapter,
    draw: fn(&Pc),
}

const fn cga(name: &'static str, about: &'static str, draw: fn(&Pc)) -> Card {
    Card { name, about, adapter: Adapter::Cga, draw }
}

const CARDS: [Card; 9] = [
    cga("160x100", "Sixteen colours, from text two lines high", low_resolution),
    cga("320x200 cyan", "Mode 4, palette 1", |pc| medium(pc, Mode::Graphics320, 1)),
    cga("320x200 green", "Mode 4, palette 0", |pc| medium(pc, Mode::Graphics320, 0)),
    cga("320x200 red", "Mode 5, with no colour burst", |pc| medium(pc, Mode::Grey320, 1)),
    cga("640x200", "Mode 6, one colour on black", high_resolution),
    cga("Composite", "Sixteen hues, on a composite monitor only", composite),
    cga("40x25 text", "Mode 1", |pc| text(pc, Mode::Text40)),
    cga("80x25 text", "Mode 3", |pc| text(pc, Mode::Text80)),
    Card {
        name: "Monochrome text",
        about: "Mode 7, 720x350",
        adapter: Adapter::Mda,
        draw: |pc| text(pc, Mode::Mono),
    },
];

/// `chosen` counts among the cards that the adapters fitted can show.
pub async fn run(pc: &Pc, screen: &Screen, chosen: &mut usize) -> Result<Exit> {
    let usable: Vec<_> = CARDS.iter().filter(|card| video::has_adapter(pc, card.adapter)).collect();
    let step =
        |index: usize, back| (index + if back { usable.len() - 1 } else { 1 }) % usable.len();
    view::hint(screen, "↑ ↓ choose, Enter shows. There, the arrows step on and Esc comes back.");
    loop {
        list(screen, &usable, usable[*chosen]);
        match input(pc).await? {
            Input::Exit(exit) => return Ok(exit),
            Input::Key(key @ (Key::Up | Key::Down)) => *chosen = step(*chosen, key == Key::Up),
            Input::Key(Key::Enter) => break,
            _ => {}
        }
    }
    let home = video::adapter(pc);
    loop {
        video::switch_to(pc, usable[*chosen].adapter);
        (usable[*chosen].draw)(pc);
        *chosen = match keyboard::read(pc).await? {
            Key::Left | Key::Up => step(*chosen, true),
            Key::Right | Key::Down | Key::Char(' ') => step(*chosen, false),
            _ => break,
        };
    }
    video::switch_to(pc, home);
    view::open(pc);
    Ok(Exit::To(Page::Cards))
}

fn list(screen: &Screen, usable: &[&Card], chosen: &Card) {
    for (y, card) in (4..).step_by(2).zip(&CARDS) {
        let (name, about, note) = match usable.iter().any(|usable| usable.name == card.name) {
            true if card.name == chosen.name => (CHOSEN, CHOSEN, card.about),
            true => (VALUE, TEXT, card.about),
            false if card.adapter == Adapter::Cga => (TEXT, view::RULE, "Needs a CGA"),
            false => (TEXT, view::RULE, "Needs an MDA"),
        };
        let x = screen.print(7, y, &format!("  {:<20}", card.name), name);
        screen.print(x, y, &format!("{note:<44}"), about);
    }
}

/// A patch in a mode with sixteen values to a pixel.
fn nibble(patch: Patch, ground: u8, steps: [u8; 4]) -> u8 {
    match patch {
        Patch::Black => 0,
        Patch::White => 15,
        Patch::Ground => ground,
        Patch::Bar(value) => value,
        Patch::Step(step) => steps[usize::from(step)],
    }
}

/// Every cell is a right half block two lines high, so its paper and its ink are two pixels.
fn low_resolution(pc: &Pc) {
    pc.port_out(MODE_REGISTER, 0x01);
    for (register, value) in [(4, 0x7F), (6, 0x64), (7, 0x70), (9, 0x01), (10, 0x20)] {
        pc.port_out(CRTC_INDEX, register);
        pc.port_out(CRTC_INDEX + 1, value);
    }
    let pattern = Pattern { width: 160, height: 100, label: "160x100" };
    let pixel = |at: usize| nibble(pattern.at(at % 160, at / 160), 8, [0, 8, 7, 15]);
    let cell = |cell: usize| [0xDE, pixel(2 * cell) << 4 | pixel(2 * cell + 1)];
    pc.write(CGA_MEMORY, &(0..8000).flat_map(cell).collect::<Vec<_>>());
    pc.port_out(MODE_REGISTER, 0x09);
}

fn medium(pc: &Pc, mode: Mode, palette: u8) {
    let Some(mut canvas) = Canvas::open(pc) else { return };
    video::set_mode(pc, mode);
    video::set_palette(pc, palette, true);
    let label = format!("MODE {} - 320x200", mode as u8);
    let pattern = Pattern { width: Canvas::WIDTH, height: Canvas::HEIGHT, label: &label };
    let picture = Bitmap::from_fn(Canvas::WIDTH, Canvas::HEIGHT, |x, y| {
        let value = match pattern.at(x, y) {
            Patch::Black => 0,
            Patch::White => 3,
            Patch::Ground => u8::from(is_dithered(x, y, 4)),
            // Each pair of the four inks, chequered.
            Patch::Bar(pair) if (x + y) % 2 == 0 => pair / 4,
            Patch::Bar(pair) => pair % 4,
            Patch::Step(step) => step,
        };
        Some(Ink::ALL[usize::from(value)])
    });
    canvas.draw(0, 0, &picture);
    canvas.show_now();
}

/// Whether a pixel is lit in an ordered dither of `level` sixteenths.
fn is_dithered(x: usize, y: usize, level: u8) -> bool {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    BAYER[y % 4][x % 4] < level
}

fn high_resolution(pc: &Pc) {
    let pattern = Pattern { width: 640, height: 200, label: "MODE 6 - 640x200" };
    paint_dots(pc, |x, y| match pattern.at(x, y) {
        Patch::White => true,
        patch => is_dithered(x, y, nibble(patch, 2, [0, 4, 8, 16])),
    });
}

/// Four dots are one cycle of the colour carrier, so each pattern of four is a hue.
fn composite(pc: &Pc) {
    let pattern = Pattern { width: 160, height: 200, label: "COMPOSITE" };
    paint_dots(pc, |x, y| nibble(pattern.at(x / 4, y), 2, [0, 5, 10, 15]) << (x % 4) & 8 != 0);
    // Mode 6, but with the colour burst.
    pc.port_out(MODE_REGISTER, 0x1A);
}

fn paint_dots(pc: &Pc, is_lit: impl Fn(usize, usize) -> bool) {
    video::set_mode(pc, Mode::Graphics640);
    for y in 0..200 {
        let byte =
            |at: usize| (0..8).fold(0, |byte, dot| byte << 1 | u8::from(is_lit(8 * at + dot, y)));
        let line: [u8; 80] = std::array::from_fn(byte);
        pc.write(CGA_MEMORY + (y % 2 * 0x2000 + y / 2 * 80) as u32, &line);
    }
}

fn text(pc: &Pc, mode: Mode) {
    video::set_mode(pc, mode);
    video::show_cursor(pc, false);
    let (screen, columns) = (Screen::current(pc), mode.columns());
    for y in 0..ROWS {
        let row: String = (0..columns).map(|x| grid_line(x, y, columns)).collect();
        screen.print(0, y, &row, Attr::PLAIN);
    }
    // A bar is one column wide in 40 columns and three in 80.
    let bar = columns / 20 - 1;
    let left = columns / 2 - 8 * bar;
    let white = Attr::ink(Colour::White);
    screen.frame(Rect::new(left - 3, 5, 16 * bar + 6, 15), Border::Double, white);
    screen.centre(7, &format!("MODE {} - {columns} x 25", mode as u8), white);
    for (value, x) in (0..16).zip((left..).step_by(bar)) {
        // Eight steps of grey: four shades of the normal ink, then four of the bright.
        let shade = ['░', '▒', '▓', '█'][usize::from(value / 2 % 4)];
        screen.fill(Rect::new(x, 9, bar, 6), shade, if value < 8 { Attr::PLAIN } else { white });
        if !screen.is_mono() {
            screen.fill(Rect::new(x, 9, bar, 4), '█', Attr::from_byte(value));
        }
    }
    let plain = if screen.is_mono() { "Ruled" } else { "Plain" };
    let reverse = Attr::ink(Colour::Black).on(Colour::Grey);
    screen.print(columns / 2 - 7, 16, plain, Attr::PLAIN.mono(Mono::Underline));
    screen.print(columns / 2 + 1, 16, "Bright", white);
    screen.print(columns / 2 - 7, 18, "Blink", Attr::PLAIN.blinking());
    screen.print(columns / 2, 18, " Reverse ", reverse);
}

/// A grid of ten by six, out to the screen's very edges.
fn grid_line(x: usize, y: usize, columns: usize) -> char {
    let side = |at: usize, last: usize| usize::from(at > 0) + usize::from(at == last);
    let is_upright = (0..=10).any(|line| (line * (columns - 1) + 5) / 10 == x);
    match (is_upright, y.is_multiple_of(4)) {
        (true, true) => [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']][side(y, ROWS - 1)]
            [side(x, columns - 1)],
        (true, false) => '│',
        (false, true) => '─',
        (false, false) => ' ',
    }
}
