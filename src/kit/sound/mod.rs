//! Tones and tunes on the one speaker, as divisors for the timer's counter 2.
//!
//! ```
//! use beigebox::kit::sound::{Speaker, Tune};
//! use beigebox::{Harness, Pc, Program, Result};
//!
//! async fn chime(pc: Pc) -> Result<()> {
//!     let mut speaker = Speaker::new(&pc);
//!     speaker.play(&Tune::parse("T120 A4/8 C#5 E5/4")?, 0);
//!     speaker.finish().await
//! }
//!
//! let mut pc = Harness::with([Program::new("chime", chime)], "run chime");
//! pc.script("wait 2s");
//! assert!(pc.take_tones().iter().map(|tone| tone.hertz.round()).eq([440.0, 554.0, 659.0]));
//! ```

mod mml;
mod speaker;
mod tune;

pub(crate) use mml::Mml;
pub use speaker::Speaker;
pub use tune::Tune;
pub(crate) use tune::pitch;
