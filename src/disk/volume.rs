//! What a drive keeps its files on.

use std::fmt::Debug;
use std::io;
use std::panic::RefUnwindSafe;

use super::{Lock, Problem};

/// A tree of files. A path is the names that lead down from its root, and they match in any case.
///
/// Callers are shown its errors, so none may say where on the host it is.
pub(crate) trait Volume: Debug + Send + Sync + RefUnwindSafe {
    fn entry(&self, path: &[&str]) -> Option<Entry>;

    /// A whole file. One of more than `limit` bytes is refused.
    fn read(&self, path: &[&str], limit: usize) -> io::Result<Vec<u8>>;

    /// The names of the files in a folder, in any order.
    fn list(&self, folder: &[&str]) -> io::Result<Vec<String>>;

    /// Makes any folders that it needs. A crash leaves either the old contents or the new.
    fn replace(&self, path: &[&str], bytes: &[u8], readers: Readers) -> io::Result<()>;

    fn rename(&self, from: &[&str], to: &[&str]) -> io::Result<()>;

    fn remove(&self, path: &[&str]) -> io::Result<()>;

    /// The lock on a name; `None` if somebody has it. For a `waiter`, it waits its turn if it can.
    fn lock(&self, path: &[&str], waiter: Option<&dyn Client>) -> io::Result<Option<Lock>>;

    fn was_ever_locked(&self, path: &[&str]) -> bool;

    /// Where the user will find a file.
    fn locate(&self, path: &[&str]) -> String;

    /// Keeps all but its owner from a file, where there are others.
    fn make_private(&self, _: &[&str]) -> io::Result<()> {
        Ok(())
    }

    /// Clears away whatever writers that were killed have left.
    fn tidy(&self) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    File,
    Folder,
}

/// Who may read a file that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Readers {
    /// Whoever could before or, for a new file, whoever the host allows.
    Usual,
    Owner,
}

/// Whoever the file work is being done for.
pub(crate) trait Client: Debug + Send + Sync + RefUnwindSafe {
    /// Whether only saving is left to do, so that a wait should be short.
    fn is_leaving(&self) -> bool {
        false
    }

    /// Is told of a fault that the sysop has to put right.
    fn report(&self, _: &Problem) {}
}

/// Nobody in particular.
impl Client for () {}
