//! The ways in which a guest gives up the processor. Each skips straight to what it waits for.

use std::task::Poll;
use std::time::Duration;

use super::cpu::Power;
use super::error::{Error, Result};
use super::pc::{PORT_CLOCKS, Pc};
use crate::hw::clock::Ticks;

/// What will wake the guest. The machine clears it before each poll, and each pending wait adds
/// its own reasons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Wait {
    pub time: Option<Ticks>,
    pub interrupt: bool,
    /// Anything at all that happens to a device.
    pub device: bool,
    pub work: bool,
}

impl Wait {
    pub const WORK: Self = Self { time: None, interrupt: false, device: false, work: true };

    pub fn until(time: Ticks) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    fn or(self, other: Self) -> Self {
        Self {
            time: self.time.into_iter().chain(other.time).min(),
            interrupt: self.interrupt || other.interrupt,
            device: self.device || other.device,
            work: self.work || other.work,
        }
    }
}

/// Waiting. Every wait fails with [`Error::PowerOff`] once the machine is being switched off.
impl Pc {
    /// The virtual time since the machine was switched on.
    pub fn uptime(&self) -> Duration {
        (self.cpu.now() - self.cpu.powered_at).into()
    }

    /// Lets `duration` pass. Interrupts are served meanwhile.
    pub async fn sleep(&self, duration: Duration) -> Result<()> {
        let end = self.cpu.now() + duration.into();
        self.wait_for(|| if self.cpu.now() >= end { Ok(()) } else { Err(Wait::until(end)) }).await
    }

    /// `HLT`: waits until an interrupt has been served.
    ///
    /// One served since the last halt counts, so looking for work and then halting cannot miss any.
    pub async fn halt(&self) -> Result<()> {
        self.halt_until(None).await
    }

    /// Like [`Pc::halt`], but for `limit` at most.
    pub async fn halt_within(&self, limit: Duration) -> Result<()> {
        self.halt_until(Some(self.cpu.now() + limit.into())).await
    }

    /// Waits until the `mask` bits of a port read as `value`, as a polling loop would.
    pub async fn wait_port(&self, port: u16, mask: u8, value: u8) -> Result<()> {
        self.wait_port_within(port, mask, value, Duration::MAX).await.map(drop)
    }

    /// Like [`Pc::wait_port`], but for `limit` at most. Gives the port's reading if it matched.
    pub async fn wait_port_within(
        &self,
        port: u16,
        mask: u8,
        value: u8,
        limit: Duration,
    ) -> Result<Option<u8>> {
        let end = self.cpu.now() + limit.into();
        self.wait_for(|| {
            let mut bus = self.cpu.bus.borrow_mut();
            let reading =
                Some(bus.read_port(port)).filter(|reading| reading & mask == value & mask);
            if reading.is_some() || bus.now() >= end {
                return Ok(reading);
            }
            Err(Wait { device: true, ..Wait::until(bus.next_change(port, mask).min(end)) })
        })
        .await
    }

    async fn halt_until(&self, time: Option<Ticks>) -> Result<()> {
        self.wait_for(|| {
            let over = self.cpu.interrupted.take() || time.is_some_and(|end| self.cpu.now() >= end);
            if over { Ok(()) } else { Err(Wait { time, interrupt: true, ..Wait::default() }) }
        })
        .await
    }

    async fn wait_for<T>(&self, mut check: impl FnMut() -> Result<T, Wait>) -> Result<T> {
        self.suspend(|| match self.cpu.power.get() {
            Power::On => check().map(Ok),
            _ => Ok(Err(Error::PowerOff)),
        })
        .await
    }

    /// Waits until `check` gives a value; until then it says what to wake for.
    ///
    /// It always takes a little time and gives way once, so that no loop of waits, even of ones
    /// that are over at once, can hold up the host.
    pub(super) async fn suspend<T>(&self, mut check: impl FnMut() -> Result<T, Wait>) -> T {
        self.spend(Ticks::cpu_clocks(PORT_CLOCKS));
        let mut first = Some(Wait::until(self.cpu.now()));
        std::future::poll_fn(|_| match first.take().map_or_else(&mut check, Err) {
            Ok(value) => Poll::Ready(value),
            Err(wait) => {
                self.cpu.wait.set(self.cpu.wait.get().or(wait));
                Poll::Pending
            }
        })
        .await
    }
}
