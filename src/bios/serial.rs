//! `INT 14h`: the serial ports, polled and unbuffered.
//!
//! Doors do not use this, any more than real ones did; see [`crate::kit::door`].
//!
//! ```
//! use beigebox::bios::serial::Com;
//! use beigebox::{Pc, Result};
//!
//! async fn guest(pc: Pc) -> Result<()> {
//!     let com = Com::open(&pc, 1, 9600).unwrap();
//!     pc.port_out(com.base() + 4, 0x13); // The MCR: loopback, with DTR and RTS.
//!     com.send(b'A').await?;
//!     assert_eq!(com.receive().await?, Some(b'A'));
//!     Ok(())
//! }
//! # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
//! # pc.script("wait 1s");
//! # assert_eq!(pc.ending(), Some(Ok(())));
//! ```

use std::time::Duration;

use super::bda;
use crate::hw::uart::registers::*;
use crate::{Pc, Result};

/// One of the serial ports that the self test found.
#[derive(Clone, Debug)]
pub struct Com {
    pc: Pc,
    base: u16,
    timeout: Duration,
}

impl Com {
    /// Sets COM1 to COM4 to `baud`, 8N1, and raises DTR and RTS. `None` if it is not fitted.
    pub fn open(pc: &Pc, number: u8, baud: u32) -> Option<Self> {
        let index = u32::from(number.checked_sub(1).filter(|&index| index < 4)?);
        let base = Some(pc.peek_word(bda::COM_BASES + 2 * index)).filter(|&base| base != 0)?;
        set_format(pc, base, baud, LCR_8N1);
        pc.port_out(base + IER, 0);
        pc.port_out(base + MCR, MCR_DTR | MCR_RTS);
        let timeout = Duration::from_secs(pc.peek(bda::COM_TIMEOUTS + index).into());
        Some(Self { pc: pc.clone(), base, timeout })
    }

    /// The address of its first register.
    pub fn base(&self) -> u16 {
        self.base
    }

    /// Sends a byte once DSR and CTS are up. False if that took more than a second.
    pub async fn send(&self, byte: u8) -> Result<bool> {
        let ready = self.wait(MSR, MSR_DSR | MSR_CTS).await? && self.wait(LSR, LSR_THRE).await?;
        if ready {
            self.pc.port_out(self.base + THR, byte);
        }
        Ok(ready)
    }

    /// Receives a byte once DSR is up. `None` if none came within a second.
    pub async fn receive(&self) -> Result<Option<u8>> {
        let ready = self.wait(MSR, MSR_DSR).await? && self.wait(LSR, LSR_DR).await?;
        Ok(ready.then(|| self.pc.port_in(self.base + RBR)))
    }

    /// The line status register, then the modem status register.
    pub fn status(&self) -> (u8, u8) {
        (self.pc.port_in(self.base + LSR), self.pc.port_in(self.base + MSR))
    }

    async fn wait(&self, register: u16, bits: u8) -> Result<bool> {
        let port = self.base + register;
        Ok(self.pc.wait_port_within(port, bits, bits, self.timeout).await?.is_some())
    }
}

/// The divisor within 1% of `baud` or, if there is none, that of the next rate up.
pub(crate) fn divisor(baud: u32) -> u16 {
    let baud = baud.clamp(2, TOP_BAUD);
    let nearest = (TOP_BAUD + baud / 2) / baud;
    let close = (nearest * baud).abs_diff(TOP_BAUD) * 100 <= TOP_BAUD;
    (if close { nearest } else { TOP_BAUD / baud }) as u16
}

pub(crate) fn set_format(pc: &Pc, base: u16, baud: u32, lcr: u8) {
    let [low, high] = divisor(baud).to_le_bytes();
    pc.without_interrupts(|| {
        pc.port_out(base + LCR, LCR_DLAB | lcr);
        pc.port_out(base + DLL, low);
        pc.port_out(base + DLM, high);
        pc.port_out(base + LCR, lcr);
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rate_with_no_divisor_gets_the_next_one_up() {
        let rates = [110, 300, 2400, 14_400, 28_800, 33_600, 56_000, 115_200];
        assert_eq!(rates.map(super::divisor), [1047, 384, 48, 8, 4, 3, 2, 1]);
    }
}
