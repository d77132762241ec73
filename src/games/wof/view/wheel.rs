//! The wheel: its top five wedges as it turns, or the one wedge that it stopped on.

use beigebox::kit::Colour::{self, *};
use beigebox::kit::door::Page;

use super::super::config::WheelGraphics;
use super::super::config::palette::Role;
use super::super::rules::wheel::{WEDGES, Wedge};
use super::canvas::{Canvas, Pen};
use super::look::Look;
use super::money;

/// The pointer's column and row.
const MIDDLE: usize = 28;
const TOP: usize = 12;
const SLOT: usize = 9;
/// Cash wedges take these in turn. None is like its neighbour, even in eight colours.
const CASH: [Pen; 4] = [
    Pen::ink(White).on(Red),
    Pen::ink(Black).on(Cyan),
    Pen::ink(White).on(Magenta),
    Pen::ink(White).on(Blue),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// The wedge at the pointer.
    pub place: u8,
    pub moving: bool,
}

pub fn name(wedge: Wedge) -> String {
    match wedge {
        Wedge::Cash(dollars) => money(dollars),
        Wedge::Bankrupt => "BANKRUPT".into(),
        Wedge::LoseTurn => "LOSE TURN".into(),
        Wedge::FreeSpin => "FREE SPIN".into(),
        Wedge::Surprise => "SURPRISE".into(),
    }
}

fn pen(place: usize) -> Pen {
    match WEDGES[place] {
        Wedge::Cash(_) => CASH[place % CASH.len()],
        Wedge::Bankrupt => Pen::ink(White),
        Wedge::LoseTurn => Pen::ink(Black).on(Grey),
        Wedge::FreeSpin => Pen::ink(Black).on(Green),
        Wedge::Surprise => Pen::ink(White).on(Brown),
    }
}

pub fn draw(canvas: &mut Canvas, pose: Pose, look: &Look) {
    let pointer = if look.is_ibm() { "▀█▀" } else { r"\V/" };
    canvas.centre(MIDDLE, TOP, &Role::Strong.on(pointer), look);
    match look.module.wheel {
        WheelGraphics::Rotating => fan(canvas, pose, look),
        WheelGraphics::Wedges if pose.moving => {}
        WheelGraphics::Wedges => wedge(canvas, pose.place.into(), look),
    }
}

/// Only the labels move. The rest is a blur until it stops, which keeps a click to few bytes.
fn fan(canvas: &mut Canvas, pose: Pose, look: &Look) {
    let (slots, tapers): (_, &[_]) = if look.lean { (1, &[]) } else { (5, &[9, 7, 5, 3]) };
    let rim = if look.is_ibm() { "▄▄▄▄▄▄▄▄■" } else { "________o" }.repeat(slots);
    let rim: String = rim.chars().take(slots * SLOT - 1).skip(1).collect();
    canvas.centre(MIDDLE, TOP + 1, &Role::Heading.on(rim), look);
    for slot in 0..slots {
        let place = (usize::from(pose.place) + WEDGES.len() + slot - slots / 2) % WEDGES.len();
        let left = |width: usize| MIDDLE - slots * width / 2 + slot * width;
        canvas.put(left(SLOT), TOP + 2, &format!("{:^SLOT$}", name(WEDGES[place])), pen(place));
        for (row, &width) in tapers.iter().skip(1).chain(tapers.first().map(|_| &1)).enumerate() {
            let (fill, pen) = match (pose.moving, pen(place).paper) {
                (true, _) | (_, Black) => (if look.is_ibm() { "░" } else { ":" }, blur(look)),
                _ => (" ", pen(place)),
            };
            canvas.put(left(width), TOP + 3 + row, &fill.repeat(width), pen);
        }
    }
}

fn blur(look: &Look) -> Pen {
    Pen::ink(look.colour(Role::Faint))
}

fn wedge(canvas: &mut Canvas, place: usize, look: &Look) {
    let pen = pen(place);
    let edge: Colour = if pen.paper == Black { Grey } else { pen.paper };
    let widths: &[usize] = if look.lean { &[11, 9, 7] } else { &[17, 15, 11, 7, 3] };
    for (row, &width) in widths.iter().enumerate() {
        let label =
            if row == usize::from(!look.lean) { name(WEDGES[place]) } else { String::new() };
        let (x, y) = (MIDDLE - width / 2, TOP + 1 + row);
        let [left, right] =
            if look.is_ibm() && pen.paper != Black { ["▀"; 2] } else { ["\\", "/"] };
        canvas.put(x - 1, y, left, Pen::ink(edge));
        canvas.put(x, y, &format!("{label:^width$}"), pen);
        canvas.put(x + width, y, right, Pen::ink(edge));
    }
}

/// ASC's wedge, which scrolls up with the rest.
pub fn print_wedge(page: &mut Page, wedge: Wedge) {
    page.line(" .-----v-----.").line(&format!("  \\{:^SLOT$}/", name(wedge))).line("   `-.___.-'");
}
