//! What experiments need to know about a puzzle, beyond how to search it.

use std::fmt::Display;

use super::{Picture, Random};
use crate::search::Keyed;
use crate::words::quote;
use crate::{Error, Result};

/// One instance of a puzzle. It displays as the text that its lab's reader takes, and two instances
/// that display alike are the same. A move displays as one word.
pub trait Puzzle: Keyed<Move: Display> + Display + Send + Sized + 'static {
    /// Its size, as its lab's generator takes it, such as `12` or `4x5`.
    fn size(&self) -> String;

    /// The same puzzle, begun from `state`. It must forget how the state was reached, so that no
    /// move is left out. This is how the true distance of a position is found.
    fn starting_at(&self, state: &Self::State) -> Self;

    /// An instance of the same size that differs a little, by which `idalab extreme` climbs. Without this, that
    /// takes the best of random instances.
    fn nudged(&self, _random: &mut Random) -> Option<Self> {
        None
    }

    /// What its hash is made from. By default that is its domain, its options and its text. Give this
    /// where other options can describe the same instance. Folders store the hash, so it must never change.
    fn hashed_text(&self) -> Option<String> {
        None
    }

    /// What makes it another puzzle than the others of its size, such as `cost heavy`. Reports fit no line
    /// through instances that differ in this. By default it is the options that are not at their defaults.
    fn rules(&self) -> Option<String> {
        None
    }

    /// The moves in one word of a solution that someone else wrote. Override this if they may be unspaced.
    fn moves_in_word<'a>(&self, word: &'a str) -> Vec<&'a str> {
        vec![word]
    }

    /// Draws a position, for `solve --show` and `solve --output svg`.
    fn picture(&self, _state: &Self::State) -> Option<Picture> {
        None
    }

    /// The words of a solution, in which a move shown as `0 to 2` is `0_to_2`. Override this if a move's name
    /// depends on the moves before it.
    fn spell(&self, moves: &[Self::Move]) -> Vec<String> {
        moves.iter().map(one_word).collect()
    }

    /// Plays a solution from its words, and returns its cost. Every solution passes this before it
    /// is reported. Override it with the plain rules if `children` leaves out legal moves.
    ///
    /// # Errors
    /// [`Error::Check`] if a move is not legal, or the last one does not solve the puzzle.
    fn replay(&self, moves: &[&str]) -> Result<u32> {
        let (mut state, mut total) = (self.start(), self.start_cost());
        for (&word, number) in moves.iter().zip(1..) {
            let mut played = None;
            self.children(&state, |step, child, cost| {
                if played.is_none() && one_word(&step) == word {
                    played = Some((child, cost));
                }
            });
            let Some((child, cost)) = played else {
                return Err(Error::Check(format!("move {number}, {}, is not legal there", quote(word))));
            };
            (state, total) = (child, total.saturating_add(cost));
        }
        match self.is_goal(&state) {
            true => Ok(total),
            false => Err(Error::Check(format!("it is not solved after move {}, the last", moves.len()))),
        }
    }
}

/// A solution is read back as words, so a move's name must hold no separator.
fn one_word(step: &impl ToString) -> String {
    super::input::words_of(&step.to_string()).join("_")
}

/// A puzzle with one goal, whose every move can be undone at the same cost.
pub trait Reversible: Puzzle {
    /// The same puzzle with its start and its goal swapped. A position has the same key in both.
    fn reversed(&self) -> Self;
}
