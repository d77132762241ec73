//! The speaker, as a file and as a sound device get it.

#[cfg(all(target_os = "linux", feature = "sound", feature = "window"))]
mod live;
mod spectrum;
mod wav;

const TIMER_HERTZ: f64 = 315e6 / 22.0 / 12.0;

/// The script that starts a square wave.
fn tone(divisor: u16) -> String {
    let [low, high] = divisor.to_le_bytes();
    format!("out 43 B6\nout 42 {low:02X}\nout 42 {high:02X}\nout 61 4F\n")
}

const HUSH: &str = "out 61 4C\n";
