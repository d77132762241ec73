//! Plays a session's speaker as it runs.

mod device;

use std::time::Duration;

use self::device::{Device, SharedQueue};
use crate::hw::speaker::Edge;
use crate::mutex::locked;
use crate::session::Session;
use crate::session::settings::{Settings, Switch};
use crate::session::sound::synth::Synth;

/// The host's sound device, if it has one.
pub(crate) struct Loudspeaker {
    device: Device,
    feed: Option<Feed>,
    /// Why there is no sound, for the taking. It comes once in a run at most.
    pub notice: Option<String>,
    has_complained: bool,
}

/// What fills the queue of a device that is open.
struct Feed {
    queue: SharedQueue,
    rate: u32,
    synth: Synth,
}

impl Loudspeaker {
    /// Returns at once; the device is opened in the background.
    pub fn open() -> Self {
        Self { device: Device::open(), feed: None, notice: None, has_complained: false }
    }

    /// Plays what the session has done since the last call, which should come each time that it
    /// has run a frame. `late` is how long ago that frame was due.
    pub fn play(&mut self, session: &mut Session, late: Duration) {
        let (edges, now) = (session.take_speaker_edges(), session.elapsed());
        if let Some(feed) = &mut self.feed {
            feed.play(&edges, now, late, gain(&session.settings()));
        }
        match self.device.news.try_recv().ok() {
            Some(Ok((queue, rate))) => {
                self.feed = Some(Feed { queue, rate, synth: Synth::new(rate, now) });
            }
            Some(Err(why)) => {
                self.feed = None;
                if !std::mem::replace(&mut self.has_complained, true) {
                    self.notice = Some(format!("no sound: {why}"));
                }
            }
            None => {}
        }
    }
}

impl Feed {
    fn play(&mut self, edges: &[Edge], now: Duration, late: Duration, gain: f32) {
        let mut samples = Vec::new();
        self.synth.render(edges, now, &mut samples);
        let mut queue = locked(&self.queue);
        queue.set_volume(gain);
        queue.add(&samples, late);
        self.synth.retime(now, f64::from(self.rate) * queue.stretch());
    }
}

/// Squared, so that the steps of the setting sound more nearly even.
fn gain(settings: &Settings) -> f32 {
    if settings.mute == Switch::On { 0.0 } else { (f32::from(settings.volume) / 100.0).powi(2) }
}
