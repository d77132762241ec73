//! Which volume each drive letter is.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{MemoryVolume, Volume};

#[derive(Clone, Debug)]
pub(super) struct Drive {
    pub volume: Arc<dyn Volume>,
    /// Ours to stock with content, unlike a folder that the user has brought.
    pub is_ours: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Drives(BTreeMap<char, Drive>);

impl Drives {
    /// Drive C alone.
    pub fn new(volume: impl Volume + 'static) -> Self {
        Self(BTreeMap::new()).with('C', volume, true)
    }

    pub fn with(mut self, letter: char, volume: impl Volume + 'static, is_ours: bool) -> Self {
        self.0.insert(letter, Drive { volume: Arc::new(volume), is_ours });
        self
    }

    /// The same files, on drives whose changes are kept in memory.
    pub fn scratch_copy(&self) -> Self {
        self.0.iter().fold(self.clone(), |copy, (&letter, drive)| {
            copy.with(letter, MemoryVolume::copy_of(drive.volume.clone()), drive.is_ours)
        })
    }

    /// The drive that a path is on, and its names there.
    pub(super) fn resolve<'a>(&self, path: &'a str) -> Result<(&Drive, Vec<&'a str>), String> {
        let (drive, names) = super::path::parse(path)?;
        Ok((self.0.get(&drive).ok_or_else(|| format!("there is no drive {drive}:"))?, names))
    }
}
