//! The sixteen colours.

/// What an RGB monitor makes of the sixteen RGBI colours, as `0xRRGGBB`. It is the monitor that
/// turns colour 6 from dark yellow to brown.
pub(crate) const RGBI: [u32; 16] = [
    0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA, //
    0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF,
];

/// The CGA's colours, numbered as the card numbers them.
///
/// ```
/// assert_eq!(beigebox::kit::Colour::Yellow as u8, 14);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the colour of that name")]
pub enum Colour {
    Black,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Brown,
    Grey,
    DarkGrey,
    LightBlue,
    LightGreen,
    LightCyan,
    LightRed,
    LightMagenta,
    Yellow,
    White,
}
