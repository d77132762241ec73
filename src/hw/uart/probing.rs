//! The UART's registers by name, and read without the effects that reading has.

use super::Uart;
use super::registers::*;
use crate::hw::clock::Ticks;
use crate::hw::datasheet::{Reading, Register, uart as names};

impl Uart {
    /// The register that an access reaches now.
    pub fn register(&self, port: u16, is_write: bool) -> Register {
        match port & 7 {
            DLL if self.dlab() => names::DLL,
            DLM if self.dlab() => names::DLM,
            THR if is_write => names::THR,
            FCR if is_write => names::FCR,
            RBR => names::RBR,
            IER => names::IER,
            IIR => names::IIR,
            LCR => names::LCR,
            MCR => names::MCR,
            LSR => names::LSR,
            MSR => names::MSR,
            _ => names::SCR,
        }
    }

    pub fn readings(&self, now: Ticks) -> Vec<Reading> {
        let peek = |port| {
            let mut copy = Self { lcr: self.lcr & !LCR_DLAB, ..self.clone() };
            copy.register(port, false).holding(copy.read(now, port))
        };
        let baud = TOP_BAUD.checked_div(self.divisor.into()).map(|baud| format!("{baud} baud"));
        let waiting = format!("{} received, {} to send", self.rx.len(), self.tx.len());
        vec![
            peek(RBR),
            peek(IER),
            peek(IIR),
            names::FCR.holding(self.fcr),
            names::LCR.holding(self.lcr),
            peek(MCR),
            peek(LSR),
            peek(MSR),
            peek(SCR),
            Reading::word("DLM, DLL", self.divisor, baud.unwrap_or_default()),
            Reading::note("FIFOs", waiting),
        ]
    }
}
