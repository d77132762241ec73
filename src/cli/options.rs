//! The options, in groups that commands share. Doc comments here are the text of `--help`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use etcetera::BaseStrategy;

use super::trace::TraceOptions;
use super::{Failure, is_same_file};
use crate::bios::font;
use crate::disk::Drives;
use crate::host::folder::{self, Folder, read_limited};
use crate::host::front::{self, Front};
use crate::hw::video::char_rom::CharRom;
use crate::session::settings::Settings;

/// The name of a setting, and a value that has been checked.
pub(super) type Choice = (&'static str, String);

/// Reads an option's value as the setting of that name.
pub(super) fn setting(name: &'static str) -> impl Fn(&str) -> Result<Choice, String> + Clone {
    move |value| Settings::default().set(name, value).map(|()| (name, value.into()))
}

/// Everything for a PC that somebody sits at.
#[derive(Debug, Args)]
pub(super) struct RunOptions {
    #[command(flatten)]
    pub disk: DiskOptions,
    #[command(flatten)]
    pub machine: MachineOptions,
    #[command(flatten)]
    pub call: CallOptions,
    #[command(flatten)]
    pub faults: FaultOptions,
    #[command(flatten)]
    pub front: FrontOptions,
    #[command(flatten)]
    pub trace: TraceOptions,

    /// Sticks plugged in, up to 2 [default: the pads found]
    #[arg(long, value_name = "N", value_parser = setting("joysticks"), help_heading = "Machine")]
    pub joysticks: Option<Choice>,
    /// The sticks' resistance in kΩ [default: 0:50:100]
    #[arg(long, value_name = "MIN:MID:MAX", value_parser = setting("stick-range"), help_heading = "Machine")]
    stick_range: Option<Choice>,
    /// Use the mouse as stick 0, in a window
    #[arg(long, value_name = "on|off", value_parser = setting("mouse-stick"))]
    #[arg(num_args = 0..=1, default_missing_value = "on", help_heading = "Machine")]
    mouse_stick: Option<Choice>,
    /// Whose scan codes the arrow keys send [default: ibm]
    #[arg(long, value_name = "ibm|tandy", value_parser = setting("keyboard"), help_heading = "Machine")]
    keyboard: Option<Choice>,

    /// Play a script; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Scripts")]
    pub script: Option<PathBuf>,
    /// Write a script that replays this run
    #[arg(long, value_name = "FILE", help_heading = "Scripts")]
    pub record: Option<PathBuf>,
    /// Run at 300, 1200, 2400, 9600 and 14400 baud, and print the bytes and seconds to each mark
    #[arg(long, conflicts_with_all = ["record", "capture", "wav", "trace", "trace_only"], help_heading = "Scripts")]
    pub sweep: bool,
    /// Print the sweep as JSON
    #[arg(long, requires = "sweep", help_heading = "Scripts")]
    pub json: bool,
    /// Write what the caller receives as an asciicast
    #[arg(long, value_name = "FILE.cast", help_heading = "Scripts")]
    pub capture: Option<PathBuf>,
    /// Show the modem's lights, and its characters a second, under the picture
    #[arg(long, value_name = "on|off", value_parser = setting("lights"))]
    #[arg(num_args = 0..=1, default_missing_value = "on", help_heading = "Picture")]
    lights: Option<Choice>,

    /// How loud the speaker is, 0 to 100 [default: 70]
    #[arg(long, value_name = "N", value_parser = setting("volume"), help_heading = "Sound")]
    volume: Option<Choice>,
    /// Silence the speaker
    #[arg(long, value_name = "on|off", value_parser = setting("mute"))]
    #[arg(num_args = 0..=1, default_missing_value = "on", help_heading = "Sound")]
    mute: Option<Choice>,
    /// Begin a call with dial tone, touch tones and the answer tone [default: on; off with a script]
    #[arg(long, value_name = "on|off", value_parser = setting("dial-tones"))]
    #[arg(num_args = 0..=1, default_missing_value = "on", help_heading = "Sound")]
    dial_tones: Option<Choice>,
    /// Write what the speaker plays, as 48 kHz 16-bit mono
    #[arg(long, value_name = "FILE", help_heading = "Sound")]
    pub wav: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Drives")]
pub(super) struct DiskOptions {
    /// Drive C, created if missing [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    pub disk: Option<PathBuf>,
    #[command(flatten)]
    drives: DriveOptions,
}

#[derive(Debug, Args)]
pub(super) struct DriveOptions {
    /// Another drive
    #[arg(long = "drive", value_name = "LETTER=DIR", value_parser = drive)]
    drives: Vec<(char, PathBuf)>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct MachineOptions {
    /// The adapters fitted [default: cga]
    #[arg(long, value_name = "cga|mda|both", value_parser = setting("display"))]
    display: Option<Choice>,
    /// Your own dump of the 8 KiB character ROM
    #[arg(long, value_name = "FILE")]
    char_rom: Option<PathBuf>,
    /// What all chance follows from [default: random]
    #[arg(long, value_name = "N", value_parser = setting("seed"))]
    seed: Option<Choice>,
    /// The calendar at switch-on, such as 1990-04-22T20:00 [default: now]
    #[arg(long, value_name = "DATE", value_parser = setting("date"))]
    date: Option<Choice>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Calls")]
pub(super) struct CallOptions {
    /// The line speed, 110 to 115200 [default: 2400]
    #[arg(long, value_name = "N", value_parser = setting("baud"))]
    baud: Option<Choice>,
    /// The caller's name, which is then not asked for
    #[arg(long, value_name = "NAME", value_parser = setting("user"))]
    user: Option<Choice>,
    /// The caller's screen height, for paging; 0 for no paging [default: 24]
    #[arg(long, value_name = "N", value_parser = setting("rows"))]
    rows: Option<Choice>,
    /// The time that a call may last [default: 60]
    #[arg(long, value_name = "N", value_parser = setting("minutes"))]
    minutes: Option<Choice>,
    /// How long a caller may press nothing, such as 90s or 10m; 0 for no limit [default: 5m, or the door's own]
    #[arg(long, value_name = "TIME", value_parser = setting("idle"))]
    idle: Option<Choice>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "The line")]
pub(super) struct FaultOptions {
    /// Data bits, parity and stop bits [default: 8N1]
    #[arg(long, value_name = "8N1", value_parser = setting("framing"))]
    framing: Option<Choice>,
    /// The chance that a bit starts an error, such as 1e-4
    #[arg(long, value_name = "RATE", value_parser = setting("noise"))]
    noise: Option<Choice>,
    /// The length of an error [default: 1]
    #[arg(long, value_name = "BITS", value_parser = setting("burst"))]
    burst: Option<Choice>,
    /// The delay each way, such as 80ms
    #[arg(long, value_name = "TIME", value_parser = setting("latency"))]
    latency: Option<Choice>,
    /// The most that is added to that delay, at random
    #[arg(long, value_name = "TIME", value_parser = setting("jitter"))]
    jitter: Option<Choice>,
    /// When the carrier fails, such as 90s
    #[arg(long, value_name = "TIME", value_parser = setting("drop-after"))]
    drop_after: Option<Choice>,
    /// Flow control [default: rts]
    #[arg(long, value_name = "none|rts|xon", value_parser = setting("flow"))]
    flow: Option<Choice>,
    /// The speed of a far end that disagrees
    #[arg(long, value_name = "N", value_parser = setting("far-baud"))]
    far_baud: Option<Choice>,
    /// The framing of a far end that disagrees
    #[arg(long, value_name = "7E1", value_parser = setting("far-framing"))]
    far_framing: Option<Choice>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Picture")]
pub(super) struct FrontOptions {
    /// Where it is shown [default: a window if there is a display, else the terminal]
    #[arg(long)]
    pub ui: Option<Ui>,
    /// The size of the window, and of photos [default: 960x720]
    #[arg(long, value_name = "WxH", value_parser = setting("window"))]
    window: Option<Choice>,
    /// Give the window no frame; at the screen's size, it then fills it
    #[arg(long)]
    pub borderless: bool,
    /// rgb, composite, green, amber or white [default: rgb; green for the MDA]
    #[arg(long, value_name = "KIND", value_parser = setting("monitor"))]
    monitor: Option<Choice>,
    /// Show the dark gaps between scan lines
    #[arg(long, value_name = "on|off", value_parser = setting("scan-lines"))]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    scan_lines: Option<Choice>,
    /// Let the CPU disturb 80-column text, as on IBM's own CGA
    #[arg(long, value_name = "on|off", value_parser = setting("snow"))]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    snow: Option<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum Ui {
    Window,
    Terminal,
    /// Run a script as fast as possible, and end with it
    None,
}

impl RunOptions {
    /// Makes the settings that were given.
    pub fn apply(&self, settings: &mut Settings) -> Result<(), String> {
        self.choices().try_for_each(|(name, value)| settings.set(name, value))
    }

    /// What is written replaces any older file of its name, but never one that this run reads.
    pub fn spare(&self, input: &Path) -> Result<(), Failure> {
        let outputs = [
            ("record", &self.record),
            ("capture", &self.capture),
            ("wav", &self.wav),
            ("trace", &self.trace.trace),
        ];
        for (option, output) in outputs {
            if output.as_ref().is_some_and(|output| is_same_file(input, output)) {
                let input = input.display();
                return Err(Failure::Usage(format!("--{option} would write over {input}")));
            }
        }
        Ok(())
    }

    fn choices(&self) -> impl Iterator<Item = &Choice> {
        let own = [
            &self.joysticks,
            &self.stick_range,
            &self.mouse_stick,
            &self.keyboard,
            &self.volume,
            &self.mute,
            &self.lights,
            &self.dial_tones,
        ]
        .into_iter()
        .flatten();
        let own = own.chain(self.faults.choices());
        own.chain(self.machine.choices()).chain(self.call.choices()).chain(self.front.choices())
    }
}

impl DiskOptions {
    /// The folder that is drive C, which exists once this succeeds.
    pub fn root(&self) -> Result<PathBuf, String> {
        let usual = || etcetera::base_strategy::choose_native_strategy().ok();
        let root = self.disk.clone().or_else(|| Some(usual()?.data_dir().join("beigebox")));
        let root =
            root.ok_or("there is no home folder to keep drive C in; give one with --disk")?;
        let made = std::fs::create_dir_all(&root);
        made.map_err(|error| format!("cannot use {} as drive C: {error}", root.display()))?;
        Ok(root)
    }

    pub fn mount(&self, root: &Path) -> Result<Drives, String> {
        self.drives.mount(root)
    }
}

impl DriveOptions {
    /// The drives, with `root` as C.
    pub fn mount(&self, root: &Path) -> Result<Drives, String> {
        let mut drives = folder::drives(root);
        for (letter, folder) in &self.drives {
            if !folder.is_dir() {
                return Err(format!("drive {letter}: {} is not a folder", folder.display()));
            }
            drives = drives.with(*letter, Folder::new(folder), *letter == 'C');
        }
        Ok(drives)
    }
}

impl MachineOptions {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        [&self.display, &self.seed, &self.date].into_iter().flatten()
    }

    pub fn char_rom(&self) -> Result<Arc<CharRom>, String> {
        let Some(path) = &self.char_rom else { return Ok(font::BUILT_IN.clone()) };
        let refusal = |cause| format!("{}: {cause}", path.display());
        let bytes =
            read_limited(path, CharRom::SIZE).map_err(|error| refusal(error.to_string()))?;
        let size = bytes.len();
        let wrong = |_| refusal(format!("a character ROM is {} bytes, not {size}", CharRom::SIZE));
        Ok(Arc::new(CharRom(bytes.try_into().map_err(wrong)?)))
    }
}

impl CallOptions {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        [&self.baud, &self.user, &self.rows, &self.minutes, &self.idle].into_iter().flatten()
    }
}

impl FaultOptions {
    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        let Self {
            framing,
            noise,
            burst,
            latency,
            jitter,
            drop_after,
            flow,
            far_baud,
            far_framing,
        } = self;
        [framing, noise, burst, latency, jitter, drop_after, flow, far_baud, far_framing]
            .into_iter()
            .flatten()
    }
}

impl FrontOptions {
    /// Opens the front end that was asked for, or else the best that there is. `None` if that is
    /// none.
    pub fn open(&self, settings: &Settings) -> Result<Option<Box<dyn Front>>, String> {
        let window = || front::open_window(settings.window(), self.borderless);
        match self.ui {
            Some(Ui::None) => Ok(None),
            Some(Ui::Window) => window().map(Some),
            Some(Ui::Terminal) => front::open_terminal().map(Some),
            None => Ok(window().or_else(|_| front::open_terminal()).ok()),
        }
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        [&self.window, &self.monitor, &self.scan_lines, &self.snow].into_iter().flatten()
    }
}

fn drive(text: &str) -> Result<(char, PathBuf), String> {
    let (letter, folder) = text.split_once('=').unwrap_or_default();
    match letter.trim_end_matches(':').as_bytes() {
        [letter] if letter.is_ascii_alphabetic() && !folder.is_empty() => {
            Ok((char::from(letter.to_ascii_uppercase()), folder.into()))
        }
        _ => Err("it must be a letter and a folder, such as D=bulletins".into()),
    }
}
