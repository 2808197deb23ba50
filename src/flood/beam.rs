//! A good solution, fast, with no claim that it is shortest.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::graph::{Flood, Graph};
use super::regions::Regions;
use super::{Board, Color};
use crate::bits::{Cpu, WidthJob, ones, with_width};

/// A beam search that keeps the closed positions with the fewest unseen regions.
pub(crate) struct Beam<'a> {
    pub board: &'a Board,
    pub regions: &'a Regions,
    pub cpu: Cpu,
    pub width: usize,
    /// Once this is true the beam narrows to one position, and so still ends with a solution.
    pub must_hurry: &'a dyn Fn() -> bool,
}

impl Beam<'_> {
    pub fn solve(self) -> Vec<Color> {
        with_width(self.regions.len(), self)
    }
}

/// How a position came from the level before: its parent's place there, and the move.
type Step = (u32, Color);

impl WidthJob for Beam<'_> {
    type Output = Vec<Color>;

    fn run<const N: usize>(self) -> Vec<Color> {
        let graph = Graph::<N>::new(self.regions, self.board.symbols().len(), self.cpu);
        let mut level = vec![graph.closed_start()];
        let mut history: Vec<Vec<Step>> = Vec::new();
        while level[0].colors != 0 {
            // Children are ranked by a summary and made again, since most are dropped.
            let (mut ranked, mut width) = (Vec::new(), self.width);
            for (parent, flood) in level.iter().enumerate() {
                for color in ones(flood.colors) {
                    if let Some(Flood { unseen, .. }) = play(&graph, flood, color) {
                        let summary = (unseen.len(), FxBuildHasher.hash_one(unseen));
                        ranked.push((summary, (parent as u32, color as Color)));
                    }
                }
                if parent % 64 == 0 && (self.must_hurry)() {
                    width = 1;
                    break;
                }
            }
            ranked.sort_unstable();
            ranked.dedup_by_key(|(summary, _)| *summary);
            let steps: Vec<Step> = ranked.iter().take(width).map(|&(_, step)| step).collect();
            let child = |&(parent, color): &Step| play(&graph, &level[parent as usize], color.into());
            level = steps.iter().filter_map(child).collect();
            history.push(steps);
        }
        let mut place = 0;
        let mut moves = Vec::new();
        for steps in history.iter().rev() {
            let (parent, color) = steps[place];
            place = parent as usize;
            moves.push(color);
        }
        moves.reverse();
        graph.with_finishing_moves(&moves)
    }
}

#[inline(never)]
fn play<const N: usize>(graph: &Graph<N>, flood: &Flood<N>, color: usize) -> Option<Flood<N>> {
    graph.cpu.run(
        #[inline(always)]
        || graph.play_closed(flood, color, drop),
    )
}
