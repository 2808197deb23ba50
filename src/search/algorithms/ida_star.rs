//! IDA* (Korf, 1985).

use crate::search::{
    About, Algorithm, Choices, Found, Keyed, ORDER, Passed, Passes, Run, Space, TABLE, Weight,
};

/// Depth-first passes, each under the least value that the one before has cut.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar;

impl Algorithm for IdaStar {
    fn about(&self) -> About {
        About::new("ida", "IDA*, which a variant runs unless it names another algorithm")
            .option(ORDER)
            .option(TABLE)
            .option(Weight::OPTION)
            .exact()
            .with_iterations()
            .splits_iterations()
    }

    fn run<D: Keyed>(&self, space: &Space<D>, options: &Choices, run: &mut Run) -> Found<D::Move> {
        Self::deepen(Passes::new(space, options, run), run)
    }
}

impl IdaStar {
    pub(crate) fn deepen<M>(mut passes: Passes<M>, run: &mut Run) -> Found<M> {
        let mut bound = passes.first_bound();
        loop {
            match passes.search(bound, None, run)? {
                Passed::Solved { moves, .. } => return Ok(moves),
                Passed::Failed { next } => bound = next,
                _ => unreachable!("the pass has no budget"),
            }
        }
    }
}
