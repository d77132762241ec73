//! Takes connections, and gives each a node or the busy message.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::Duration;

use super::{Arrival, Log, Switchboard, Terms};
use crate::Chance;

const BUSY: &[u8] = b"All lines are busy. Please call again later.\r\n";
/// Closing on a caller who has spoken resets the connection, and the busy message may go with it.
/// So this many of the latest to be turned away are only shut down.
const TURNED_AWAY: usize = 16;
/// The pause after a failure, such as having no file left to open.
const RETRY: Duration = Duration::from_millis(100);

pub(crate) struct Reception {
    pub switchboard: Arc<Switchboard>,
    pub terms: Terms,
    pub nodes: u32,
    pub seeds: Chance,
    pub log: Log,
}

/// Answers on a thread of its own, for as long as the process lasts.
pub(crate) fn listen(listener: TcpListener, reception: Reception) -> io::Result<()> {
    let thread = std::thread::Builder::new().name("listener".into());
    thread.spawn(move || reception.run(&listener)).map(drop)
}

impl Reception {
    fn run(mut self, listener: &TcpListener) {
        let (mut turned_away, mut is_failing) = (VecDeque::new(), false);
        loop {
            match listener.accept() {
                Ok((stream, peer)) => {
                    is_failing = false;
                    turned_away.truncate(TURNED_AWAY);
                    self.admit(stream, peer).into_iter().for_each(|s| turned_away.push_front(s));
                }
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if !std::mem::replace(&mut is_failing, true) {
                        self.log.note(&format!("cannot answer: {error}"));
                    }
                    std::thread::sleep(RETRY);
                }
            }
        }
    }

    /// Returns a connection that has been turned away.
    fn admit(&mut self, mut stream: TcpStream, peer: SocketAddr) -> Option<TcpStream> {
        stream.set_nonblocking(true).ok()?;
        // As a firewall knows it: a listener on IPv6 gives IPv4 callers mapped addresses.
        let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
        let Some(node) = self.switchboard.free_node(self.nodes) else {
            self.log.note(&format!("{peer} turned away: all lines are busy"));
            _ = stream.write_all(BUSY);
            _ = stream.shutdown(Shutdown::Write);
            return Some(stream);
        };
        self.log.note(&format!("{peer} node {node} connected"));
        let (mut terms, events, log) = (self.terms.clone(), self.log.clone(), self.log.clone());
        terms.caller.node = node;
        self.switchboard.answer(Arrival {
            link: Box::new(mio::net::TcpStream::from_std(stream)),
            terms,
            seed: self.seeds.seed(),
            log: Box::new(move |event| events.event(peer, node, &event)),
            report: Box::new(move |record| log.call(peer, &record)),
        });
        None
    }
}
