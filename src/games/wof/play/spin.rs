//! Showing a spin whose outcome is already on disk.

use std::time::Duration;

use beigebox::Result;

use super::super::config::WheelGraphics;
use super::super::rules::wheel::Spin;
use super::super::view::wheel::{self, Pose};
use super::super::visit::Visit;

/// The last clicks are always shown, each slower than the one before.
const LAST_CLICKS: u8 = 4;
const SLOWING: Duration = Duration::from_millis(70);
const TICK: Duration = Duration::from_millis(120);
const TICKS: usize = 8;

/// A key skips to the end.
pub async fn show(visit: &mut Visit<'_>, spin: Spin) -> Result<()> {
    visit.stage.scene.wheel = Some(Pose { place: spin.from, moving: true });
    match visit.look.module.wheel {
        WheelGraphics::Rotating => rotate(visit, spin).await?,
        WheelGraphics::Wedges => tick(visit).await?,
    }
    visit.hush();
    visit.stage.scene.wheel = Some(Pose { place: spin.place(), moving: false });
    if !visit.look.is_ansi() {
        wheel::print_wedge(visit.door.out(), spin.wedge());
    }
    Ok(())
}

async fn rotate(visit: &mut Visit<'_>, spin: Spin) -> Result<()> {
    let baud = visit.door.caller().baud;
    let delay = visit.config.click_delay(baud);
    // A slow line sees only some of the fast clicks, or a spin would take it a minute.
    let stride = match baud {
        1..2400 => 16,
        2400..4800 => 7,
        4800..9600 => 3,
        _ => 1,
    };
    let last_clicks = if (1..2400).contains(&baud) { LAST_CLICKS / 2 } else { LAST_CLICKS };
    for left in (1..spin.clicks).rev().filter(|&left| left < last_clicks || left % stride == 0) {
        let place = spin.place_after(spin.clicks - left);
        visit.stage.scene.wheel = Some(Pose { place, moving: true });
        visit.refresh();
        if visit.linger(delay + SLOWING * last_clicks.saturating_sub(left).into()).await? {
            break;
        }
    }
    Ok(())
}

async fn tick(visit: &mut Visit<'_>) -> Result<()> {
    for ticks in 1..=TICKS {
        visit.prompt(&format!("Round it goes{}", ".".repeat(ticks)));
        if visit.linger(TICK).await? {
            break;
        }
    }
    Ok(())
}
