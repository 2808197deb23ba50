//! The rules of a proof, written to be read and not to be fast.
//!
//! A region is *unseen* while it neither is flooded nor touches the flood. A colour with no
//! unseen region can be *finished* in one move, and no solution gains by waiting. To *close* a
//! set of unseen regions is to finish colours until none can be. Every solution spends one
//! finishing move on each colour outside the origin's region, and its other moves are *slack*.
//!
//! `play` and `close` never turn a subset into a superset. So if a set needs more than `k`
//! slack, then so does every set that holds it.

use crate::flood::{Board, Color, MAX_COLORS};

/// Regions, numbered by their first cell in reading order. A set lists them in ascending order.
pub(super) type Set = Vec<u16>;

pub(super) struct Checker {
    color: Vec<Color>,
    neighbors: Vec<Vec<u16>>,
    origin: u16,
    colors_on_board: Color,
    /// The nogoods accepted so far: each set needs more slack than its number.
    nogoods: Vec<(Set, usize)>,
}

impl Checker {
    pub fn new(board: &Board) -> Self {
        let (cells, cols) = (board.cells(), board.cols());
        let beside = |cell: usize| {
            let left = (!cell.is_multiple_of(cols)).then(|| cell - 1);
            let right = (cell % cols + 1 < cols).then_some(cell + 1);
            let below = (cell + cols < cells.len()).then_some(cell + cols);
            [cell.checked_sub(cols), left, right, below].into_iter().flatten()
        };
        let mut region_of = vec![u16::MAX; cells.len()];
        let mut color = Vec::new();
        for first in 0..cells.len() {
            if region_of[first] == u16::MAX {
                let mut pending = vec![first];
                while let Some(cell) = pending.pop() {
                    region_of[cell] = color.len() as u16;
                    pending.extend(
                        beside(cell).filter(|&c| cells[c] == cells[first] && region_of[c] == u16::MAX),
                    );
                }
                color.push(cells[first]);
            }
        }
        let mut neighbors = vec![Vec::new(); color.len()];
        for (cell, &region) in region_of.iter().enumerate() {
            neighbors[usize::from(region)]
                .extend(beside(cell).map(|c| region_of[c]).filter(|&other| other != region));
        }
        let origin = region_of[board.origin().0 * cols + board.origin().1];
        Self {
            color,
            neighbors,
            origin,
            colors_on_board: board.symbols().len() as Color,
            nogoods: Vec::new(),
        }
    }

    pub fn region_count(&self) -> usize {
        self.color.len()
    }

    /// Accepts that `set` needs more than `slack`, or says why that does not follow.
    /// `premises` count the accepted nogoods from 1.
    pub fn accept(&mut self, set: Set, slack: usize, premises: &[usize]) -> Result<(), String> {
        if set.contains(&self.origin) {
            return Err("it holds the origin, which is never unseen".into());
        }
        let set = self.close(set);
        if premises.is_empty() {
            // No move uncovers more than all colours at once would.
            let mut left = set.clone();
            for _ in 0..slack.min(self.region_count()) {
                left = self.close(self.play(&left, |_| true));
            }
            if left.is_empty() {
                return Err(format!("{slack} colour-blind steps leave nothing of it"));
            }
        } else {
            let earlier = |&number: &usize| self.nogoods.get(number.wrapping_sub(1));
            let premises: Vec<_> =
                premises.iter().map(earlier).collect::<Option<_>>().ok_or("it cites no earlier nogood")?;
            // Whatever is played first, what is left needs more than `slack - 1`.
            for color in 0..self.colors_on_board {
                let left = self.members(&self.close(self.play(&set, |played| played == color)));
                let is_left = |set: &Set| set.iter().all(|&region| left[usize::from(region)]);
                if !premises.iter().any(|(set, needs)| needs.saturating_add(1) >= slack && is_left(set)) {
                    return Err("a move escapes every nogood that it cites".into());
                }
            }
        }
        self.nogoods.push((set, slack));
        Ok(())
    }

    /// The moves that any solution needs, by the last nogood.
    pub fn lower_bound(&self) -> usize {
        let others: Set = (0..self.region_count() as u16).filter(|&region| region != self.origin).collect();
        let finishing_moves = self.colors_of(&others).iter().filter(|&&occurs| occurs).count();
        let start = self.members(&self.close(self.play(&others, |_| true)));
        match self.nogoods.last() {
            Some((set, slack)) if set.iter().all(|&region| start[usize::from(region)]) => {
                finishing_moves + slack + 1
            }
            _ => finishing_moves,
        }
    }

    /// What stays unseen when every seen region of the `played` colours is flooded.
    fn play(&self, unseen: &Set, played: impl Fn(Color) -> bool) -> Set {
        let is_unseen = self.members(unseen);
        let is_flooded =
            |&region: &u16| !is_unseen[usize::from(region)] && played(self.color[usize::from(region)]);
        unseen
            .iter()
            .copied()
            .filter(|&region| !self.neighbors[usize::from(region)].iter().any(is_flooded))
            .collect()
    }

    fn close(&self, mut unseen: Set) -> Set {
        loop {
            let occurs = self.colors_of(&unseen);
            let left = self.play(&unseen, |color| !occurs[usize::from(color)]);
            if left.len() == unseen.len() {
                return unseen;
            }
            unseen = left;
        }
    }

    fn colors_of(&self, set: &Set) -> [bool; MAX_COLORS] {
        let mut occurs = [false; MAX_COLORS];
        set.iter().for_each(|&region| occurs[usize::from(self.color[usize::from(region)])] = true);
        occurs
    }

    fn members(&self, set: &Set) -> Vec<bool> {
        let mut is_member = vec![false; self.region_count()];
        set.iter().for_each(|&region| is_member[usize::from(region)] = true);
        is_member
    }
}
