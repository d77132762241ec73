//! Builds the shipped games outside the library, where only its public API is in reach.

#[path = "../../src/games/mod.rs"]
mod games;

fn main() -> std::process::ExitCode {
    beigebox::main(games::all())
}
