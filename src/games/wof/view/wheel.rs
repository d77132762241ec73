//! The wheel: its top five wedges as it turns, or the one wedge that it stopped on.

use beigebox::kit::Attr;
use beigebox::kit::Colour::{self, *};
use beigebox::kit::door::{Page, Painter};

use super::super::config::WheelGraphics;
use super::super::config::palette::Role;
use super::super::rules::wheel::{WEDGES, Wedge};
use super::look::Look;
use super::money;

/// The pointer's column and row.
const MIDDLE: usize = 28;
const TOP: usize = 12;
const SLOT: usize = 9;
/// Cash wedges take these in turn. None is like its neighbour, even in eight colours.
const CASH: [(Colour, Colour); 4] = [(White, Red), (Black, Cyan), (White, Magenta), (White, Blue)];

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

/// How a wedge is lettered, and its paper.
fn colours(place: usize) -> (Attr, Colour) {
    let (ink, paper) = match WEDGES[place] {
        Wedge::Cash(_) => CASH[place % CASH.len()],
        Wedge::Bankrupt => (White, Black),
        Wedge::LoseTurn => (Black, Grey),
        Wedge::FreeSpin => (Black, Green),
        Wedge::Surprise => (White, Brown),
    };
    (Attr::ink(ink).on(paper), paper)
}

pub fn draw(painter: &mut Painter, pose: Pose, look: &Look) {
    let pointer = if look.is_ibm() { "▀█▀" } else { r"\V/" };
    look.centre(painter, MIDDLE, TOP, &Role::Strong.on(pointer));
    match look.module.wheel {
        WheelGraphics::Rotating => fan(painter, pose, look),
        WheelGraphics::Wedges if pose.moving => {}
        WheelGraphics::Wedges => wedge(painter, pose.place.into(), look),
    }
}

/// Only the labels move. The rest is a blur until it stops, which keeps a click to few bytes.
fn fan(painter: &mut Painter, pose: Pose, look: &Look) {
    let (slots, tapers): (_, &[_]) = if look.lean { (1, &[]) } else { (5, &[9, 7, 5, 3]) };
    let rim = if look.is_ibm() { "▄▄▄▄▄▄▄▄■" } else { "________o" }.repeat(slots);
    let rim: String = rim.chars().take(slots * SLOT - 1).skip(1).collect();
    look.centre(painter, MIDDLE, TOP + 1, &Role::Heading.on(rim));
    let blur = Attr::ink(look.colour(Role::Faint));
    for slot in 0..slots {
        let place = (usize::from(pose.place) + WEDGES.len() + slot - slots / 2) % WEDGES.len();
        let left = |width: usize| MIDDLE - slots * width / 2 + slot * width;
        let (attr, paper) = colours(place);
        painter.put(left(SLOT), TOP + 2, &format!("{:^SLOT$}", name(WEDGES[place])), attr);
        for (row, &width) in tapers.iter().skip(1).chain(tapers.first().map(|_| &1)).enumerate() {
            let (fill, attr) = match (pose.moving, paper) {
                (true, _) | (_, Black) => (if look.is_ibm() { "░" } else { ":" }, blur),
                _ => (" ", attr),
            };
            painter.put(left(width), TOP + 3 + row, &fill.repeat(width), attr);
        }
    }
}

fn wedge(painter: &mut Painter, place: usize, look: &Look) {
    let (attr, paper) = colours(place);
    let edge: Colour = if paper == Black { Grey } else { paper };
    let widths: &[usize] = if look.lean { &[11, 9, 7] } else { &[17, 15, 11, 7, 3] };
    for (row, &width) in widths.iter().enumerate() {
        let label =
            if row == usize::from(!look.lean) { name(WEDGES[place]) } else { String::new() };
        let (x, y) = (MIDDLE - width / 2, TOP + 1 + row);
        let [left, right] = if look.is_ibm() && paper != Black { ["▀"; 2] } else { ["\\", "/"] };
        painter.put(x - 1, y, left, Attr::ink(edge));
        painter.put(x, y, &format!("{label:^width$}"), attr);
        painter.put(x + width, y, right, Attr::ink(edge));
    }
}

/// ASC's wedge, which scrolls up with the rest.
pub fn print_wedge(page: &mut Page, wedge: Wedge) {
    page.line(" .-----v-----.").line(&format!("  \\{:^SLOT$}/", name(wedge))).line("   `-.___.-'");
}
