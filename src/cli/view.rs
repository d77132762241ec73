//! `view`: a file, and the two programs that carry it down the line.

use std::path::Path;
use std::sync::Arc;

use crate::host::folder::read_named;
use crate::host::notify;
use crate::kit::Art;
use crate::kit::ansi::COLUMNS;
use crate::programs::view;
use crate::system::Launch;
use crate::{Problem, Program};

pub(super) fn prepare(
    programs: &[Program],
    file: &Path,
    ice: bool,
) -> Result<(Arc<[Program]>, Launch), Problem> {
    let path = file.display().to_string();
    let bytes = read_named(file, view::SIZE_LIMIT)?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let mut art = Art::decode(&name, &bytes, view::SIZE_LIMIT)
        .map_err(|problem| Problem { file: path.clone(), ..problem })?;
    art.ice |= ice;
    if art.width > COLUMNS {
        notify(format!("{path} is {} columns wide, and only {COLUMNS} can be shown", art.width));
    }
    let programs = view::programs(art).into_iter().chain(programs.iter().cloned());
    Ok((programs.collect(), Launch::new(view::ID, &[])))
}
