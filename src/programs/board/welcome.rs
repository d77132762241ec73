//! The sysop's own screen, which a caller sees first.

use super::{FOLDER, view};
use crate::kit::door::{Door, Page};
use crate::kit::{Art, Attr, Colour};
use crate::{Pc, Result};

const SIZE_LIMIT: usize = 256 << 10;

pub(super) async fn show(pc: &Pc, door: &mut Door) -> Result<()> {
    let path = format!(r"{FOLDER}\WELCOME.{}", if door.caller().ansi { "ANS" } else { "TXT" });
    match pc.files(move |files| Art::read(files, &path, SIZE_LIMIT)).await {
        Ok(art) => draw(door.out(), art.as_ref()),
        Err(problem) => view::problem(door.out(), &problem),
    }
    Ok(())
}

fn draw(page: &mut Page, art: Option<&Art>) {
    page.clear();
    match art {
        Some(art) => page.picture(art),
        None => page.ink(Colour::Yellow).line(view::TITLE),
    };
    page.style(Attr::PLAIN).line("");
}
