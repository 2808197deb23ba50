//! Pictures as lines of text, in colour or not.

use std::io::IsTerminal;
use std::time::Duration;

use anstream::{AutoStream, ColorChoice};

use crate::Result;
use crate::lab::Picture;
pub use crate::report::draw::paints::text;

const PAUSE: Duration = Duration::from_millis(400);

pub fn wants_color() -> bool {
    AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

/// The columns and the lines of the terminal, if there is one.
fn screen() -> Option<(usize, usize)> {
    terminal_size::terminal_size().map(|(width, height)| (width.0.into(), height.0.into()))
}

pub fn fits(picture: &Picture) -> bool {
    screen().is_none_or(|(columns, _)| picture.width() <= columns)
}

/// Shows frames of one height. On a terminal that holds them, each replaces the last after a pause, unless
/// `must_hurry`. Anywhere else they follow each other.
pub fn play(
    frames: &[String],
    must_hurry: &dyn Fn() -> bool,
    print: &dyn Fn(&[u8]) -> Result<()>,
) -> Result<()> {
    let is_terminal = std::io::stdout().is_terminal();
    for (frame, number) in frames.iter().zip(1..) {
        print(frame.as_bytes())?;
        if number == frames.len() {
            break;
        }
        if is_terminal && !must_hurry() {
            std::thread::sleep(PAUSE);
        }
        let height = frame.lines().count();
        let can_redraw = is_terminal && wants_color() && screen().is_some_and(|(_, lines)| height < lines);
        // Up to the frame's first line, and clear from there.
        print(if can_redraw { format!("\x1b[{height}F\x1b[J") } else { "\n".into() }.as_bytes())?;
    }
    Ok(())
}
