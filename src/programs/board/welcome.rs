//! The sysop's own screen, which a caller sees first.

use super::{FOLDER, view};
use crate::kit::door::{Door, Page};
use crate::kit::text::TextFile;
use crate::kit::{Attr, Colour};
use crate::{Pc, Result};

const SIZE_LIMIT: usize = 256 << 10;

pub(super) async fn show(pc: &Pc, door: &mut Door) -> Result<()> {
    let path = format!(r"{FOLDER}\WELCOME.{}", if door.caller().ansi { "ANS" } else { "TXT" });
    match pc.files(move |files| TextFile::read(files, &path, SIZE_LIMIT)).await {
        Ok(file) => draw(door.out(), file.as_ref()),
        Err(problem) => view::problem(door.out(), &problem),
    }
    Ok(())
}

fn draw(page: &mut Page, file: Option<&TextFile>) {
    page.clear();
    match file {
        Some(file) => file.lines().for_each(|(_, line)| _ = page.art(line).line("")),
        None => _ = page.ink(Colour::Yellow).line(view::TITLE),
    }
    page.style(Attr::PLAIN).line("");
}
