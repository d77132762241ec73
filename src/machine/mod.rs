//! The board that wires the devices together, and the guest that runs on it.
//!
//! A guest is an `async fn` holding a [`Pc`]. Its bus accesses are plain calls that move the clock
//! on; it gives way only where it waits. [`Machine`] is the other side: the host's handle.

mod bus;
mod call_state;
mod chance;
mod cpu;
mod date;
mod door_config;
mod error;
mod format;
mod nodes;
mod pc;
mod problems;
mod program;
mod ram;
mod scheduler;
mod serial;
mod services;
mod site;
mod trace;
mod wait;

pub(crate) use bus::{Bus, Hardware};
pub(crate) use call_state::{CallState, Event};
pub use chance::Chance;
pub use cpu::Hook;
pub use date::DateTime;
pub use door_config::{DoorConfig, DropKind};
pub use error::{Error, Result};
pub use format::{Format, Report};
pub(crate) use nodes::{Member, Node, Nodes, Premises, UserKey};
pub use pc::Pc;
pub use problems::Problems;
pub use program::Program;
pub(crate) use program::{Kind, Launch};
pub(crate) use scheduler::Machine;
pub(crate) use serial::{Flow, Line, PortSettings, SerialPort, XOFF, XON};
pub(crate) use site::{Exchange, Job, Lane, Pulse, Reply, Site, Tones, Workers};
pub(crate) use trace::{Device, Trace};
