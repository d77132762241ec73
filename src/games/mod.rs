//! The games. They use only the crate's public API, as a game in another crate would.
//!
//! Each `mod` or `pub mod` here is a game, with a `pub fn program() -> Program`. `build.rs` lists
//! them.

mod adventure;
mod pacmania;
pub(crate) mod spreadsheet;
pub mod trivia;
mod wheel;
mod wof;

use beigebox::Program;

/// Every game, in the launcher's order.
pub fn all() -> Vec<Program> {
    include!(concat!(env!("OUT_DIR"), "/games.rs"))
}
