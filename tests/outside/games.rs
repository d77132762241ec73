//! Builds the shipped games outside the library, where only its public API is in reach.

#[path = "../../src/games/mod.rs"]
mod games;

fn main() {
    // Never called, so that it is checked but no machine code is made for it.
    _ = || beigebox::main(games::all());
}
