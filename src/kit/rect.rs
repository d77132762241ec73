//! Blocks of the screen, in text and graphics alike.

/// A block of cells or pixels: its upper left corner, and its size.
///
/// ```
/// use beigebox::kit::Rect;
///
/// const PANEL: Rect = Rect::new(8, 2, 64, 20);
/// let shadow = Rect { x: PANEL.x + 2, y: PANEL.y + 1, ..PANEL };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are as named")]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    /// The block with its upper left corner at `x`, `y`.
    pub const fn new(x: usize, y: usize, width: usize, height: usize) -> Self {
        Self { x, y, width, height }
    }
}
