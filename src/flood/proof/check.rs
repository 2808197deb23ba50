//! The rules of a proof.
//!
//! A region is *unseen* while it neither is flooded nor touches the flood. A colour with no
//! unseen region can be *finished* in one move, and no solution gains by waiting. To *close* a
//! set of unseen regions is to finish colours until none can be. Every solution spends one
//! finishing move on each colour outside the origin's region, and its other moves are *slack*.
//!
//! `play` and `close` never turn a subset into a superset. So if a set needs more than `k`
//! slack, then so does every set that holds it.

use super::set::Set;
use crate::flood::Board;

/// A closed set that needs more than `slack`.
struct Nogood {
    regions: Set,
    /// The regions outside it that touch it.
    rim: Set,
    slack: usize,
}

/// Regions are numbered by their first cell in reading order.
pub(super) struct Checker {
    neighbors: Vec<Vec<u16>>,
    /// The regions of each colour.
    by_color: Vec<Set>,
    origin: usize,
    /// Those accepted so far.
    nogoods: Vec<Nogood>,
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
        let mut by_color = vec![Set::empty(color.len()); board.symbols().len()];
        for (cell, &region) in region_of.iter().enumerate() {
            by_color[usize::from(cells[cell])].insert(region.into());
            let list = &mut neighbors[usize::from(region)];
            for other in beside(cell).map(|c| region_of[c]) {
                if other != region && !list.contains(&other) {
                    list.push(other);
                }
            }
        }
        let origin = region_of[board.origin().0 * cols + board.origin().1].into();
        Self { neighbors, by_color, origin, nogoods: Vec::new() }
    }

    pub fn region_count(&self) -> usize {
        self.neighbors.len()
    }

    /// Accepts that `set` needs more than `slack`, or says why that does not follow.
    /// `premises` count the accepted nogoods from 1.
    pub fn accept(&mut self, set: Set, slack: usize, premises: &[usize]) -> Result<(), String> {
        if set.contains(self.origin) {
            return Err("it holds the origin, which is never unseen".into());
        }
        let (regions, rim) = self.close(set);
        if premises.is_empty() {
            // No move uncovers more than all colours at once would.
            let (mut left, mut border) = (regions.clone(), rim.clone());
            for _ in 0..slack.min(self.region_count()) {
                (left, border) = self.close(left.without(&self.around(&border)));
            }
            if left.is_empty() {
                return Err(format!("{slack} colour-blind steps leave nothing of it"));
            }
        } else {
            // Whatever is played first, what is left needs more than `slack - 1`. A cited set is
            // closed, so closing takes nothing from it, and a move takes nothing from it unless
            // it floods a region on its rim.
            let mut escaping = Vec::from_iter(&self.by_color);
            for number in premises {
                let cited = self.nogoods.get(number.wrapping_sub(1)).ok_or("it cites no earlier nogood")?;
                if cited.slack.saturating_add(1) >= slack && cited.regions.is_within(&regions) {
                    let seen_rim = cited.rim.without(&regions);
                    escaping.retain(|color| color.meets(&seen_rim));
                }
            }
            if !escaping.is_empty() {
                return Err("a move escapes every nogood that it cites".into());
            }
        }
        self.nogoods.push(Nogood { regions, rim, slack });
        Ok(())
    }

    /// The moves that any solution needs, by the last nogood.
    pub fn lower_bound(&self) -> usize {
        let [mut origin, mut others] = [(); 2].map(|()| Set::empty(self.region_count()));
        origin.insert(self.origin);
        (0..self.region_count())
            .filter(|&region| region != self.origin)
            .for_each(|region| others.insert(region));
        let finishing_moves = self.by_color.iter().filter(|color| color.meets(&others)).count();
        let (start, _) = self.close(others.without(&self.around(&origin)));
        match self.nogoods.last() {
            Some(last) if last.regions.is_within(&start) => finishing_moves + last.slack + 1,
            _ => finishing_moves,
        }
    }

    /// The regions that touch one of `set`.
    fn around(&self, set: &Set) -> Set {
        let mut found = Set::empty(self.region_count());
        set.for_each(|region| self.neighbors[region].iter().for_each(|&other| found.insert(other.into())));
        found
    }

    /// What stays unseen when the colours that it lacks are played until nothing changes, and its rim.
    fn close(&self, mut unseen: Set) -> (Set, Set) {
        loop {
            let rim = self.around(&unseen).without(&unseen);
            let finishable = self.by_color.iter().find(|color| !color.meets(&unseen) && color.meets(&rim));
            match finishable {
                Some(color) => unseen = unseen.without(&self.around(color)),
                None => return (unseen, rim),
            }
        }
    }
}
