//! The modem's front panel, as a row of text.

use super::glyphs;
use crate::hw::video::frame::TextFrame;
use crate::kit::Colour::{self, *};
use crate::line::Lights;

pub(crate) fn lights_panel(lights: Lights) -> TextFrame {
    let mut row = Vec::new();
    let mut add = |text: &str, ink: Colour| row.extend(glyphs(text, ink, Black));
    let Lights { carrier, receiving, sending, clear_to_send, rate, errors } = lights;
    for (name, lit) in
        [("MR", true), ("CD", carrier), ("RD", receiving), ("SD", sending), ("CS", clear_to_send)]
    {
        add(if lit { "■" } else { "·" }, if lit { LightRed } else { DarkGrey });
        add(&format!(" {name}   "), Grey);
    }
    add(&format!("{rate:5} cps"), White);
    add(&format!("   errors {errors:<7}"), if errors == 0 { DarkGrey } else { Yellow });
    TextFrame { rows: vec![row], cursor: None }
}
