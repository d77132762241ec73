//! What lies beyond a UART: a modem at each end of a circuit, or else at one end a real caller,
//! with a protocol and a terminal of their own. No sockets.

mod call;
mod charset;
mod circuit;
mod conditions;
mod connection;
mod detector;
mod exchange;
mod hayes;
mod modem;
mod phone_book;
mod port;
mod remote;
mod station;
mod tally;
mod telnet;
mod trunk;
mod wire;

pub(crate) use charset::{CharDecoder, Charset};
pub(crate) use circuit::{End, Tap};
pub(crate) use conditions::{Conditions, Framing};
pub(crate) use connection::Connection;
pub(crate) use detector::{Detector, Findings};
pub(crate) use exchange::{CallTerms, Incoming, LocalExchange};
pub(crate) use phone_book::host_address;
pub(crate) use remote::Remote;
pub(crate) use station::Station;
pub(crate) use tally::{Lights, Summary};
pub(crate) use telnet::Telnet;
pub(crate) use trunk::{Dialler, Progress, Stream};
