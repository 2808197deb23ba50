//! The colours of a picture's paints, and a picture as text.

use unicode_width::UnicodeWidthStr;

use crate::lab::{Block, Picture};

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

fn terminal_color(paint: usize) -> u8 {
    PAINTS[paint % PAINTS.len()].0
}

pub(super) fn web_color(paint: usize) -> String {
    format!("#{:06x}", PAINTS[paint % PAINTS.len()].1)
}

/// Each row is a line, with its line end.
pub fn text(picture: &Picture, has_color: bool) -> String {
    let block = |Block { width, label, paint, filler }: &Block| {
        let (spare, paint) = (width.saturating_sub(label.width()), paint.filter(|_| has_color));
        let [before, after] = [spare / 2, spare.div_ceil(2)]
            .map(|count| if paint.is_some() { ' ' } else { *filler }.to_string().repeat(count));
        match paint {
            Some(paint) => {
                format!("\x1b[38;5;16;48;5;{}m{before}{label}{after}\x1b[0m", terminal_color(paint))
            }
            None => format!("{before}{label}{after}"),
        }
    };
    picture
        .rows
        .iter()
        .map(|row| String::from_iter(row.iter().map(block)).trim_end().to_owned() + "\n")
        .collect()
}
