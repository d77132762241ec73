//! Drive letters as host folders, and DOS paths as host paths.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::call_state::CallState;

/// The host's way to wait for the lock at a path: it tries until a try says true, or gives up.
pub(crate) type LockWait =
    fn(&Path, &CallState, &mut dyn FnMut() -> io::Result<bool>) -> io::Result<()>;

#[derive(Clone, Debug)]
struct Mount {
    root: PathBuf,
    /// Ours to stock with content, unlike a folder that the user has brought.
    ours: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Drives {
    mounts: BTreeMap<char, Mount>,
    /// Until the host sets this, a lock is tried only once.
    pub lock_wait: LockWait,
}

impl Drives {
    /// Drive C at `disk`, with the two floppy drives as folders inside it.
    pub fn new(disk: &Path) -> Self {
        let roots =
            [('A', disk.join("FLOPPY.A")), ('B', disk.join("FLOPPY.B")), ('C', disk.into())];
        let mounts = roots.map(|(letter, root)| (letter, Mount { root, ours: true })).into();
        Self { mounts, lock_wait: |_, _, take| take().map(drop) }
    }

    /// Makes `root` a drive. Content is installed on it only if it is drive C.
    pub fn mount(&mut self, letter: char, root: &Path) {
        let letter = letter.to_ascii_uppercase();
        self.mounts.insert(letter, Mount { root: root.into(), ours: letter == 'C' });
    }

    pub(super) fn is_ours(&self, path: &str) -> bool {
        self.mounts.get(&split_drive(path).0).is_some_and(|mount| mount.ours)
    }

    pub(super) fn is_root(&self, path: &str) -> bool {
        let (Some(Mount { root, .. }), Ok(host)) =
            (self.mounts.get(&split_drive(path).0), self.resolve(path))
        else {
            return false;
        };
        // A link to the root resolves to its canonical path.
        host == *root || root.canonicalize().is_ok_and(|root| host == root)
    }

    /// The host path for a DOS path. Names match in any case; a missing one stays as written.
    pub(super) fn resolve(&self, path: &str) -> Result<PathBuf, String> {
        let (letter, rest) = split_drive(path);
        let mount = self.mounts.get(&letter).ok_or(format!("there is no drive {letter}:"))?;
        let mut names = Vec::new();
        for name in rest.split(['\\', '/']) {
            match name {
                "" | "." => {}
                ".." => drop(names.pop().ok_or("the path leads out of its drive")?),
                _ if name.contains(|c: char| c.is_control() || ":*?\"<>|".contains(c)) => {
                    return Err("the path holds a character that DOS does not allow".into());
                }
                _ => names.push(name),
            }
        }
        let mut host = mount.root.clone();
        for name in names {
            host = find(&host, name);
            if host.is_symlink() {
                host = follow(&host, &mount.root).ok_or("a link leads out of its drive")?;
            }
        }
        Ok(host)
    }
}

/// A path with no drive is on drive C.
fn split_drive(path: &str) -> (char, &str) {
    match path.as_bytes() {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => {
            (char::from(letter.to_ascii_uppercase()), &path[2..])
        }
        _ => ('C', path),
    }
}

/// An exact match wins; among names that differ only in case, the first in order does.
fn find(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.symlink_metadata().is_ok() {
        return exact;
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    alike.map(|entry| entry.path()).min().unwrap_or(exact)
}

fn follow(link: &Path, root: &Path) -> Option<PathBuf> {
    let root = root.canonicalize().ok()?;
    link.canonicalize().ok().filter(|target| target.starts_with(root))
}
