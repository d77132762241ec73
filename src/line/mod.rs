//! What lies beyond a UART: a modem at each end of a circuit. No sockets.

mod circuit;
mod exchange;
mod modem;

pub(crate) use circuit::{End, Tap};
pub(crate) use exchange::{CallTerms, LocalExchange};
