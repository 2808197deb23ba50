//! Text as its reader sees it.

/// They stay where they may shape an emoji or a script.
pub(crate) const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// The sides of a drawn frame, which part cells as `|` does.
const SIDES: &str = "│┃║┆┇┊┋╎╏";

/// Soft hyphens, zero-width spaces, fillers and marks of direction, as pasted text carries them.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}' | '\u{200b}'
        | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{feff}' | '\u{ffa0}')
}

/// Unicode's box drawing, less its diagonals.
pub(crate) fn is_of_frame(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{2570}' | '\u{2574}'..='\u{257f}')
}

/// The text with `\n` for every kind of line end. Converting line ends twice leaves `\r\r\n`.
pub(crate) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// The text with plain line ends, `|` for the sides of a frame, and nothing invisible.
pub(crate) fn tidy(text: String) -> String {
    let text = with_plain_line_ends(text);
    if text.is_ascii() {
        return text;
    }
    let can_be_joined = |c: char| !c.is_ascii();
    let is_seen = |&(at, c): &(usize, char)| match JOINERS.contains(&c) {
        true => text[..at].ends_with(can_be_joined) && text[at + c.len_utf8()..].starts_with(can_be_joined),
        false => !is_invisible(c),
    };
    text.char_indices().filter(is_seen).map(|(_, c)| if SIDES.contains(c) { '|' } else { c }).collect()
}
