//! Files on the machine's drives. No write is ever left half done.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use super::call_state::{CallState, Event};
use super::drives::Drives;
use super::error::{Problem, Result};
use super::folder::{self, Readers, folder_of, read_limited, too_large};

/// How many folders down [`Files::sweep`] looks.
const SWEEP_DEPTH: usize = 3;

/// The machine's drives, lent to a job by [`Pc::files`](super::Pc::files).
///
/// Paths are DOS paths, such as `C:\ADVENT\MENU.DAT`, in any case. One without a drive is on C.
/// No path leads out of its drive.
///
/// ```
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     pc.files(|files| files.write(r"C:\MAZE\NOTE.TXT", b"North")).await?;
///     let note = pc.files(|files| files.read(r"maze\note.txt", 1024)).await?;
///     assert_eq!(note.unwrap(), b"North");
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Debug)]
pub struct Files {
    drives: Arc<Drives>,
    call: Arc<CallState>,
}

/// The sole right to a name, among all nodes and processes. Dropping it gives the right up, and
/// so does the death of its process.
///
/// ```
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     let seat = pc.files(|files| files.try_lock(r"C:\MAZE\SEAT")).await?;
///     let second = pc.files(|files| files.try_lock(r"C:\MAZE\SEAT")).await?;
///     assert!(seat.is_some() && second.is_none());
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[derive(Debug)]
#[must_use = "the lock is released when this is dropped"]
pub struct Lock {
    _file: File,
}

impl Lock {
    fn new(file: File) -> Self {
        Self { _file: file }
    }
}

impl Files {
    pub(crate) fn new(drives: Arc<Drives>) -> Self {
        Self::for_call(drives, Arc::default())
    }

    pub(super) fn for_call(drives: Arc<Drives>, call: Arc<CallState>) -> Self {
        Self { drives, call }
    }

    /// A whole file, or `None` if there is none. One of more than `limit` bytes is refused.
    pub fn read(&self, path: &str, limit: usize) -> Result<Option<Vec<u8>>, Problem> {
        self.with(path, |host| match read_limited(host, limit) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        })
    }

    /// Creates or replaces a file, and any folders that it needs, in one step.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.write_for(Readers::Usual, path, bytes)
    }

    /// Reads, changes and writes a file that others may be changing too, under its lock.
    ///
    /// A missing file is given as empty. Nothing is written if `change` fails or changes nothing.
    pub fn update<T>(
        &self,
        path: &str,
        limit: usize,
        change: impl FnOnce(&mut Vec<u8>) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let _lock = self.lock(path)?;
        let before = self.read(path, limit)?.unwrap_or_default();
        let mut after = before.clone();
        let result = change(&mut after)?;
        if after.len() > limit {
            return Err(Problem::new(path, too_large(limit)));
        }
        if after != before {
            self.write(path, &after)?;
        }
        Ok(result)
    }

    /// Whether there is a file or folder there.
    pub fn exists(&self, path: &str) -> bool {
        self.drives.resolve(path).is_ok_and(|host| host.exists())
    }

    /// The names of the files in a folder, in capitals and in order.
    pub fn list(&self, folder: &str) -> Result<Vec<String>, Problem> {
        self.with(folder, |host| {
            let entries = fs::read_dir(host)?.flatten().filter(|entry| entry.path().is_file());
            let mut names: Vec<_> = entries
                .filter_map(|entry| Some(entry.file_name().to_str()?.to_ascii_uppercase()))
                .filter(|name| !name.starts_with('.'))
                .collect();
            names.sort();
            names.dedup();
            Ok(names)
        })
    }

    /// Gives a file another name, replacing any file that had it.
    pub fn rename(&self, from: &str, to: &str) -> Result<(), Problem> {
        let target = self.with_file(to, |host| Ok(host.to_owned()))?;
        self.with_file(from, |host| fs::rename(host, target))
    }

    /// Waits for the lock on `path`, which need not exist. It fails if the holder keeps the lock
    /// for 10 seconds, or for 2 once the call is over.
    ///
    /// Give it up within the same job, and do not ask for it twice. To hold a lock while the guest
    /// waits, use [`Files::try_lock`].
    pub fn lock(&self, path: &str) -> Result<Lock, Problem> {
        self.with_file(path, |host| {
            let mut held = None;
            let mut take = || {
                held = folder::try_lock(host)?;
                Ok(held.is_some())
            };
            (self.drives.lock_wait)(&folder::lock_path(host), &self.call, &mut take)?;
            held.map(Lock::new).ok_or_else(|| io::Error::other("it is locked"))
        })
        .inspect_err(|problem| self.log(problem))
    }

    /// The lock on `path`, or `None` if somebody has it.
    pub fn try_lock(&self, path: &str) -> Result<Option<Lock>, Problem> {
        self.with_file(path, |host| Ok(folder::try_lock(host)?.map(Lock::new)))
    }

    /// Whether anyone has ever asked for the lock on `path`.
    pub(crate) fn was_ever_locked(&self, path: &str) -> bool {
        self.with_file(path, |host| folder::lock_path(host).symlink_metadata()).is_ok()
    }

    /// Like [`Files::write`], but only the file's owner can read it, or ever could.
    pub(crate) fn write_private(&self, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.write_for(Readers::Owner, path, bytes)
    }

    /// Keeps all but its owner from a file that is there already.
    pub(crate) fn make_private(&self, path: &str) -> Result<(), Problem> {
        self.with_file(path, folder::make_private)
    }

    /// Clears drive C of the temporary files that killed processes have left. Every write does the
    /// same for its own folder.
    pub(crate) fn sweep(&self, now: SystemTime) {
        if let Ok(root) = self.drives.resolve("C:") {
            folder::sweep_tree(&root, SWEEP_DEPTH, now);
        }
    }

    /// Tells the server's log, if there is one.
    pub(crate) fn log(&self, problem: &Problem) {
        self.call.log(Event::Problem(problem.clone()));
    }

    /// Where the user will find a file.
    pub(crate) fn locate(&self, path: &str) -> String {
        self.drives.resolve(path).map_or(path.into(), |host| host.display().to_string())
    }

    pub(super) fn is_ours(&self, path: &str) -> bool {
        self.drives.is_ours(path)
    }

    fn write_for(&self, readers: Readers, path: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.with_file(path, |host| {
            fs::create_dir_all(folder_of(host))?;
            folder::replace(host, bytes, readers)
        })
    }

    /// Temporary and lock files go beside their file, which for a drive's root is outside it.
    fn with_file<T>(
        &self,
        path: &str,
        act: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Result<T, Problem> {
        if self.drives.is_root(path) {
            return Err(Problem::new(path, "the path names no file"));
        }
        self.with(path, act)
    }

    fn with<T>(&self, path: &str, act: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Problem> {
        let host = self.drives.resolve(path).map_err(|cause| Problem::new(path, cause))?;
        act(&host).map_err(|error| Problem::new(path, error))
    }
}
