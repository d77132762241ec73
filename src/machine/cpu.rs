//! What stands in for the processor: spending time, and taking interrupts between accesses.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::bus::Bus;
use super::call_state::CallState;
use super::chance::Chance;
use super::nodes::Seat;
use super::pc::Pc;
use super::site::Site;
use super::wait::Wait;
use crate::hw::clock::Ticks;

/// INTA, the pushes and the IRET.
const INTERRUPT_COST: Ticks = Ticks::cpu_clocks(100);
/// How long a guest may keep the bus without once waiting.
const LONGEST_BURST: Ticks = Ticks::millis(5_000);

/// What is running before any program is.
pub(super) const FIRMWARE: &str = "the BIOS";

type Handler = Rc<dyn Fn(&Pc)>;

/// Unwinds a guest that has kept the bus for too long.
pub(super) struct Spinning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Power {
    On,
    /// Waits fail, and the guest has until this moment to save.
    Failing(Ticks),
    Off,
}

/// The state that a machine and its guest share. No borrow of it outlives a call.
pub(super) struct Cpu {
    pub bus: RefCell<Bus>,
    pub site: Site,
    pub seat: Seat,
    pub call: Arc<CallState>,
    pub chance: RefCell<Chance>,
    pub powered_at: Ticks,
    pub power: Cell<Power>,
    /// The id of the program that has the processor.
    pub running: Cell<&'static str>,
    pub wait: Cell<Wait>,
    pub burst_start: Cell<Ticks>,
    pub interrupt_flag: Cell<bool>,
    /// A handler has run since the last halt ended.
    pub interrupted: Cell<bool>,
    /// Set from another thread when slow work is done.
    pub work_done: Arc<AtomicBool>,
    /// What one program has left in memory for the next.
    pub resident: Cell<Option<Box<dyn Any>>>,
    /// Oldest first; the newest for a vector is the one that runs.
    handlers: RefCell<Vec<(u8, Handler)>>,
}

impl Cpu {
    pub fn new(bus: Bus, site: Site, seed: u64) -> Self {
        let now = bus.now();
        Self {
            bus: RefCell::new(bus),
            seat: Seat::new(&site.nodes),
            call: Arc::default(),
            site,
            chance: RefCell::new(Chance::new(seed)),
            powered_at: now,
            power: Cell::new(Power::On),
            running: Cell::new(FIRMWARE),
            wait: Cell::new(Wait::until(now)),
            burst_start: Cell::new(now),
            interrupt_flag: Cell::new(true),
            interrupted: Cell::new(false),
            work_done: Arc::default(),
            resident: Cell::default(),
            handlers: RefCell::default(),
        }
    }

    pub fn now(&self) -> Ticks {
        self.bus.borrow().now()
    }

    /// Handlers may hold a `Pc`, and so keep the whole machine alive.
    pub fn forget_handlers(&self) {
        drop(self.handlers.take());
    }
}

/// An interrupt handler's place in the vector table. Dropping it restores the one before.
///
/// ```
/// use std::{cell::Cell, rc::Rc, time::Duration};
///
/// use beigebox::{Pc, Result};
///
/// async fn guest(pc: Pc) -> Result<()> {
///     let ticks = Rc::new(Cell::new(0));
///     let counter = ticks.clone();
///     let _hook = pc.hook(0x1C, move |_| counter.set(counter.get() + 1));
///     pc.sleep(Duration::from_secs(10)).await?;
///     assert_eq!(ticks.get(), 182);
///     Ok(())
/// }
/// # let mut pc = beigebox::Harness::with([beigebox::Program::new("guest", guest)], "run guest");
/// # pc.script("wait 11s");
/// # assert_eq!(pc.ending(), Some(Ok(())));
/// ```
#[must_use = "the handler is removed when this is dropped"]
pub struct Hook {
    cpu: Weak<Cpu>,
    handler: Handler,
}

impl Drop for Hook {
    fn drop(&mut self) {
        if let Some(cpu) = self.cpu.upgrade() {
            cpu.handlers.borrow_mut().retain(|(_, handler)| !Rc::ptr_eq(handler, &self.handler));
        }
    }
}

impl fmt::Debug for Hook {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Hook").finish_non_exhaustive()
    }
}

/// Interrupts.
impl Pc {
    /// Points an interrupt vector at `handler`. IRQ *n* is vector 8 + *n*, and the BIOS calls
    /// vector `0x1C` at each timer tick.
    ///
    /// A handler runs between two bus accesses of the program, with interrupts off. One for an
    /// IRQ must end it at the PIC, by writing `0x20` to port `0x20`.
    pub fn hook(&self, vector: u8, handler: impl Fn(&Pc) + 'static) -> Hook {
        let handler: Handler = Rc::new(handler);
        self.cpu.handlers.borrow_mut().push((vector, handler.clone()));
        Hook { cpu: Rc::downgrade(&self.cpu), handler }
    }

    /// Runs `work` with interrupts held back, as between `CLI` and `STI`.
    pub fn without_interrupts<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_set = self.cpu.interrupt_flag.replace(false);
        let result = work();
        self.cpu.interrupt_flag.set(was_set);
        result
    }

    /// Points a vector at `handler` for as long as the machine is on.
    pub(crate) fn set_vector(&self, vector: u8, handler: fn(&Pc)) {
        self.cpu.handlers.borrow_mut().push((vector, Rc::new(handler)));
    }

    /// `INT vector`.
    pub(crate) fn interrupt(&self, vector: u8) {
        let handlers = self.cpu.handlers.borrow();
        let handler = handlers.iter().rfind(|entry| entry.0 == vector).map(|entry| entry.1.clone());
        drop(handlers);
        self.without_interrupts(|| {
            self.spend(INTERRUPT_COST);
            if let Some(handler) = handler {
                handler(self);
            }
        });
    }

    /// Takes the most urgent interrupt, if there is one and it may be taken.
    pub(super) fn serve_interrupt(&self) {
        if self.cpu.interrupt_flag.get() {
            let vector = self.cpu.bus.borrow_mut().acknowledge();
            if let Some(vector) = vector {
                self.interrupt(vector);
                self.cpu.interrupted.set(true);
            }
        }
    }

    /// Lets the time of an access pass. Interrupts that fall within it are taken on time, and
    /// their handlers' time comes on top.
    #[inline]
    pub(super) fn spend(&self, cost: Ticks) {
        // Nothing happens during most accesses.
        let limit = self.cpu.burst_start.get() + LONGEST_BURST;
        let is_on = self.cpu.power.get() != Power::Off;
        if !(is_on && self.cpu.bus.borrow_mut().slip_by(cost, limit)) {
            self.spend_on_events(cost);
        }
    }

    fn spend_on_events(&self, mut cost: Ticks) {
        // The destructors of a stopped guest still reach the bus, but must not unwind again.
        if self.cpu.power.get() == Power::Off || std::thread::panicking() {
            return;
        }
        while cost > Ticks::ZERO {
            let mut bus = self.cpu.bus.borrow_mut();
            let start = bus.now();
            let stop = (start + cost).min(bus.next_event().max(start));
            bus.advance_to(stop);
            cost = cost - (stop - start);
            let requesting = bus.pic.requesting();
            drop(bus);
            if stop - self.cpu.burst_start.get() > LONGEST_BURST {
                std::panic::resume_unwind(Box::new(Spinning));
            }
            if requesting {
                self.serve_interrupt();
            }
        }
    }
}
