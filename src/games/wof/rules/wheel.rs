//! The wheel, and the prizes behind its Surprise.

use beigebox::Chance;
use serde::{Deserialize, Serialize};

use self::Wedge::{Bankrupt, Cash, FreeSpin, LoseTurn, Surprise};

pub type Dollars = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wedge {
    Cash(Dollars),
    Bankrupt,
    LoseTurn,
    FreeSpin,
    Surprise,
}

#[rustfmt::skip]
pub const WEDGES: [Wedge; 24] = [
    Cash(1000), Cash(200), Cash(550), Cash(300), Surprise, Cash(450),
    Cash(700), Cash(100), LoseTurn, Cash(800), Cash(250), Cash(500),
    Cash(350), Cash(900), Bankrupt, Cash(600), Cash(150), Cash(400),
    FreeSpin, Cash(750), Cash(300), Cash(650), Cash(200), Cash(500),
];

/// What each consonant pays on the Surprise wedge.
pub const SURPRISE_RATE: Dollars = 200;

pub const SURPRISES: [(&str, Dollars); 10] = [
    ("a year's supply of floppy disks", 600),
    ("a 14,400 baud modem", 750),
    ("a tandem bicycle", 900),
    ("a hot-air balloon ride", 1200),
    ("a second telephone line", 1400),
    ("a laser printer", 1800),
    ("a pinball table", 2200),
    ("a week in a lighthouse", 2600),
    ("a baby grand piano", 3500),
    ("a small sailing boat", 5000),
];

/// One throw of the wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spin {
    pub from: u8,
    /// Wedges that pass the pointer: a whole turn at least.
    pub clicks: u8,
}

impl Spin {
    pub fn new(from: u8, chance: &mut Chance) -> Self {
        Self { from, clicks: (WEDGES.len() + chance.below(WEDGES.len())) as u8 }
    }

    /// Which wedge is at the pointer after some of the clicks.
    pub fn place_after(self, clicks: u8) -> u8 {
        ((usize::from(self.from) + usize::from(clicks)) % WEDGES.len()) as u8
    }

    pub fn place(self) -> u8 {
        self.place_after(self.clicks)
    }

    pub fn wedge(self) -> Wedge {
        WEDGES[usize::from(self.place())]
    }
}
