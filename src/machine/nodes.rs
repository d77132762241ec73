//! The table of nodes: who is on each machine of this process, and what they are doing.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pc::Pc;

/// Where the machines stand, which decides what a caller's name is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Premises {
    /// On the player's own desk, where nobody else can call.
    Desk,
    /// Under `serve`, where callers give any name that they like.
    Server,
    /// Under another BBS, which has logged its caller on.
    Bbs,
}

/// One line of the WHO display.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// Counted from 1.
    pub number: u32,
    /// The caller's name; empty until they have given it.
    pub user: String,
    /// What they are doing.
    pub status: String,
}

/// Names one account of our board, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UserKey {
    pub id: u32,
    /// Tells it from any account that has the same ID in another user file.
    pub stamp: [u8; 16],
}

/// A caller whom our board has logged on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    pub key: UserKey,
    /// Their terminal takes nothing above 127, from any door.
    pub seven_bit: bool,
}

/// Shared by all the machines of one process.
#[derive(Debug)]
pub(crate) struct Nodes {
    premises: Premises,
    seats_given: AtomicU64,
    entries: Mutex<BTreeMap<u64, Node>>,
}

impl Nodes {
    pub fn new(premises: Premises) -> Arc<Self> {
        Arc::new(Self { premises, seats_given: AtomicU64::new(0), entries: Mutex::default() })
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<u64, Node>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One machine's place in the table.
#[derive(Debug)]
pub(super) struct Seat {
    nodes: Arc<Nodes>,
    key: u64,
    member: Cell<Option<Member>>,
    /// It outlasts the entry, for the log.
    pub last_user: RefCell<String>,
}

impl Seat {
    pub fn new(nodes: &Arc<Nodes>) -> Self {
        let key = nodes.seats_given.fetch_add(1, Ordering::Relaxed);
        Self { nodes: nodes.clone(), key, member: Cell::new(None), last_user: RefCell::default() }
    }

    pub fn vacate(&self) {
        self.nodes.entries().remove(&self.key);
        self.member.set(None);
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.vacate();
    }
}

impl Pc {
    pub(crate) fn premises(&self) -> Premises {
        self.cpu.seat.nodes.premises
    }

    /// Puts this machine in the table, or changes its line.
    pub(crate) fn enter_node(&self, node: Node) {
        self.cpu.seat.last_user.replace(node.user.clone());
        self.cpu.seat.nodes.entries().insert(self.cpu.seat.key, node);
    }

    pub(crate) fn nodes(&self) -> Vec<Node> {
        let mut nodes: Vec<_> = self.cpu.seat.nodes.entries().values().cloned().collect();
        nodes.sort_by_key(|node| node.number);
        nodes
    }

    pub(crate) fn member(&self) -> Option<Member> {
        self.cpu.seat.member.get()
    }

    pub(crate) fn set_member(&self, member: Member) {
        self.cpu.seat.member.set(Some(member));
    }

    /// Takes this machine out of the table, and logs its member off.
    pub(crate) fn leave_node(&self) {
        self.cpu.seat.vacate();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_goes_with_its_seat_and_no_other_does() {
        let nodes = Nodes::new(Premises::Server);
        let [first, second] = [1, 2].map(|number| {
            let seat = Seat::new(&nodes);
            let node = Node { number, user: String::new(), status: String::new() };
            nodes.entries().insert(seat.key, node);
            seat
        });
        drop(first);
        assert!(nodes.entries().values().map(|node| node.number).eq([2]));
        drop(second);
        assert!(nodes.entries().is_empty());
    }
}
