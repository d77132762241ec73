//! A serial card, and the socket on its back.

use crate::hw::clock::Ticks;
use crate::hw::uart::Uart;
use crate::hw::uart::registers::LCR_8N1;

/// Whatever is plugged into a serial port. It is lazy, like a device.
pub(crate) trait Line {
    /// Takes the frames that `uart` has begun, reads its output pins, and gives it whatever has
    /// arrived by `now`. Called at each event of either, and after each write to the UART.
    fn catch_up(&mut self, now: Ticks, uart: &mut Uart);

    fn next_event(&self) -> Ticks;

    fn port_settings(&self) -> PortSettings {
        PortSettings::default()
    }
}

pub(crate) const XON: u8 = 0x11;
pub(crate) const XOFF: u8 = 0x13;

/// How each end of a cable tells the other to wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    None,
    RtsCts,
    XonXoff,
}

/// What a port must be set to, to suit its line. A sysop would have told the serial driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PortSettings {
    pub lcr: u8,
    pub flow: Flow,
}

impl Default for PortSettings {
    fn default() -> Self {
        Self { lcr: LCR_8N1, flow: Flow::RtsCts }
    }
}

/// Where a serial card's jumpers put it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SerialPort {
    pub base: u16,
    pub irq: u8,
}

impl SerialPort {
    /// COM1 to COM4.
    pub const STANDARD: [Self; 4] = [
        Self { base: 0x3F8, irq: 4 },
        Self { base: 0x2F8, irq: 3 },
        Self { base: 0x3E8, irq: 4 },
        Self { base: 0x2E8, irq: 3 },
    ];
}

pub(super) struct SerialCard {
    pub port: SerialPort,
    pub uart: Uart,
    pub line: Option<Box<dyn Line>>,
}

impl SerialCard {
    pub fn new(port: SerialPort) -> Self {
        Self { port, uart: Uart::default(), line: None }
    }

    pub fn catch_up(&mut self, now: Ticks) {
        self.uart.catch_up(now);
        match &mut self.line {
            Some(line) => line.catch_up(now, &mut self.uart),
            None => while self.uart.take_sent().is_some() {},
        }
    }

    pub fn next_event(&self) -> Ticks {
        let line = self.line.as_ref().map_or(Ticks::NEVER, |line| line.next_event());
        self.uart.next_event().min(line)
    }
}
