//! The whole way through cpal and ALSA, to a device that is a file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

use super::spectrum::Spectrum;
use super::{TIMER_HERTZ, tone};
use crate::front::window::Desktop;
use crate::support::eventually;
use crate::support::put;
use crate::tmux::Tmux;

const DIVISOR: u16 = 1193;
/// A tenth of a second, which even a busy host plays unbroken now and then.
const FRAMES: usize = 4096;
const CHANNELS: usize = 2;

/// An ALSA device that ends in a `FILE`, and the four-byte samples that cpal chooses for it.
struct Card {
    definition: &'static str,
    sample: fn([u8; 4]) -> f64,
}

const FLOAT: Card = Card { definition: "FILE", sample: |bytes| f32::from_ne_bytes(bytes).into() };
const INTEGER: Card = Card {
    definition: "type linear; slave { format S32; pcm { FILE } }",
    sample: |bytes| f64::from(i32::from_ne_bytes(bytes)) / f64::from(i32::MAX),
};

impl Card {
    /// `file` is a name, or a command after `|`.
    fn fit(&self, file: &str) -> Desktop {
        let file = format!("type file; format raw; file \"{file}\"; slave.pcm {{ type null }}");
        let (desktop, device) = (Desktop::new("us"), self.definition.replace("FILE", &file));
        put(desktop.home.path(), "alsa.conf", format!("pcm.default {{ {device} }}"));
        desktop
    }

    /// What it has played last, which must be the same on every channel.
    fn latest(&self, desktop: &Desktop) -> Result<Vec<f64>, String> {
        let mut file = File::open(desktop.home.path().join("heard")).map_err(|_| "no sound")?;
        let frame = 4 * CHANNELS;
        let frames = file.metadata().unwrap().len() as usize / frame;
        let start = frames.checked_sub(FRAMES).ok_or("too little sound")? * frame;
        let mut bytes = vec![0; FRAMES * frame];
        file.seek(SeekFrom::Start(start as u64)).unwrap();
        file.read_exact(&mut bytes).map_err(|error| error.to_string())?;
        let sample = |frame: &[u8]| {
            assert_eq!(frame, frame[..4].repeat(CHANNELS));
            (self.sample)(frame[..4].try_into().unwrap())
        };
        Ok(bytes.chunks(frame).map(sample).collect())
    }

    /// Waits for an unbroken tone, with this part of its full strength.
    #[track_caller]
    fn expect_tone(&self, desktop: &Desktop, gain: f64) {
        eventually(|| {
            let samples = self.latest(desktop)?;
            let strength = (samples.iter().map(|x| x * x).sum::<f64>() / FRAMES as f64).sqrt();
            let spectrum = Spectrum::of(&samples, 48_000);
            let cents = spectrum.cents_from(TIMER_HERTZ / f64::from(DIVISOR));
            let is_right = (strength / 0.25 / gain - 1.0).abs() < 0.03 && cents.abs() < 0.1;
            let purity = if is_right { spectrum.purity() } else { 0.0 };
            (purity > 80.0).then_some(()).ok_or(format!("{strength}, {cents} cents, {purity} dB"))
        });
    }

    #[track_caller]
    fn expect_silence(&self, desktop: &Desktop) {
        eventually(|| (self.latest(desktop)? == [0.0; FRAMES]).then_some(()).ok_or("sound".into()));
    }
}

#[test]
fn a_tone_is_played_and_obeys_pause_volume_and_mute_which_the_wav_ignores() {
    let (card, desktop) = (FLOAT, FLOAT.fit("heard"));
    let window = desktop.open("run bare --wav out.wav", Some(&tone(DIVISOR)));
    card.expect_tone(&desktop, 0.49);
    desktop.x("xdotool key F12");
    card.expect_silence(&desktop);
    desktop.x("xdotool key v Left Left Escape");
    card.expect_tone(&desktop, 0.25);
    desktop.x("xdotool key F12 m Right Escape");
    let length = || desktop.home.path().join("out.wav").metadata().unwrap().len();
    let muted_at = length();
    eventually(|| (length() > muted_at + 48_000).then_some(()).ok_or("it stands still".into()));
    card.expect_silence(&desktop);
    desktop.x("xdotool key F12 q Return");
    window.expect_normal_end();
    assert_eq!(desktop.read("stderr"), "");

    let file = hound::WavReader::open(desktop.home.path().join("out.wav")).unwrap();
    let samples: Vec<i16> = file.into_samples().map(Result::unwrap).collect();
    assert!(samples.windows(48).step_by(48).all(|cycle| cycle.iter().any(|&x| x > 7000)));
}

#[test]
fn a_device_gets_its_own_format() {
    let desktop = INTEGER.fit("heard");
    let _window = desktop.open("run bare --volume 100", Some(&tone(DIVISOR)));
    INTEGER.expect_tone(&desktop, 1.0);
}

#[test]
fn a_device_that_vanishes_gets_one_line_and_is_used_again_when_it_is_back() {
    let desktop = FLOAT.fit("|if [ -e gone ]; then cat >heard; else head -c 9999 >gone; fi");
    let window = desktop.open("run bare", Some(&tone(DIVISOR)));
    FLOAT.expect_tone(&desktop, 0.49);
    desktop.x("xdotool key F12 q Return");
    window.expect_normal_end();
    assert_eq!(desktop.read("stderr"), "beigebox: no sound: the device has gone\n");
}

#[test]
fn with_no_device_there_is_one_line_and_the_menus_sound_settings_are_remembered() {
    let desktop = Desktop::new("us");
    let window = desktop.open("run bare", None);
    eventually(|| desktop.read("stderr").contains('\n').then_some(()).ok_or("no notice".into()));
    desktop.x("xdotool key F12 v Right Right Right Right m Return q Return");
    window.expect_normal_end();
    assert_eq!(desktop.read("stderr"), "beigebox: no sound: there is no device to play it on\n");
    assert!(desktop.read("c/BEIGEBOX.TOML").ends_with("mute = \"on\"\nvolume = 100\n"));
}

#[test]
fn in_a_terminal_the_notice_is_shown_and_alsa_says_nothing() {
    let tmux = Tmux::run("run bare 2>errors");
    tmux.expect("no sound: there is no device");
    tmux.keys("C-] q");
    tmux.expect_restored(0);
    assert_eq!(std::fs::read(tmux.0.path().join("errors")).unwrap(), b"");
}
