//! Replacing a host file in one step, and clearing up after a writer that was killed.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::lock::is_lock_name;
use super::{entries, names_in};
use crate::disk::Readers;

const TEMPORARY_PREFIX: &str = ".tmp-beigebox-";
/// Each try is lost only to a tidying that comes between two system calls.
const TEMPORARY_TRIES: usize = 16;
/// Release 0.1.0 did not lock its temporary files, so only their age shows them to be abandoned.
const UNLOCKED_LIFETIME: Duration = Duration::from_secs(60);

/// Writes a host file so that a crash leaves either the old contents or the new.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, Readers::Usual)
}

/// The same, for the given readers.
pub(super) fn replace(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<()> {
    let (folder, old) = (folder_of(path), path.metadata().ok());
    // Nobody may open it before it has the old file's permissions.
    let (mut file, temporary) =
        create_temporary(folder, if old.is_some() { Readers::Owner } else { readers })?;
    let mut fill = || {
        // First, since what was left may be what fills the disk.
        if let Ok(now) = file.metadata()?.modified() {
            tidy(folder, now);
        }
        if let Some(old) = &old {
            keep_owner(&file, old);
            if readers == Readers::Usual {
                file.set_permissions(old.permissions())?;
            }
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&temporary, path)
    };
    fill().inspect_err(|_| _ = fs::remove_file(&temporary))
}

/// A new file, and its path. It is locked for as long as it is open, which keeps tidying off it.
fn create_temporary(folder: &Path, readers: Readers) -> io::Result<(File, PathBuf)> {
    for _ in 0..TEMPORARY_TRIES {
        let number = RandomState::new().hash_one(());
        let path = folder.join(format!("{TEMPORARY_PREFIX}{number:016x}"));
        let file = options(readers).write(true).create_new(true).open(&path)?;
        // Where locks do not work at all, no tidying can take the file either.
        if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && path.exists() {
            return Ok((file, path));
        }
    }
    Err(io::Error::other("its temporary file keeps being removed"))
}

/// Removes a folder's temporary files whose writers have died. What cannot be removed is left.
pub(super) fn tidy(folder: &Path, now: SystemTime) {
    let hidden: Vec<_> = names_in(folder).filter(|name| name.starts_with('.')).collect();
    // Other programs name their files as 0.1.0 did, but leave no locks like ours beside them.
    let is_our_folder = hidden.iter().any(|name| is_lock_name(name));
    for name in &hidden {
        let is_locked_kind = name.starts_with(TEMPORARY_PREFIX);
        if is_locked_kind || is_our_folder && is_unlocked_temporary_name(name) {
            let path = folder.join(name);
            let Ok(file) = open_plain(options(Readers::Usual).read(true), &path) else { continue };
            let written = file.metadata().and_then(|metadata| metadata.modified());
            let is_old = written.is_ok_and(|time| {
                now.duration_since(time).is_ok_and(|age| age > UNLOCKED_LIFETIME)
            });
            if (is_locked_kind || is_old) && file.try_lock().is_ok() {
                _ = fs::remove_file(&path);
            }
        }
    }
}

/// Tidies a folder and those within it, down to `depth`. Links are not followed.
pub(super) fn tidy_tree(folder: &Path, depth: usize, now: SystemTime) {
    tidy(folder, now);
    let Some(depth) = depth.checked_sub(1) else { return };
    for entry in entries(folder) {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            tidy_tree(&entry.path(), depth, now);
        }
    }
}

fn is_unlocked_temporary_name(name: &str) -> bool {
    let random = name.strip_prefix(".tmp").unwrap_or_default();
    random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Opens a file whose path no drive has vetted. A link might lead anywhere, and a pipe never open.
pub(super) fn open_plain(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => Err(io::Error::other("it is a link")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a plain file")),
        _ => options.open(path),
    }
}

/// These neither follow a link nor wait for a pipe, even one that has only just been put there.
#[cfg(unix)]
pub(super) fn options(readers: Readers) -> OpenOptions {
    use rustix::fs::OFlags;
    use std::os::unix::fs::OpenOptionsExt;

    let mut options = File::options();
    options.custom_flags((OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32);
    options.mode(if readers == Readers::Owner { 0o600 } else { 0o666 });
    options
}

/// A file that root rewrites must stay its owner's. Nobody else can give one away, or needs to.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};

    _ = fchown(file, Some(old.uid()), Some(old.gid()));
}

/// Takes away all rights to a file but its owner's.
#[cfg(unix)]
pub(super) fn make_private(path: &Path) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    match path.metadata()?.permissions().mode() {
        mode if mode & 0o077 == 0 => Ok(()),
        mode => fs::set_permissions(path, fs::Permissions::from_mode(mode & 0o700)),
    }
}

#[cfg(not(unix))]
pub(super) fn options(_: Readers) -> OpenOptions {
    File::options()
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}

#[cfg(not(unix))]
pub(super) fn make_private(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_clears_away_a_dead_writer_s_file_and_spares_a_live_one_s() {
        let folder = tempfile::tempdir().unwrap();
        let [(_writing, live), (killed, dead)] =
            [(); 2].map(|()| create_temporary(folder.path(), Readers::Usual).unwrap());
        // A process that another test is just starting may hold a copy, which closing would miss.
        killed.unlock().unwrap();
        write_atomically(&folder.path().join("SAVE"), b"new").unwrap();
        assert!(live.exists() && !dead.exists());
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn an_unlocked_temporary_file_goes_only_when_it_is_old_and_in_a_folder_of_ours() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [".tmpA1b2C3", ".tmp-notes", ".other.lock"].map(|n| folder.path().join(n));
        paths.iter().for_each(|path| fs::write(path, "x").unwrap());
        let written = paths[0].metadata().unwrap().modified().unwrap();
        let left_after = |seconds| {
            tidy(folder.path(), written + Duration::from_secs(seconds));
            paths.each_ref().map(|path| path.exists())
        };
        assert_eq!(left_after(3600), [true; 3]);
        super::super::lock::try_lock(&folder.path().join("SAVE")).unwrap();
        assert_eq!(left_after(59), [true; 3]);
        assert_eq!(left_after(3600), [false, true, true]);
    }

    #[test]
    fn a_write_that_fails_names_no_path_and_leaves_nothing() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("FOLDER")).unwrap();
        for name in ["MISSING/SAVE", "FOLDER"] {
            let error = write_atomically(&folder.path().join(name), b"").unwrap_err().to_string();
            assert!(!error.contains(['/', '\\']), "{error}");
        }
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
