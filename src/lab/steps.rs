//! The pictures along a solution of any [`Puzzle`].

use super::{Picture, Puzzle};

/// The start and the position after each move, unless the puzzle draws nothing.
pub(super) fn pictures<P: Puzzle>(puzzle: &P, moves: &str) -> Option<Vec<Picture>> {
    let (mut state, mut played) = (puzzle.start(), Vec::new());
    let mut pictures = vec![puzzle.picture(&state)?];
    for word in moves.split_whitespace() {
        let mut children = Vec::new();
        puzzle.children(&state, |step, child, _| children.push((step, child)));
        // A move's name may depend on those before it.
        let is_named =
            |step| puzzle.spell(&[&played[..], &[step]].concat()).last().is_some_and(|name| name == word);
        let (step, child) = children.into_iter().find(|&(step, _)| is_named(step))?;
        pictures.push(puzzle.picture(&child)?);
        played.push(step);
        state = child;
    }
    Some(pictures)
}
