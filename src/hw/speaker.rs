//! The speaker: a cone that is either pushed out or let go.
//!
//! Its drive is the timer's OUT2 and bit 1 of port 61 through an AND gate. The device only notes
//! when that level changes; making sound of the edges is the host's work.

use serde::{Deserialize, Serialize};

use super::clock::Ticks;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Edge {
    pub at: Ticks,
    pub high: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Speaker {
    high: bool,
    /// `None` while nobody listens, which costs nothing.
    edges: Option<Vec<Edge>>,
}

impl Speaker {
    /// Starts noting edges. The listener must take them regularly.
    pub fn listen(&mut self) {
        self.edges.get_or_insert_default();
    }

    pub fn is_heard(&self) -> bool {
        self.edges.is_some()
    }

    pub fn drive(&mut self, at: Ticks, high: bool) {
        if let Some(edges) = self.edges.as_mut().filter(|_| high != self.high) {
            self.high = high;
            edges.push(Edge { at, high });
        }
    }

    /// The edges since the last call, oldest first.
    pub fn take_edges(&mut self) -> Vec<Edge> {
        self.edges.as_mut().map(std::mem::take).unwrap_or_default()
    }
}
