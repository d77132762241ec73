//! Files that a door leaves for its BBS to show.

use crate::kit::door::ROSTER_FORMAT;
use crate::{Files, Problem};

const SIZE_LIMIT: usize = 4 << 20;

/// Brings a bulletin up to date. Its path is the sysop's to choose and may be a slip, so a file
/// that is there is replaced only if it is empty, or `is_bulletin` knows it for an earlier one.
/// Nor is one begun under a name that a program's [`Format`](crate::Format) claims.
///
/// ```
/// use beigebox::kit::bbs;
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     let post = |files: &_, path| {
///         bbs::write_bulletin(files, path, b"TOP TEN: Ada", |old| old.starts_with(b"TOP TEN"))
///     };
///     pc.files(|files| files.write("MAZE.SAV", b"precious")).await?;
///     pc.files(move |files| post(files, "TOP.TXT")).await?;
///     assert!(pc.files(move |files| post(files, "MAZE.SAV")).await.is_err());
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 1s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
pub fn write_bulletin(
    files: &Files,
    path: &str,
    bytes: &[u8],
    is_bulletin: impl FnOnce(&[u8]) -> bool,
) -> Result<(), Problem> {
    let name = path.rsplit(['\\', '/', ':']).find(|name| !matches!(*name, "" | "."));
    let name = name.unwrap_or(path).to_ascii_uppercase();
    let mut claims = files.claims.iter().chain([&ROSTER_FORMAT.by_name]);
    let is_taken = name.starts_with('.') || name.ends_with(".TOML") || claims.any(|it| it(&name));
    match files.read(path, SIZE_LIMIT)? {
        Some(old) if old == bytes => Ok(()),
        Some(old) if !old.trim_ascii().is_empty() && !is_bulletin(&old) => {
            Err(Problem::new(path, "it is not this bulletin, so it is left as it is"))
        }
        old if is_taken && old.as_ref().is_none_or(|old| old.trim_ascii().is_empty()) => {
            Err(Problem::new(path, "that name is kept for another kind of file"))
        }
        _ => files.write(path, bytes),
    }
}
