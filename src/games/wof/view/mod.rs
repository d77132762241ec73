//! The three presentations. Nothing here waits, or changes the game.

pub mod canvas;
pub mod lists;
pub mod log;
pub mod look;
pub mod panel;
pub mod pictures;
pub mod stage;
pub mod wheel;

pub const TITLE: &str = "Wheel of Fortune";

/// Such as `$1,250`.
pub fn money(dollars: impl Into<u64>) -> String {
    let mut digits = dollars.into().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("${digits}")
}

/// Such as `1 minute` or `2 minutes`.
pub fn counted(count: impl TryInto<u64>, thing: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
