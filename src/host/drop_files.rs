//! Finding the drop file of a call.

use std::path::Path;

use crate::host::folder::{names_in, read_named};
use crate::kit::door::{DoorConfig, DropFile, DropKind};
use crate::{Files, Problem};

/// The one that was `given`, else the one that the door's configuration names, else one in the
/// working directory. Only the first has to be there.
pub(crate) fn find(
    given: Option<&Path>,
    config: &DoorConfig,
    files: &Files,
) -> Result<Option<DropFile>, Problem> {
    let expected = config.drop_kind;
    match given {
        Some(folder) if folder.is_dir() => {
            let none = || Problem::new(folder.display().to_string(), "the folder has no drop file");
            return in_folder(folder, expected)?.ok_or_else(none).map(Some);
        }
        Some(path) => return named(path, expected).map(Some),
        None => {}
    }
    if let Some(path) = config.drop_file.as_ref().filter(|path| files.exists(path))
        && let Some(file) = on_drive(files, path, expected)?
    {
        return Ok(Some(file));
    }
    in_folder(Path::new("."), expected)
}

/// Whether a BBS writes its names in capitals is a setting, and easily forgotten.
fn named(path: &Path, expected: Option<DropKind>) -> Result<DropFile, Problem> {
    let is_alike =
        |name: &String| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let alike = || names_in(&Path::new(".").join(path).with_file_name("")).find(is_alike);
    let other = if path.exists() { None } else { alike() };
    read(&other.map_or(path.into(), |name| path.with_file_name(name)), expected)
}

fn in_folder(folder: &Path, expected: Option<DropKind>) -> Result<Option<DropFile>, Problem> {
    best(names_in(folder), expected).map(|name| read(&folder.join(name), expected)).transpose()
}

fn on_drive(
    files: &Files,
    path: &str,
    expected: Option<DropKind>,
) -> Result<Option<DropFile>, Problem> {
    let within = files.list(path).map(|names| best(names, expected));
    let path = match within {
        Ok(Some(name)) => format!("{path}\\{name}"),
        Ok(None) => return Ok(None),
        Err(_) => path.into(),
    };
    let bytes = files.read(&path, DropFile::SIZE_LIMIT)?;
    bytes.map(|bytes| DropFile::read(&path, &bytes, expected)).transpose()
}

fn read(path: &Path, expected: Option<DropKind>) -> Result<DropFile, Problem> {
    DropFile::read(&path.display().to_string(), &read_named(path, DropFile::SIZE_LIMIT)?, expected)
}

/// Some packages write several kinds. DOOR32.SYS alone can say that there is a socket.
fn best(names: impl IntoIterator<Item = String>, expected: Option<DropKind>) -> Option<String> {
    let ranked = names.into_iter().filter_map(|name| {
        let kind = DropKind::named(&name)?;
        Some((kind != DropKind::Door32, Some(kind) != expected, kind as u8, name))
    });
    ranked.min().map(|(.., name)| name)
}
