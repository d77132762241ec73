//! Writes the speaker to a file, as it plays.

use std::io::{BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::synth::Synth;
use crate::hw::speaker::Edge;
use crate::session::output::cannot_write;

const RATE: u32 = 48_000;
/// The format counts its bytes in 32 bits, which a little more than this would overflow.
const LONGEST: Duration = Duration::from_secs(12 * 3600);

pub(crate) trait File: Write + Seek {}

impl<T: Write + Seek> File for T {}

pub(crate) struct Wav {
    path: PathBuf,
    file: WavWriter<BufWriter<Box<dyn File>>>,
    synth: Synth,
    /// After any, nothing more is written.
    trouble: Option<String>,
}

impl Wav {
    /// `path` is for messages.
    pub fn new(path: &Path, file: Box<dyn File>) -> Result<Self, String> {
        let sample_format = SampleFormat::Int;
        let spec = WavSpec { channels: 1, sample_rate: RATE, bits_per_sample: 16, sample_format };
        let file = WavWriter::new(BufWriter::new(file), spec);
        let mut file = file.map_err(|error| cannot_write(path, error))?;
        // This finds out now, and not after the run, if the file is a pipe or the disk is full.
        file.flush().map_err(|error| cannot_write(path, error))?;
        Ok(Self { path: path.into(), file, synth: Synth::new(RATE, Duration::ZERO), trouble: None })
    }

    /// Makes the file `until` long, given the edges since the last call.
    pub fn extend(&mut self, edges: &[Edge], until: Duration) {
        if self.trouble.is_some() {
            return;
        }
        let mut samples = Vec::new();
        self.synth.render(edges, until.min(LONGEST), &mut samples);
        self.trouble = self.write(&samples).err().map(|error| cannot_write(&self.path, error));
        if until > LONGEST {
            let cause = "it is full, and holds only the first 12 hours";
            self.trouble.get_or_insert(cannot_write(&self.path, cause));
        }
    }

    pub fn finish(self) -> Result<(), String> {
        let finished = self.file.finalize().map_err(|error| cannot_write(&self.path, error));
        self.trouble.map_or(finished, Err)
    }

    fn write(&mut self, samples: &[f32]) -> hound::Result<()> {
        let seconds = self.file.duration() / RATE;
        for sample in samples {
            self.file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        // The header is brought up to date each second, so that even a crash leaves a sound file.
        if self.file.duration() / RATE == seconds { Ok(()) } else { self.file.flush() }
    }
}
