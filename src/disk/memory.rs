//! A volume in memory.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, Weak};

use super::{Client, Entry, Lock, Readers, Volume, too_large};
use crate::mutex::locked;

/// A path, in capitals.
type Key = Vec<String>;

/// It starts empty, or as a copy of another volume, which it reads as needed and never changes.
#[derive(Debug, Default)]
pub(crate) struct MemoryVolume {
    original: Option<Arc<dyn Volume>>,
    changes: Mutex<BTreeMap<Key, Change>>,
    locks: Mutex<BTreeMap<Key, Weak<()>>>,
}

#[derive(Debug)]
enum Change {
    File(Vec<u8>),
    Folder,
    Removed,
}

impl MemoryVolume {
    pub(super) fn copy_of(original: Arc<dyn Volume>) -> Self {
        Self { original: Some(original), ..Self::default() }
    }

    /// Fails if a file stands where one of the folders above `path` should.
    fn check_folders(&self, path: &[&str]) -> io::Result<()> {
        let is_blocked = (1..path.len()).any(|end| self.entry(&path[..end]) == Some(Entry::File));
        if is_blocked { Err(ErrorKind::NotADirectory.into()) } else { Ok(()) }
    }

    fn make_folders(&self, path: &[&str]) -> io::Result<()> {
        self.check_folders(path)?;
        locked(&self.changes)
            .extend((1..path.len()).map(|end| (key(&path[..end]), Change::Folder)));
        Ok(())
    }

    fn expect(&self, path: &[&str], wanted: Entry) -> io::Result<()> {
        self.check_folders(path)?;
        match self.entry(path).ok_or(ErrorKind::NotFound)? {
            found if found == wanted => Ok(()),
            Entry::File => Err(ErrorKind::NotADirectory.into()),
            Entry::Folder => Err(io::Error::other("this is not a plain file")),
        }
    }
}

impl Volume for MemoryVolume {
    fn entry(&self, path: &[&str]) -> Option<Entry> {
        match locked(&self.changes).get(&key(path)) {
            Some(Change::File(_)) => Some(Entry::File),
            Some(Change::Folder) => Some(Entry::Folder),
            Some(Change::Removed) => None,
            None if path.is_empty() => Some(Entry::Folder),
            None => self.original.as_ref()?.entry(path),
        }
    }

    fn read(&self, path: &[&str], limit: usize) -> io::Result<Vec<u8>> {
        self.expect(path, Entry::File)?;
        match (locked(&self.changes).get(&key(path)), &self.original) {
            (Some(Change::File(bytes)), _) if bytes.len() <= limit => Ok(bytes.clone()),
            (None, Some(original)) => original.read(path, limit),
            _ => Err(io::Error::other(too_large(limit))),
        }
    }

    fn list(&self, folder: &[&str]) -> io::Result<Vec<String>> {
        self.expect(folder, Entry::Folder)?;
        let old = self.original.as_ref().and_then(|original| original.list(folder).ok());
        let mut names = old.unwrap_or_default();
        names.extend(
            locked(&self.changes).keys().filter_map(|path| path.get(folder.len())).cloned(),
        );
        names.retain(|name| self.entry(&[folder, &[name]].concat()) == Some(Entry::File));
        Ok(names)
    }

    fn replace(&self, path: &[&str], bytes: &[u8], _: Readers) -> io::Result<()> {
        self.make_folders(path)?;
        if self.entry(path) == Some(Entry::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        locked(&self.changes).insert(key(path), Change::File(bytes.into()));
        Ok(())
    }

    fn rename(&self, from: &[&str], to: &[&str]) -> io::Result<()> {
        self.expect(&to[..to.len().saturating_sub(1)], Entry::Folder)?;
        self.replace(to, &self.read(from, usize::MAX)?, Readers::Usual)?;
        if key(from) == key(to) { Ok(()) } else { self.remove(from) }
    }

    fn remove(&self, path: &[&str]) -> io::Result<()> {
        self.expect(path, Entry::File)?;
        locked(&self.changes).insert(key(path), Change::Removed);
        Ok(())
    }

    /// It never waits: its machines share a thread, so the holder could not let go meanwhile.
    fn lock(&self, path: &[&str], _: Option<&dyn Client>) -> io::Result<Option<Lock>> {
        self.make_folders(path)?;
        let (mut locks, token) = (locked(&self.locks), Arc::new(()));
        let holder = locks.entry(key(path)).or_default();
        Ok((holder.strong_count() == 0).then(|| {
            *holder = Arc::downgrade(&token);
            Lock::new(token)
        }))
    }

    fn was_ever_locked(&self, path: &[&str]) -> bool {
        locked(&self.locks).contains_key(&key(path))
            || self.original.as_ref().is_some_and(|original| original.was_ever_locked(path))
    }

    fn locate(&self, path: &[&str]) -> String {
        path.join("\\")
    }
}

fn key(path: &[&str]) -> Key {
    path.iter().map(|name| name.to_ascii_uppercase()).collect()
}
