//! `INT 11h` and `INT 12h`: what is fitted.
//!
//! ```
//! use beigebox::bios::equipment;
//! use beigebox::bios::video::Adapter;
//! use beigebox::{Pc, Result};
//!
//! async fn guest(pc: Pc) -> Result<()> {
//!     assert_eq!(equipment::memory_kib(&pc), 640);
//!     assert!(!equipment::has_adapter(&pc, Adapter::Mda));
//!     Ok(())
//! }
//! # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
//! # pc.script("wait 1s");
//! # assert_eq!(pc.ending(), Some(Ok(())));
//! ```

use super::bda;
use super::video::Adapter;
use crate::Pc;

pub(super) const VIDEO_BITS: u16 = 0x0030;
pub(super) const VIDEO_CGA: u16 = 0x0020;
pub(super) const SERIAL_SHIFT: u16 = 9;
pub(super) const GAMEPORT: u16 = 0x1000;

/// The equipment word. Bits 5 and 4 are the display in use, 11 to 9 count the serial ports, and
/// 12 is set if both joysticks answered at switch-on.
pub fn word(pc: &Pc) -> u16 {
    pc.peek_word(bda::EQUIPMENT)
}

/// The size of main memory.
pub fn memory_kib(pc: &Pc) -> u16 {
    pc.peek_word(bda::MEMORY_KIB)
}

/// Whether a display card is fitted, found by seeing if its 6845 keeps a cursor address.
pub fn has_adapter(pc: &Pc, adapter: Adapter) -> bool {
    const CURSOR_LOW: u8 = 15;
    let index = super::video::crtc_port(adapter);
    pc.without_interrupts(|| {
        pc.port_out(index, CURSOR_LOW);
        let kept = pc.port_in(index + 1);
        pc.port_out(index + 1, !kept);
        let found = pc.port_in(index + 1) == !kept;
        pc.port_out(index + 1, kept);
        found
    })
}

/// The display that an equipment word names.
pub(crate) fn adapter_in(word: u16) -> Adapter {
    if word & VIDEO_BITS == VIDEO_BITS { Adapter::Mda } else { Adapter::Cga }
}
