//! The sounds of a call being set up, on the PC's own speaker.
//!
//! The cone has two positions, so it follows the sign of the sum of the two sines. Both tones are
//! there at their true pitch, with some buzz besides.

use std::time::Duration;

use crate::bios::{COUNTER_2_SQUARE_WAVE, PIT_CONTROL, PPI_PORT_B, SPEAKER_ON, keyboard};
use crate::kit::telephone::{Reply, Tones};
use crate::{Pc, Result};

const SPEAKER_DATA: u8 = 0x02;

/// Two pitches in hertz. They are the same for a single tone.
type Pair = [u32; 2];

const DIAL_TONE: Pair = [350, 440];
const RINGING: Pair = [440, 480];
const BUSY: Pair = [480, 620];
const ANSWER: Pair = [2100, 2100];
const KEYPAD: &str = "123456789*0#";
const ROWS: [u32; 4] = [697, 770, 852, 941];
const COLUMNS: [u32; 3] = [1209, 1336, 1477];

/// Plays them to their end, or until a key is pressed. The key goes no further.
pub(super) async fn play(pc: &Pc, tones: &Tones) -> Result<()> {
    let rest = pc.port_in(PPI_PORT_B) & !SPEAKER_ON;
    pc.port_out(PPI_PORT_B, rest);
    // In this mode the counter's output rests high while its gate is low.
    pc.port_out(PIT_CONTROL, COUNTER_2_SQUARE_WAVE);
    let played = play_from(pc, rest, tones).await;
    pc.port_out(PPI_PORT_B, rest);
    played
}

async fn play_from(pc: &Pc, rest: u8, tones: &Tones) -> Result<()> {
    for (pair, sounding, silent) in score(tones) {
        let (start, mut level) = (pc.uptime(), 0);
        for crossing in crossings(pair).take_while(|&at| at < Duration::from_millis(sounding)) {
            pc.sleep((start + crossing).saturating_sub(pc.uptime())).await?;
            level ^= SPEAKER_DATA;
            pc.port_out(PPI_PORT_B, rest | level);
            if keyboard::take(pc).is_some() {
                return Ok(());
            }
        }
        pc.port_out(PPI_PORT_B, rest);
        if keyboard::read_within(pc, Duration::from_millis(silent)).await?.is_some() {
            break;
        }
    }
    Ok(())
}

/// Each sound, with its milliseconds and those of the silence after it.
fn score(tones: &Tones) -> impl Iterator<Item = (Pair, u64, u64)> {
    let keys = tones.digits.chars().filter_map(|digit| KEYPAD.find(digit));
    let touch_tones = keys.map(|key| ([ROWS[key / 3], COLUMNS[key % 3]], 95, 60));
    let reply: &[_] = match tones.reply {
        Reply::Answer => &[(RINGING, 700, 300), (ANSWER, 900, 75)],
        Reply::Busy => &[(BUSY, 500, 500); 2],
        Reply::Silence => &[(RINGING, 700, 300)],
    };
    [(DIAL_TONE, 700, 20)].into_iter().chain(touch_tones).chain(reply.iter().copied())
}

/// When sin a + sin b changes sign. It is 2 sin((a + b)/2) cos((b - a)/2), so: when either does.
fn crossings([low, high]: Pair) -> impl Iterator<Item = Duration> {
    let (sum, difference) = (f64::from(low + high), f64::from(high - low));
    let (mut sines, mut cosines) = (0.0, 0.5);
    std::iter::repeat_with(move || {
        let (sine, cosine) = (sines / sum, cosines / difference);
        *(if sine <= cosine { &mut sines } else { &mut cosines }) += 1.0;
        Duration::from_secs_f64(sine.min(cosine))
    })
}
