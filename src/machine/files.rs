//! Files on the machine's drives. No write is ever left half done.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drives::Drives;
use super::error::{Problem, Result};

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

impl Files {
    pub(crate) fn new(drives: Arc<Drives>) -> Self {
        Self { drives }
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
        self.with_file(path, |host| {
            fs::create_dir_all(folder_of(host))?;
            write_atomically(host, bytes)
        })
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

    /// Waits for the lock on `path`, which need not exist.
    ///
    /// Give it up within the same job, and do not ask for it twice. To hold a lock while the guest
    /// waits, use [`Files::try_lock`].
    pub fn lock(&self, path: &str) -> Result<Lock, Problem> {
        self.with_file(path, |host| {
            let file = open_lock(host)?;
            file.lock()?;
            Ok(Lock { _file: file })
        })
    }

    /// The lock on `path`, or `None` if somebody has it.
    pub fn try_lock(&self, path: &str) -> Result<Option<Lock>, Problem> {
        self.with_file(path, |host| {
            let file = open_lock(host)?;
            match file.try_lock() {
                Ok(()) => Ok(Some(Lock { _file: file })),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error),
            }
        })
    }

    pub(super) fn is_ours(&self, path: &str) -> bool {
        self.drives.is_ours(path)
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

/// Reads a host file, refusing at once one that is too large or might never end.
pub(crate) fn read_limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("this is not a plain file"));
    }
    read_to_limit(File::open(path)?, limit)
}

pub(crate) fn read_to_limit(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((limit as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(io::Error::other(too_large(limit))) } else { Ok(bytes) }
}

pub(crate) fn too_large(limit: usize) -> String {
    format!("the file is larger than the limit of {} KiB", limit.div_ceil(1024))
}

/// Writes a host file so that a crash leaves either the old contents or the new.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    // A temporary file is private by default, but a BBS must be able to read its bulletins.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut temporary = builder.tempfile_in(folder_of(path))?;
    if let Ok(old) = path.metadata() {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The lock is a file of its own, because renaming over a locked file would defeat it.
fn open_lock(path: &Path) -> io::Result<File> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let lock: PathBuf = folder_of(path).join(format!(".{name}.lock"));
    fs::create_dir_all(folder_of(path))?;
    File::options().create(true).append(true).open(lock)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
