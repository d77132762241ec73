//! The guests that are not games.

mod bar;
mod board;
mod diag;
pub(crate) mod launcher;
pub(crate) mod term;
pub(crate) mod view;

use std::time::Duration;

use crate::{Pc, Program, Result};

pub(crate) fn all() -> Vec<Program> {
    let bare = Program::new("bare", bare).title("Bare PC").tool();
    vec![
        board::program(),
        diag::program(),
        term::program(),
        bare.about("A PC after its self test, with nothing running."),
        launcher::program(),
    ]
}

async fn bare(pc: Pc) -> Result<()> {
    pc.sleep(Duration::MAX).await
}
