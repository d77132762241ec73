//! The two display adapters and the parts that they have in common.
//!
//! A card does not make pixels as time passes. While somebody watches, it notes what the beam
//! fetched for each scan line, and under which settings, in a [`frame::Frame`]. Pixels are drawn
//! from that on demand. While nobody watches, only the 6845's counters run.

pub(crate) mod cga;
pub(crate) mod char_rom;
pub(crate) mod crtc;
pub(crate) mod frame;
pub(crate) mod mda;
pub(crate) mod scanner;

use serde::{Deserialize, Serialize};

/// A kind of display adapter.
///
/// ```
/// use beigebox::bios::video::{self, Adapter};
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     assert_eq!(video::adapter(&pc), Adapter::Cga);
///     assert!(!video::has_adapter(&pc, Adapter::Mda));
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Adapter {
    /// The Monochrome Display Adapter.
    Mda,
    /// The Color/Graphics Adapter.
    Cga,
}
