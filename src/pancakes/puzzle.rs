//! The rules of pancake sorting.

use std::fmt;

use super::goals::{LARGEST_FIRST, spaced};
use super::sizes::MOST_PANCAKES;
use crate::lab::{Input, Picture, Puzzle, Random, Reversible};
use crate::search::{Domain, Keyed};
use crate::{Error, Result};

/// Sizes from 0, top first. Below the last pancake, each place holds its own number.
type Stack = [u8; MOST_PANCAKES];

/// A position. Most children are cut at once, so each is kept as its parent and a flip that is not
/// yet carried out.
#[derive(Clone, Copy, Debug)]
pub struct State {
    before_flip: Stack,
    flip: u8,
}

impl State {
    /// The size, from 0, of the pancake at a place, which counts from 0 at the top. Just below the last
    /// pancake is the plate, whose size is the number of pancakes.
    #[inline(always)]
    pub fn size_at(&self, place: usize) -> usize {
        let before = if place < self.last_flip() { self.last_flip() - 1 - place } else { place };
        self.before_flip.get(before).map_or(place, |&size| size.into())
    }

    /// How many pancakes the last move turned over.
    #[inline(always)]
    pub(super) fn last_flip(&self) -> usize {
        self.flip.into()
    }

    fn stack(&self) -> Stack {
        let mut stack = self.before_flip;
        stack[..self.last_flip()].reverse();
        stack
    }
}

/// A stack and the order that it is to have. A move is named by how many it turns over.
#[derive(Clone, Debug)]
pub struct Pancakes {
    count: usize,
    start: Stack,
    goal: Stack,
    /// Whether its text has its goal on a second line.
    shows_goal: bool,
}

impl Pancakes {
    /// `start` and `goal` each hold every size from 0 once.
    pub(super) fn new(start: &[u8], goal: &[u8], shows_goal: bool) -> Self {
        let stack = |sizes: &[u8]| {
            let mut stack = std::array::from_fn(|place| place as u8);
            stack[..sizes.len()].copy_from_slice(sizes);
            stack
        };
        Self { count: start.len(), start: stack(start), goal: stack(goal), shows_goal }
    }

    /// How many pancakes there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The place on which a size belongs. It is that size itself, unless there is another goal, or a search from both
    /// ends aims at the start.
    pub fn home(&self, size: usize) -> usize {
        self.goal.iter().position(|&other| usize::from(other) == size).unwrap_or(size)
    }
}

impl Domain for Pancakes {
    type State = State;
    type Move = u8;

    fn start(&self) -> State {
        State { before_flip: self.start, flip: 0 }
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        (0..self.count).all(|place| state.size_at(place) == usize::from(self.goal[place % MOST_PANCAKES]))
    }

    /// Two are flipped, then three, and so on. Repeating the last flip would only undo it.
    #[inline(always)]
    fn children(&self, state: &State, mut child: impl FnMut(u8, State, u32)) {
        let before_flip = state.stack();
        for flip in (2..=self.count as u8).filter(|&flip| flip != state.flip) {
            child(flip, State { before_flip, flip }, 1);
        }
    }
}

impl Keyed for Pancakes {
    type Key = [u8; MOST_PANCAKES];

    fn key(&self, state: &State) -> Stack {
        state.stack()
    }
}

impl Puzzle for Pancakes {
    fn size(&self) -> String {
        self.count.to_string()
    }

    fn starting_at(&self, state: &State) -> Self {
        Self { start: state.stack(), ..*self }
    }

    /// Two pancakes change places.
    fn nudged(&self, random: &mut Random) -> Option<Self> {
        let mut start = self.start;
        start.swap(random.below(self.count), random.below(self.count));
        Some(Self { start, ..*self })
    }

    fn hashed_text(&self) -> Option<String> {
        let rules = self.rules().filter(|rules| !rules.is_empty()).map(|rules| format!(", {rules}"));
        Some(format!("pancakes{}\n{}", rules.unwrap_or_default(), spaced(&self.start[..self.count])))
    }

    fn rules(&self) -> Option<String> {
        Some(match &self.goal[..self.count] {
            goal if goal.is_sorted() => String::new(),
            goal if goal.iter().rev().is_sorted() => format!("goal {LARGEST_FIRST}"),
            goal => format!("goal {}", spaced(goal)),
        })
    }

    /// The pancakes that were just flipped are blue, and the others orange.
    fn picture(&self, state: &State) -> Option<Picture> {
        let (mut picture, blue, orange) = (Picture::new(2), 1, 5);
        for place in 0..self.count {
            let (size, paint) = (state.size_at(place), if place < state.last_flip() { blue } else { orange });
            picture.row().gap(self.count - 1 - size, "").bar(2 * size + 3, &size.to_string(), paint);
        }
        Some(picture)
    }

    /// On a plain array, where a flip may also be repeated, or turn one pancake.
    fn replay(&self, moves: &[&str]) -> Result<u32> {
        let mut stack = self.start[..self.count].to_vec();
        for (word, number) in moves.iter().zip(1..) {
            match Input::number(word).map_err(|error| Error::Check(format!("move {number}: {error}")))? {
                flip if (1..=self.count).contains(&flip) => stack[..flip].reverse(),
                flip => {
                    return Err(Error::Check(format!(
                        "move {number} flips {flip} of {} pancakes",
                        self.count
                    )));
                }
            }
        }
        match stack == self.goal[..self.count] {
            true => Ok(moves.len() as u32),
            false => Err(Error::Check(format!(
                "the stack is not sorted into its goal after move {}, the last",
                moves.len()
            ))),
        }
    }
}

impl Reversible for Pancakes {
    fn reversed(&self) -> Self {
        Self { start: self.goal, goal: self.start, ..*self }
    }
}

/// The sizes from 0, top first.
impl fmt::Display for Pancakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spaced(&self.start[..self.count]))?;
        if self.shows_goal { write!(f, "\n{}", spaced(&self.goal[..self.count])) } else { Ok(()) }
    }
}
