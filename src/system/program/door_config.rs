//! What a door's own configuration asks of the PC that it is about to run on.

use crate::machine::SerialPort;

/// The files in which BBS packages describe a caller to a door.
///
/// ```
/// use beigebox::kit::door::{DoorConfig, DropKind};
///
/// let mut config = DoorConfig::default();
/// config.drop_kind = Some(DropKind::DoorSys);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DropKind {
    /// DOOR32.SYS.
    Door32,
    /// DOOR.SYS, of GAP and of Wildcat from 3.0.
    DoorSys,
    /// DORINFOx.DEF, of QuickBBS and its like.
    DorInfo,
    /// CALLINFO.BBS, of Wildcat before 3.0.
    CallInfo,
    /// PCBOARD.SYS.
    PcBoard,
    /// SFDOORS.DAT, of Spitfire.
    SfDoors,
}

/// The answer of a door's [`Program::configure`](super::Program::configure).
///
/// ```
/// use beigebox::kit::door::DoorConfig;
///
/// let mut config = DoorConfig::default();
/// config.drop_file = Some(r"C:\BBS\DOOR.SYS".into());
/// config.locked_baud = Some(19_200);
/// assert_eq!(config.set_jumpers(3, 0x2A0, 5), Ok(()));
/// assert!(config.set_jumpers(4, 0x2A0, 7).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DoorConfig {
    /// The DOS path of the drop file, or of its folder. `--dropfile` comes before it.
    pub drop_file: Option<String>,
    /// Which drop file to take from among several, and how to read one that shows no kind.
    pub drop_kind: Option<DropKind>,
    /// The UART's speed whatever the call's is, from 110 to 115200. The modem paces the line, with
    /// CTS.
    pub locked_baud: Option<u32>,
    pub(crate) serial_ports: [SerialPort; 4],
    /// Which of COM1 to COM4 the modem is on, unless a drop file names another.
    pub(crate) com: u8,
}

impl Default for DoorConfig {
    fn default() -> Self {
        let serial_ports = SerialPort::STANDARD;
        Self { drop_file: None, drop_kind: None, locked_baud: None, serial_ports, com: 1 }
    }
}

impl DoorConfig {
    /// Gives COM3 or COM4 another address and IRQ, and puts the modem on it, unless a drop file
    /// names another port. The error is a clause that says why a PC cannot be so jumpered.
    pub fn set_jumpers(&mut self, com: u8, address: u16, irq: u8) -> Result<(), String> {
        if !matches!(com, 3 | 4) {
            return Err("only COM3 and COM4 can be moved".into());
        }
        if !(0x100..=0x3F8).contains(&address) || !address.is_multiple_of(8) {
            return Err("the address must be from 100 to 3F8, and end in 0 or 8".into());
        }
        if !(2..=7).contains(&irq) {
            return Err("the IRQ must be from 2 to 7".into());
        }
        let holder =
            (1..).zip(self.serial_ports).find(|(n, port)| *n != com && port.base == address);
        let holder = match address {
            0x200 => Some("the game port".into()),
            0x3B0..=0x3BF | 0x3D0..=0x3DF => Some("a display card".into()),
            _ => holder.map(|(number, _)| format!("COM{number}")),
        };
        if let Some(holder) = holder {
            return Err(format!("address {address:X} belongs to {holder}"));
        }
        self.serial_ports[usize::from(com - 1)] = SerialPort { base: address, irq };
        self.com = com;
        Ok(())
    }
}
