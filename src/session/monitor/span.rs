//! The part of a row that has changed.

use std::ops::Range;

/// Empty if nothing has.
pub(super) type Span = Range<usize>;

/// Rows are compared this many dots at a time, which is quicker than being exact.
const BLOCK: usize = 16;

/// The least span that holds both.
pub(super) fn union(a: Span, b: Span) -> Span {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b,
        (_, true) => a,
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}

/// A span outside which two rows of one length are the same.
pub(super) fn differing(a: &[u8], b: &[u8]) -> Span {
    if a == b {
        return 0..0;
    }
    let blocks = || a.chunks(BLOCK).zip(b.chunks(BLOCK)).map(|(a, b)| a != b);
    let first = blocks().position(|differs| differs).unwrap_or(0);
    let last = blocks().rposition(|differs| differs).unwrap_or(0);
    first * BLOCK..a.len().min((last + 1) * BLOCK)
}
