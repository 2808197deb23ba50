//! The moves of a position, found for all its pieces at once.

use super::Position;
use super::grid::{Grid, span};
use super::puzzle::{Jump, Leap, Puzzle};
use crate::bits::ones;

impl Puzzle {
    /// Visits each move and where it leads: the first piece in reading order first, forward before backward, and
    /// along its row before along its column.
    #[inline]
    pub(crate) fn moves(&self, position: Position, visit: impl FnMut(Leap, Position)) {
        self.leaps(position, [true, self.backward], visit);
    }

    /// Visits the moves that undo one, and so the positions from which `position` is reached.
    #[inline]
    pub(crate) fn unmoves(&self, position: Position, visit: impl FnMut(Leap, Position)) {
        self.leaps(position, [self.backward, true], visit);
    }

    /// `ways` says whether pieces go forward, and whether backward.
    #[inline]
    fn leaps(&self, position: Position, ways: [bool; 2], visit: impl FnMut(Leap, Position)) {
        // Compiled apart, a single row pays nothing for the columns.
        match self.grid.rows {
            1 => self.leaps_in::<1>(position, ways, visit),
            _ => self.leaps_in::<2>(position, ways, visit),
        }
    }

    #[inline]
    fn leaps_in<const AXES: usize>(
        &self,
        position: Position,
        [forward, backward]: [bool; 2],
        mut visit: impl FnMut(Leap, Position),
    ) {
        let (Position { left, right }, Grid { cols, open, first_column, last_column, .. }) =
            (position, self.grid);
        let empty = open & !(left | right);
        let pieces = |ahead, behind| (if forward { ahead } else { 0 }) | (if backward { behind } else { 0 });
        let [row_starts, row_ends] = if AXES > 1 { [first_column, last_column] } else { [0, 0] };
        // Along rows and along columns, the pieces that can go right or down, and those that can go left or up.
        let (mut onward, mut back) = ([0; 2], [0; 2]);
        onward[0] = self.movers(position, empty, |cells| cells >> 1 & !row_ends) & pieces(left, right);
        back[0] = self.movers(position, empty, |cells| cells << 1 & !row_starts) & pieces(right, left);
        if AXES > 1 {
            onward[1] = self.movers(position, empty, |cells| cells >> cols) & pieces(left, right);
            back[1] = self.movers(position, empty, |cells| cells << cols) & pieces(right, left);
        }
        for from in ones(onward[0] | onward[1] | back[0] | back[1]) {
            let is_left = left >> from & 1 == 1;
            for goes_on in [is_left, !is_left] {
                for axis in 0..AXES {
                    // A mover lands on the nearest gap of its line.
                    let (gaps, stride) =
                        if axis == 0 { (empty, 1) } else { (empty & first_column << (from % cols), cols) };
                    let to = match goes_on {
                        true if onward[axis] >> from & 1 == 1 => {
                            from + (gaps >> from).trailing_zeros() as usize
                        }
                        false if back[axis] >> from & 1 == 1 => (gaps & span(0, from)).ilog2() as usize,
                        _ => continue,
                    };
                    let change = 1 << from | 1 << to;
                    let after = if is_left {
                        Position { left: left ^ change, right }
                    } else {
                        Position { left, right: right ^ change }
                    };
                    visit(
                        Leap { from: from as u8, to: to as u8, length: (from.abs_diff(to) / stride) as u8 },
                        after,
                    );
                }
            }
        }
    }

    /// The pieces that can move one way. `ahead` marks what has one of some cells next to it that way.
    #[inline]
    fn movers(&self, Position { left, right }: Position, empty: u64, ahead: impl Fn(u64) -> u64) -> u64 {
        let (mut left_passes, mut right_passes) =
            if self.jump == Jump::Any { (left | right, left | right) } else { (right, left) };
        let (mut unblocked, mut lands, mut movers) = (left | right, empty, 0);
        for step in 1..=self.longest_step() {
            [lands, left_passes, right_passes] = [ahead(lands), ahead(left_passes), ahead(right_passes)];
            if self.steps >> step & 1 == 1 {
                movers |= unblocked & lands;
            }
            unblocked &= left & left_passes | right & right_passes;
        }
        movers
    }
}
