//! Real callers, each with a PC of their own that runs by the wall clock: `door` and `serve`.
//!
//! A [`Link`] is a caller's bytes, a `Pump` turns them into the PC's and back, and a `Call` joins
//! a pump to a machine through a paced line. None of them ever blocks: each says when it next has
//! something to do, and a [`Switchboard`] shares a few threads among them.

mod call;
mod console;
mod event_loop;
mod inherited;
mod link;
mod listener;
mod load;
mod log;
mod pump;
mod relay;
mod service;
mod switchboard;
pub(super) mod timer;
mod workers;

pub(crate) use console::SysopConsole;
pub(crate) use inherited::{RawTerminal, inherited_socket, standard_streams};
pub(crate) use link::Link;
pub(crate) use listener::{Reception, listen};
pub(crate) use log::Log;
pub(crate) use pump::Protocol;
pub(crate) use service::{Arrival, Record, Service, Terms};
pub(crate) use switchboard::Switchboard;
