//! BOARD.TXT and PORT.CFG: which BBS the door runs under, and on which port.

use beigebox::Problem;
use beigebox::kit::door::{DoorConfig, DropKind};
use beigebox::kit::text::TextFile;

use super::config::value;

/// A BBS package, as BOARD.TXT names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Package {
    pub word: &'static str,
    pub title: &'static str,
    pub drop_file: &'static str,
    pub kind: DropKind,
}

/// The first is the default.
pub const PACKAGES: [Package; 6] = [
    Package::new("WILDCAT", "Wildcat before 3.0", "CALLINFO.BBS", DropKind::CallInfo),
    Package::new("GAP", "GAP, or Wildcat from 3.0", "DOOR.SYS", DropKind::DoorSys),
    Package::new("PCB", "PCBoard", "PCBOARD.SYS", DropKind::PcBoard),
    Package::new("SPITFIRE", "Spitfire", "SFDOORS.DAT", DropKind::SfDoors),
    Package::new("QBBS", "QuickBBS", "DORINFO1.DEF", DropKind::DorInfo),
    Package::new("DOOR32", "Synchronet, Mystic and others", "DOOR32.SYS", DropKind::Door32),
];

impl Package {
    const fn new(
        word: &'static str,
        title: &'static str,
        drop_file: &'static str,
        kind: DropKind,
    ) -> Self {
        Self { word, title, drop_file, kind }
    }

    pub fn parse(file: &TextFile) -> Result<Self, Problem> {
        let Some((line, word)) = values(file).next() else { return Ok(PACKAGES[0]) };
        PACKAGES.into_iter().find(|package| package.word.eq_ignore_ascii_case(word)).ok_or_else(
            || {
                let words = PACKAGES.map(|package| package.word).join(", ");
                file.problem(line, format!("\"{word:.30}\" is none of {words}"))
            },
        )
    }
}

/// Applies PORT.CFG, and says how many ports it moves.
pub fn set_ports(file: &TextFile, config: &mut DoorConfig) -> Result<usize, Problem> {
    for (line, text) in values(file) {
        set_port(text, config).map_err(|cause| file.problem(line, cause))?;
    }
    Ok(values(file).count())
}

/// Applies a line such as `COM3 3E8 5`.
pub fn set_port(text: &str, config: &mut DoorConfig) -> Result<(), String> {
    let text = text.to_ascii_uppercase().replace("IRQ", " ");
    let words: Vec<_> = text.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty()).collect();
    let read = || {
        let [com, address, irq] = words[..] else { return None };
        let hex = address.trim_start_matches("0X").trim_start_matches("&H").trim_end_matches('H');
        let com = com.strip_prefix("COM")?.parse().ok()?;
        Some((com, u16::from_str_radix(hex, 16).ok()?, irq.parse().ok()?))
    };
    let (com, address, irq) = read().ok_or("this is not a port, address and IRQ, as COM3 3E8 5")?;
    config.set_jumpers(com, address, irq)
}

/// The lines that say something, less their notes.
pub fn values(file: &TextFile) -> impl Iterator<Item = (usize, &str)> {
    file.lines().map(|(line, text)| (line, value(text))).filter(|(_, text)| !text.is_empty())
}

#[cfg(test)]
mod tests {
    use beigebox::Chance;

    use super::super::tests::{file, noise};
    use super::*;

    #[test]
    fn board_txt_names_a_drop_file_and_wildcat_is_the_default() {
        let kinds = ["", "gap", "\nPCB ", "Spitfire", "QBBS"]
            .map(|text| Package::parse(&file(text)).unwrap().kind);
        use DropKind::*;
        assert_eq!(kinds, [CallInfo, DoorSys, PcBoard, SfDoors, DorInfo]);
        assert_eq!(Package::parse(&file("\nRBBS")).unwrap_err().line, Some(2));
    }

    #[test]
    fn a_port_may_be_spelt_in_several_ways() {
        let mut expected = DoorConfig::default();
        expected.set_jumpers(3, 0x2A0, 5).unwrap();
        for text in ["COM3 2A0 5", "com3: 0x2a0, irq5", "COM3,&H2A0,IRQ 5", "\nCOM3 02A0h 5\n"] {
            let mut config = DoorConfig::default();
            assert_eq!(
                (set_ports(&file(text), &mut config), &config),
                (Ok(1), &expected),
                "{text}"
            );
        }
    }

    #[test]
    fn whatever_is_refused_is_refused_with_its_line() {
        let pieces = ["NO", "U", "COM3 ", "2A0 ", "5", "300", "<--", "é", " ", "\n"];
        let mut chance = Chance::new(6);
        for _ in 0..1000 {
            let file = file(&noise(&mut chance, &pieces, 4));
            let faults =
                [set_ports(&file, &mut DoorConfig::default()).err(), Package::parse(&file).err()];
            assert!(faults.iter().flatten().all(|problem| problem.line.is_some()));
        }
    }
}
