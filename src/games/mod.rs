//! The games. They use only the crate's public API, as a game in another crate would.

mod adventure;
pub mod trivia;
mod wheel;
mod wof;

use beigebox::Program;

/// Every game, in the launcher's order.
pub fn all() -> Vec<Program> {
    vec![adventure::program(), trivia::program(), wheel::program(), wof::program()]
}
