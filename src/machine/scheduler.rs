//! Runs one PC from event to event.
//!
//! What a guest does between two waits is one indivisible step, so a machine may stop a little
//! past the time it was asked to reach. Since steps never depend on that time, a run is the same
//! however the host slices it.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::task::{Context, Poll, Waker};

use super::bus::{Bus, Hardware};
use super::call_state::Event;
use super::cpu::{Cpu, FIRMWARE, Power, Spinning};
use super::error::{Error, Result};
use super::pc::Pc;
use super::program::{Guest, Launch};
use super::site::Site;
use super::wait::Wait;
use crate::hw::clock::Ticks;

/// How long a guest has to save and end once the power fails.
const TIME_TO_SAVE: Ticks = Ticks::millis(10_000);

pub(crate) struct Machine {
    pc: Pc,
    guest: Option<Guest>,
    ending: Option<Result<()>>,
}

impl Machine {
    /// Switches on at `now`, with `boot` as the first thing to run.
    pub fn new(
        hardware: &Hardware,
        site: Site,
        seed: u64,
        now: Ticks,
        boot: impl AsyncFnOnce(Pc) -> Result<()> + 'static,
    ) -> Self {
        let cpu = Rc::new(Cpu::new(Bus::new(hardware, now), site, seed));
        let pc = Pc { cpu, launch: Rc::new(Launch::default()) };
        let guest = Box::pin(boot(pc.clone()));
        Self { pc, guest: Some(guest), ending: None }
    }

    pub fn now(&self) -> Ticks {
        self.pc.cpu.now()
    }

    /// How the guest ended, once it has.
    pub fn ending(&self) -> Option<&Result<()>> {
        self.ending.as_ref()
    }

    /// Whether the firmware has handed over to a program.
    pub fn has_booted(&self) -> bool {
        self.ending.is_some() || self.pc.cpu.running.get() != FIRMWARE
    }

    /// Looks at the hardware from outside, in no time.
    pub fn inspect<T>(&self, look: impl FnOnce(&mut Bus) -> T) -> T {
        look(&mut self.pc.cpu.bus.borrow_mut())
    }

    /// Changes the hardware from outside, in no time. A guest that watches a port looks again.
    pub fn operate<T>(&mut self, change: impl FnOnce(&mut Bus) -> T) -> T {
        let result = self.inspect(change);
        self.notice_lines();
        if self.pc.cpu.wait.get().device {
            self.wake();
        }
        result
    }

    pub fn next_event(&self) -> Ticks {
        self.next_event_among(Bus::next_event)
    }

    /// The same, leaving out the ticks of the timer, which go on whether or not anyone needs them.
    pub fn next_event_but_ticks(&self) -> Ticks {
        self.next_event_among(Bus::next_event_but_ticks)
    }

    /// Must come before a look at the far side of a patient line.
    pub fn flush_lines(&mut self) {
        self.inspect(Bus::flush_lines);
    }

    /// Must follow any change to the far side of a line, which may have brought an event nearer.
    pub fn notice_lines(&mut self) {
        self.inspect(Bus::notice_lines);
    }

    /// Runs the next event, if it is due by `limit`; otherwise idles to `limit` and says false.
    pub fn step(&mut self, limit: Ticks) -> bool {
        let next = self.next_event();
        self.inspect(|bus| bus.advance_to(next.min(limit)));
        if next > limit {
            return false;
        }
        let is_interrupted = || self.pc.cpu.bus.borrow().pic.requesting();
        if self.guest.is_some() && (is_interrupted() || self.is_guest_due()) {
            let cpu = self.pc.cpu.clone();
            cpu.burst_start.set(cpu.now());
            let outer = cpu.site.pulse.enter(cpu.running.get());
            let polled = catch_unwind(AssertUnwindSafe(|| self.run_guest()));
            cpu.site.pulse.leave(outer);
            match polled {
                Ok(Poll::Pending) => self.check_wait(),
                Ok(Poll::Ready(ending)) => self.end(ending),
                Err(panic) => self.fault(&describe(panic.as_ref())),
            }
        }
        true
    }

    pub fn run_until(&mut self, limit: Ticks) {
        while self.step(limit) {}
    }

