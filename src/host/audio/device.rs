//! The host's default sound device, through cpal.
//!
//! A thread of its own opens and closes it, because either can block for as long as a sound
//! server likes.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    SupportedBufferSize,
};

use crate::mutex::locked;
use crate::session::sound::queue::Queue;

/// How much the device is asked to take at a time. It holds two such helpings.
const HELPING_MILLIS: u32 = 5;
/// How often a device that is missing is looked for again.
const RETRY: Duration = Duration::from_secs(3);
/// Long enough for the queue to play out and fade.
const LAST_SOUND: Duration = Duration::from_millis(60);
const TIME_TO_CLOSE: Duration = Duration::from_millis(500);

/// Its lock must be held only briefly, for the device may be waiting.
pub(super) type SharedQueue = Arc<Mutex<Queue>>;

/// The queue and rate of a device that has been opened, or why there is none.
pub(super) type News = Result<(SharedQueue, u32), &'static str>;

/// Why the thread should let go of the device.
enum Stop {
    Lost,
    Finished,
}

pub(super) struct Device {
    pub news: Receiver<News>,
    stop: Sender<Stop>,
}

impl Device {
    pub fn open() -> Self {
        let ((tell, news), (stop, stops)) = (mpsc::sync_channel(2), mpsc::channel());
        let lost = stop.clone();
        thread::spawn(move || keep_open(&tell, &lost, &stops));
        Self { news, stop }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        _ = self.stop.send(Stop::Finished);
        while self.news.recv_timeout(TIME_TO_CLOSE).is_ok() {}
    }
}

fn keep_open(tell: &SyncSender<News>, lost: &Sender<Stop>, stops: &Receiver<Stop>) {
    loop {
        hush_alsa();
        let why = match start(lost) {
            Ok((stream, opened)) => {
                _ = tell.send(opened);
                if !matches!(stops.recv(), Ok(Stop::Lost)) {
                    return thread::sleep(LAST_SOUND);
                }
                drop(stream);
                "the device has gone"
            }
            Err(error) => match error.kind() {
                ErrorKind::DeviceBusy => "another program has the device",
                ErrorKind::PermissionDenied => "this user may not use the device",
                ErrorKind::UnsupportedConfig => "the device takes no format that is known here",
                _ => "there is no device to play it on",
            },
        };
        _ = tell.send(Err(why));
        loop {
            match stops.recv_timeout(RETRY) {
                Ok(Stop::Lost) => {}
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Stop::Finished) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }
}

fn start(lost: &Sender<Stop>) -> Result<(Stream, News), cpal::Error> {
    let device = cpal::default_host().default_output_device();
    let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
    let own = device.default_output_config()?;
    let build = match own.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::I64 => build::<i64>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::U24 => build::<cpal::U24>,
        SampleFormat::U32 => build::<u32>,
        SampleFormat::U64 => build::<u64>,
        SampleFormat::F32 => build::<f32>,
        SampleFormat::F64 => build::<f64>,
        _ => return Err(ErrorKind::UnsupportedConfig.into()),
    };
    let rate = own.sample_rate();
    let mut helping = rate / 1000 * HELPING_MILLIS;
    if let SupportedBufferSize::Range { min, max } = *own.buffer_size() {
        helping = helping.min(max).max(min);
    }
    let queue = Arc::new(Mutex::new(Queue::new(rate)));
    let sized = |buffer_size| {
        build(&device, StreamConfig { buffer_size, ..own.config() }, queue.clone(), lost.clone())
    };
    let stream = sized(BufferSize::Fixed(helping)).or_else(|_| sized(BufferSize::Default))?;
    stream.play()?;
    Ok((stream, Ok((queue, rate))))
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    queue: SharedQueue,
    lost: Sender<Stop>,
) -> Result<Stream, cpal::Error> {
    let (channels, rate) = (usize::from(config.channels.max(1)), config.sample_rate.max(1));
    let mut pace = None;
    let fill = move |data: &mut [T], _: &cpal::OutputCallbackInfo| {
        let frames = data.chunks_exact_mut(channels);
        let count = frames.len();
        let pace = pace.get_or_insert_with(|| {
            hush_alsa();
            Pace::new()
        });
        pace.keep(Duration::from_secs(count as u64) / rate);
        for (frame, sample) in frames.zip(locked(&queue).take(count)) {
            frame.fill(T::from_sample(sample));
        }
    };
    let mut lost = Some(lost);
    let fail = move |error: cpal::Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        if let Some(lost) =
            lost.take_if(|_| !matches!(error.kind(), Xrun | DeviceChanged | RealtimeDenied))
        {
            _ = lost.send(Stop::Lost);
        }
    };
    device.build_output_stream(config, fill, fail, None)
}

/// Stands in for the clock of a device that has none, such as ALSA's `null`, which would otherwise
/// take samples as fast as a core can make them.
struct Pace {
    start: Instant,
    played: Duration,
    is_needed: bool,
}

impl Pace {
    /// More than any real device takes to fill its buffers.
    const HEAD_START: Duration = Duration::from_secs(1);

    fn new() -> Self {
        Self { start: Instant::now(), played: Duration::ZERO, is_needed: false }
    }

    fn keep(&mut self, helping: Duration) {
        if self.is_needed {
            thread::sleep(self.played.saturating_sub(self.start.elapsed()));
        } else if self.played > 2 * self.start.elapsed() + Self::HEAD_START {
            *self = Self { is_needed: true, ..Self::new() };
        }
        self.played += helping;
    }
}

/// ALSA prints its troubles on standard error, unless each thread asks it not to.
fn hush_alsa() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}
