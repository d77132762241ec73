//! Who is calling, and the DOOR.SYS that says so.

use crate::Problem;
use crate::bios::cp437;
use crate::kit::text::{TextFile, harmless};

const SIZE_LIMIT: usize = 64 << 10;
/// The longest name that is kept.
pub(crate) const NAME_LIMIT: usize = 35;

// Line numbers in DOOR.SYS.
const PORT: usize = 1;
const SPEED: usize = 2;
const DATA_BITS: usize = 3;
const NODE: usize = 4;
const PORT_SPEED: usize = 5;
const NAME: usize = 10;
const LEVEL: usize = 15;
const SECONDS: usize = 18;
const MINUTES: usize = 19;
const GRAPHICS: usize = 20;
const ROWS: usize = 21;
const ALIAS: usize = 36;
const LONG_FORM_LINES: usize = 52;

/// What a BBS tells a door about its caller. Never the password.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Caller {
    /// Already made [`harmless`]; empty if nobody has said.
    pub name: String,
    /// The handle, where the BBS has them.
    pub alias: Option<String>,
    /// The time left when the door was opened.
    pub minutes: u32,
    /// The speed of the call, or 0 at the console.
    pub baud: u32,
    /// Whether the terminal takes ANSI sequences.
    pub ansi: bool,
    /// Counted from 1.
    pub node: u32,
    /// The height of the screen, or 0 for no paging.
    pub rows: usize,
    /// The security level.
    pub level: u32,
    /// COM1 to COM4, as 1 to 4.
    pub(crate) com: u8,
    /// The UART's speed, if it is locked above that of the call.
    pub(crate) locked_baud: Option<u32>,
}

impl Caller {
    /// A caller on COM1 with an ANSI terminal and an hour to spend.
    pub(crate) fn new(name: &str, baud: u32) -> Self {
        Self {
            name: harmless(name, NAME_LIMIT),
            alias: None,
            minutes: 60,
            baud,
            ansi: true,
            node: 1,
            rows: 24,
            level: 1,
            com: 1,
            locked_baud: None,
        }
    }

    pub(crate) fn to_door_sys(&self) -> Vec<u8> {
        let mut lines = vec![String::new(); LONG_FORM_LINES];
        for (line, value) in [
            (PORT, format!("COM{}:", if self.baud == 0 { 0 } else { self.com })),
            (SPEED, self.baud.to_string()),
            (DATA_BITS, "8".into()),
            (NODE, self.node.to_string()),
            (PORT_SPEED, self.locked_baud.map_or("N".into(), |baud| baud.to_string())),
            (NAME, self.name.clone()),
            (LEVEL, self.level.to_string()),
            (SECONDS, self.minutes.saturating_mul(60).to_string()),
            (MINUTES, self.minutes.to_string()),
            (GRAPHICS, if self.ansi { "GR" } else { "NG" }.into()),
            (ROWS, self.rows.to_string()),
            (ALIAS, self.alias.clone().unwrap_or_default()),
        ] {
            lines[line - 1] = value;
        }
        lines.iter().flat_map(|line| cp437::encode(line).chain(*b"\r\n")).collect()
    }

    pub(crate) fn from_door_sys(bytes: &[u8]) -> Result<Self, Problem> {
        let file = TextFile::decode("DOOR.SYS", bytes, SIZE_LIMIT)?;
        let field = |line: usize| match file.lines().nth(line - 1) {
            Some((_, text)) => Ok(text.trim()),
            None => Err(file.problem(line, "the line is missing")),
        };
        let number = |line| field(line)?.parse().map_err(|_| file.problem(line, "not a number"));
        let port = field(PORT)?.bytes().find(u8::is_ascii_digit).map_or(0, |digit| digit - b'0');
        let alias = field(ALIAS).ok().filter(|_| field(LONG_FORM_LINES).is_ok());
        Ok(Self {
            name: harmless(field(NAME)?, NAME_LIMIT),
            alias: alias.map(|alias| harmless(alias, NAME_LIMIT)).filter(|alias| !alias.is_empty()),
            minutes: number(MINUTES)?,
            baud: if port == 0 { 0 } else { number(SPEED)? },
            ansi: field(GRAPHICS)? == "GR",
            node: number(NODE)?,
            rows: number(ROWS)? as usize,
            level: number(LEVEL)?,
            com: port.clamp(1, 4),
            locked_baud: number(PORT_SPEED).ok(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn door_sys_carries_every_field() {
        let alias = Some("Zoë".into());
        let (locked_baud, base) = (Some(19_200), Caller::new("A Caller", 2400));
        let caller = Caller { alias, ansi: false, node: 7, rows: 0, com: 3, locked_baud, ..base };
        assert_eq!(Caller::from_door_sys(&caller.to_door_sys()), Ok(caller));
    }
}