    /// Runs up to the present, for a host that keeps to the wall clock. Slow work that is found
    /// done counts as done now, or the guest would go on from a moment that has passed.
    pub fn catch_up(&mut self, now: Ticks) {
        let work_done = self.pc.cpu.work_done.swap(false, Ordering::AcqRel);
        self.run_until(now);
        if work_done {
            self.pc.cpu.work_done.store(true, Ordering::Release);
            self.run_until(now);
        }
    }

    /// The name that it last had in the table of nodes.
    pub fn user(&self) -> String {
        self.pc.cpu.seat.last_user.borrow().clone()
    }

    /// What the guest has had for the log since this was last asked.
    pub fn take_events(&self) -> Vec<Event> {
        self.pc.cpu.call.take_events()
    }

    /// The caller has gone, so a wait for a hash ends, and one for a lock is cut short.
    pub fn end_call(&mut self) {
        self.pc.cpu.call.end();
        if self.pc.cpu.wait.get().work {
            self.wake();
        }
    }

    /// From now on the guest's waits fail, so that it saves and ends as the machine runs on.
    pub fn fail_power(&mut self) {
        if self.pc.cpu.power.get() == Power::On {
            self.pc.cpu.power.set(Power::Failing(self.now() + TIME_TO_SAVE));
            self.pc.cpu.call.end();
            self.wake();
        }
    }

    /// Fails the power, and runs the guest to its end.
    pub fn switch_off(&mut self) {
        self.fail_power();
        while self.guest.is_some() {
            if self.pc.cpu.wait.get().work && !self.pc.cpu.work_done.load(Ordering::Acquire) {
                std::thread::yield_now();
            } else {
                self.step(self.next_event());
            }
        }
    }

    fn next_event_among(&self, devices: impl Fn(&Bus) -> Ticks) -> Ticks {
        let cpu = &self.pc.cpu;
        let bus = cpu.bus.borrow();
        if self.guest.is_none() {
            devices(&bus)
        } else if bus.pic.requesting() || cpu.work_done.load(Ordering::Acquire) {
            bus.now()
        } else {
            devices(&bus).min(cpu.wait.get().time.unwrap_or(Ticks::NEVER))
        }
    }

    fn wake(&self) {
        self.pc.cpu.wait.set(Wait::until(self.now()));
    }

    fn is_guest_due(&self) -> bool {
        let (cpu, wait) = (&self.pc.cpu, self.pc.cpu.wait.get());
        cpu.work_done.load(Ordering::Acquire)
            || wait.device
            || wait.interrupt && cpu.interrupted.get()
            || wait.time.is_some_and(|time| time <= cpu.now())
    }

    fn run_guest(&mut self) -> Poll<Result<()>> {
        self.pc.serve_interrupt();
        let is_due = self.is_guest_due();
        let Some(guest) = self.guest.as_mut().filter(|_| is_due) else { return Poll::Pending };
        self.pc.cpu.work_done.swap(false, Ordering::AcqRel);
        self.pc.cpu.wait.take();
        guest.as_mut().poll(&mut Context::from_waker(Waker::noop()))
    }

    fn check_wait(&mut self) {
        let wait = self.pc.cpu.wait.get();
        let can_be_interrupted = wait.interrupt && self.inspect(|bus| bus.pic.open_levels() != 0);
        let late = matches!(self.pc.cpu.power.get(), Power::Failing(end) if self.now() > end);
        if late && !wait.work {
            self.fault("did not end when the power failed");
        } else if wait.time.is_none() && !can_be_interrupted && !wait.work {
            self.fault("waits for something that can never happen");
        }
    }

    fn fault(&mut self, what: &str) {
        let program = self.pc.cpu.running.get();
        self.end(Err(Error::Other(format!("{program} was stopped: it {what}"))));
    }

    fn end(&mut self, ending: Result<()>) {
        self.discard_guest();
        self.inspect(Bus::quieten);
        self.ending = Some(ending);
    }

    fn discard_guest(&mut self) {
        self.pc.cpu.power.set(Power::Off);
        let guest = self.guest.take();
        // A second panic, from a destructor, has nothing more to tell.
        drop(catch_unwind(AssertUnwindSafe(|| drop(guest))));
        self.pc.cpu.forget_handlers();
        self.pc.cpu.seat.vacate();
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.discard_guest();
    }
}

fn describe(panic: &(dyn Any + Send)) -> String {
    if panic.is::<Spinning>() {
        return "kept the bus for five seconds without waiting".into();
    }
    let text = panic.downcast_ref::<String>().map(String::as_str);
    format!("panicked: {}", text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message"))
}
