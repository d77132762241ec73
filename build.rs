//! Lists the games, so that a `mod` line in `src/games/mod.rs` is all that registers one.
//!
//! A macro could do as much, but rustfmt does not follow a `mod` inside one.

use std::{env, fs, io, path::Path};

const GAMES: &str = "src/games/mod.rs";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={GAMES}");
    let calls = fs::read_to_string(GAMES)?.lines().filter_map(call).collect::<String>();
    let folder = env::var_os("OUT_DIR").ok_or(io::Error::other("Cargo sets OUT_DIR"))?;
    fs::write(Path::new(&folder).join("games.rs"), format!("vec![{calls}]"))
}

fn call(line: &str) -> Option<String> {
    let (name, _) = line.trim_start_matches("pub ").strip_prefix("mod ")?.split_once(';')?;
    Some(format!("{name}::program(),"))
}
