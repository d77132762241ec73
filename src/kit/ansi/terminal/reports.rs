//! The terminal's answers to a host's questions. None repeats anything that the host has sent.

use super::Terminal;
use crate::kit::ansi::modes::Mode;
use crate::kit::ansi::parser::Sequence;

/// "CTerm" in ASCII, as SyncTERM answers, with a revision from before its fonts and bitmaps.
const IDENTITY: &str = "[=67;84;101;114;109;1;0c";
/// Of SyncTERM's extras there is only number 2, bright paper.
const EXTRAS: &str = "[<0;2c";

impl Terminal {
    pub(super) fn report(&mut self, sequence: &Sequence) {
        let ((x, y), frame) = (self.cursor, self.frame());
        let reply = match (sequence.mark, sequence.command, sequence.parameters()[0]) {
            (None, b'c', 0) => IDENTITY.into(),
            (Some(b'<'), b'c', 0) => EXTRAS.into(),
            (None, b'n', 5) => "[0n".into(),
            (None, b'n', 6) => {
                format!("[{};{}R", y + 1 - frame.rows.start, x + 1 - frame.columns.start)
            }
            (None, b'n', 255) => format!("[{};{}R", self.rows().len(), self.width),
            (Some(b'='), b'n', 2) => {
                let set = Mode::PRIVATE.iter().filter(|mode| self.has(mode.1));
                format!("[=2;{}n", list(set.map(|mode| mode.0.into()), ";"))
            }
            // The dots in a cell.
            (Some(b'='), b'n', 3) => "[=3;8;8n".into(),
            (Some(b'='), b'n', 4) => format!("[=4;{}n", u8::from(self.wraps_late())),
            (Some(b'='), b'n', 5) => format!("[=5;{}n", u8::from(self.has(Mode::ForcedLateWrap))),
            (None, b'w', 2) => {
                let stops = (1..self.width.min(super::COLUMNS)).filter(|&x| self.is_tab_stop(x));
                format!("P2$u{}\x1B\\", list(stops.map(|x| x + 1), "/"))
            }
            _ => return,
        };
        if self.replies.len() + reply.len() < Self::MOST_REPLY_BYTES {
            self.replies.extend(format!("\x1B{reply}").bytes());
        }
    }
}

fn list(numbers: impl Iterator<Item = usize>, joint: &str) -> String {
    numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(joint)
}
