//! Bitmaps written as text.

use std::collections::HashMap;

use super::bitmap::{Bitmap, Ink};
use crate::Problem;
use crate::kit::text::TextFile;

const SIZE_LIMIT: usize = 1 << 20;

/// Named bitmaps, from a text file of up to 1 MiB.
///
/// A line `= NAME NAME…` starts as many bitmaps as it has names. Their rows follow side by side,
/// with spaces between. A pixel is `0` to `3` for an [`Ink`], or `.` for clear. Blank lines, and
/// those that start with `#`, are skipped.
///
/// ```
/// use beigebox::kit::graphics::{Ink, Sheet};
///
/// let sheet = Sheet::decode("arrows.txt", b"= up down\n.1. 222\n111 .2.\n")?;
/// assert_eq!(sheet.get("down")?.pixel(1, 1), Some(Ink::Two));
/// # Ok::<(), beigebox::Problem>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    file: String,
    bitmaps: HashMap<String, Bitmap>,
}

/// A bitmap that is being read.
struct Draft<'a> {
    name: &'a str,
    line: usize,
    rows: Vec<Vec<Option<Ink>>>,
}

impl Sheet {
    /// Reads a sheet. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = TextFile::decode(name, bytes, SIZE_LIMIT)?;
        let (mut drafts, mut open) = (Vec::new(), 0);
        for (line, content) in text.lines().map(|(line, content)| (line, content.trim())) {
            if let Some(names) = content.strip_prefix('=') {
                open = drafts.len();
                let draft = |name| Draft { name, line, rows: Vec::new() };
                drafts.extend(names.split_whitespace().map(draft));
            } else if !content.is_empty() && !content.starts_with('#') {
                add_row(&mut drafts[open..], content).map_err(|cause| text.problem(line, cause))?;
            }
        }
        let mut bitmaps = HashMap::new();
        for Draft { name, line, rows } in drafts {
            let width =
                rows.first().ok_or(text.problem(line, format!("{name} has no rows")))?.len();
            let bitmap = Bitmap::from_fn(width, rows.len(), |x, y| rows[y][x]);
            if bitmaps.insert(name.to_owned(), bitmap).is_some() {
                return Err(text.problem(line, format!("there is already a bitmap called {name}")));
            }
        }
        Ok(Self { file: name.into(), bitmaps })
    }

    /// A copy of the bitmap of that name.
    pub fn get(&self, name: &str) -> Result<Bitmap, Problem> {
        let missing = || Problem::new(&self.file, format!("there is no bitmap called {name}"));
        self.bitmaps.get(name).cloned().ok_or_else(missing)
    }
}

fn add_row(drafts: &mut [Draft], content: &str) -> Result<(), String> {
    let (found, named) = (content.split_whitespace().count(), drafts.len());
    if found != named {
        return Err(format!("the row has pixels for {found}, but the = line above names {named}"));
    }
    for (Draft { name, rows, .. }, word) in drafts.iter_mut().zip(content.split_whitespace()) {
        let row = word.chars().map(pixel).collect::<Result<Vec<_>, _>>()?;
        if row.len().max(rows.len() + 1) > Bitmap::SIDE_LIMIT {
            return Err(format!("{name} is more than {} pixels a side", Bitmap::SIDE_LIMIT));
        }
        if let Some(width) = rows.first().map(Vec::len).filter(|&width| width != row.len()) {
            return Err(format!("{name} is {width} wide, but this row is {}", row.len()));
        }
        rows.push(row);
    }
    Ok(())
}

fn pixel(character: char) -> Result<Option<Ink>, String> {
    match character {
        '.' => Ok(None),
        '0'..='3' => Ok(Some(Ink::ALL[character as usize - '0' as usize])),
        _ => Err(format!("{character:?} is not a pixel: use 0 to 3, or . for clear")),
    }
}
