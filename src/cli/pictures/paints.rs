//! The colours of a picture's paints.

/// Colours of a terminal's 256 on which black text is legible, each with its usual red, green and blue.
const PAINTS: [(u8, u32); 16] = [
    (203, 0xff5f5f),
    (75, 0x5fafff),
    (227, 0xffff5f),
    (77, 0x5fd75f),
    (141, 0xaf87ff),
    (214, 0xffaf00),
    (123, 0x87ffff),
    (218, 0xffafd7),
    (231, 0xffffff),
    (137, 0xaf875f),
    (154, 0xafff00),
    (207, 0xff5fff),
    (37, 0x00afaf),
    (250, 0xbcbcbc),
    (247, 0x9e9e9e),
    (243, 0x767676),
];

pub(super) fn terminal_color(paint: usize) -> u8 {
    PAINTS[paint % PAINTS.len()].0
}

pub(super) fn web_color(paint: usize) -> String {
    format!("#{:06x}", PAINTS[paint % PAINTS.len()].1)
}
