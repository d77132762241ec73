//! Intel 8259A programmable interrupt controller, at ports 20 and 21.
//!
//! Left out: cascading, level triggering, priority rotation, special mask mode and polling. A
//! request stays latched until it is acknowledged, even if its line falls again.

use serde::{Deserialize, Serialize};

use super::datasheet::{self, Reading, Register};

const ICW1: u8 = 0x10;
const ICW1_NEEDS_ICW4: u8 = 0x01;
const ICW1_SINGLE: u8 = 0x02;
const ICW4_AUTO_EOI: u8 = 0x02;
const OCW2_EOI: u8 = 0x20;
const OCW2_SPECIFIC: u8 = 0x40;
const OCW3: u8 = 0x08;
const OCW3_READ_REGISTER: u8 = 0x02;
const OCW3_READ_ISR: u8 = 0x01;

/// What the next write to port 21 means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Expect {
    Icw2,
    Icw3,
    Icw4,
    #[default]
    Mask,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Pic {
    irr: u8,
    isr: u8,
    imr: u8,
    lines: u8,
    icw1: u8,
    vector_base: u8,
    auto_eoi: bool,
    read_isr: bool,
    expect: Expect,
}

impl Pic {
    /// Every level is masked until it has been set up.
    pub fn new() -> Self {
        Self { imr: 0xFF, ..Self::default() }
    }

    pub fn read(&self, port: u16) -> u8 {
        match (port & 1, self.read_isr) {
            (0, false) => self.irr,
            (0, true) => self.isr,
            _ => self.imr,
        }
    }

    pub fn write(&mut self, port: u16, value: u8) {
        if port & 1 == 0 { self.command(value) } else { self.data(value) }
    }

    /// The register that a read reaches now, or a write of `written`.
    pub fn register(&self, port: u16, written: Option<u8>) -> Register {
        use datasheet::pic as names;
        match (port & 1, written, self.expect) {
            (0, None, _) if self.read_isr => names::ISR,
            (0, None, _) => names::IRR,
            (_, None, _) => names::IMR,
            (0, Some(value), _) if value & ICW1 != 0 => names::ICW1,
            (0, Some(value), _) if value & OCW3 != 0 => names::OCW3,
            (0, ..) => names::OCW2,
            (.., Expect::Icw2) => names::ICW2,
            (.., Expect::Icw3) => names::ICW3,
            (.., Expect::Icw4) => names::ICW4,
            (.., Expect::Mask) => names::OCW1,
        }
    }

    pub fn readings(&self) -> Vec<Reading> {
        use datasheet::pic as names;
        vec![
            names::IRR.holding(self.irr),
            names::ISR.holding(self.isr),
            names::IMR.holding(self.imr),
            names::ICW1.holding(self.icw1),
            names::ICW2.holding(self.vector_base),
        ]
    }

    fn command(&mut self, value: u8) {
        if value & ICW1 != 0 {
            let lines = self.lines;
            *self = Self { lines, icw1: value, expect: Expect::Icw2, ..Self::default() };
        } else if value & OCW3 != 0 {
            if value & OCW3_READ_REGISTER != 0 {
                self.read_isr = value & OCW3_READ_ISR != 0;
            }
        } else if value & OCW2_EOI != 0 {
            let specific = value & OCW2_SPECIFIC != 0;
            self.isr &= !if specific { 1 << (value & 7) } else { highest(self.isr) };
        }
    }

    fn data(&mut self, value: u8) {
        let last = if self.icw1 & ICW1_NEEDS_ICW4 != 0 { Expect::Icw4 } else { Expect::Mask };
        self.expect = match self.expect {
            Expect::Icw2 => {
                self.vector_base = value & 0xF8;
                if self.icw1 & ICW1_SINGLE != 0 { last } else { Expect::Icw3 }
            }
            Expect::Icw3 => last,
            Expect::Icw4 => {
                self.auto_eoi = value & ICW4_AUTO_EOI != 0;
                Expect::Mask
            }
            Expect::Mask => {
                self.imr = value;
                Expect::Mask
            }
        };
    }

    /// The levels of IR0 to IR7, a bit each. A rising edge latches a request.
    pub fn set_lines(&mut self, lines: u8) {
        self.irr |= lines & !self.lines;
        self.lines = lines;
    }

    /// The levels that could interrupt now: unmasked, and above everything in service.
    pub fn open_levels(&self) -> u8 {
        !self.imr & highest(self.isr).wrapping_sub(1)
    }

    /// The INT pin.
    pub fn requesting(&self) -> bool {
        self.irr & self.open_levels() != 0
    }

    /// The CPU's INTA cycle: the vector of the most urgent request, which goes into service.
    pub fn acknowledge(&mut self) -> Option<u8> {
        let level = highest(self.irr & self.open_levels());
        if level == 0 {
            return None;
        }
        self.irr &= !level;
        if !self.auto_eoi {
            self.isr |= level;
        }
        Some(self.vector_base | level.trailing_zeros() as u8)
    }
}

/// The most urgent of a set of levels, which is its lowest bit.
fn highest(levels: u8) -> u8 {
    levels & levels.wrapping_neg()
}
