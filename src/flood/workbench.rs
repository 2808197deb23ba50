//! Samples the trees of a board.

use super::domain::FloodDomain;
use super::graph::Graph;
use super::lab::BoardInstance;
use super::{Board, Regions, Variant};
use crate::bits::{MOST_SAMPLED_MEMBERS, WidthJob, with_sampling_width};
use crate::lab::{self, Bench, Workbench};
use crate::search::{Heuristic, Sampling, Space, Tree, TreeSize};
use crate::words::grouped;
use crate::{Error, Result};

fn engine(variant: &lab::Variant) -> &Variant {
    variant.engine().expect("a plan has one domain")
}

/// A board, and what to sample it with.
#[derive(Clone, Copy)]
struct Subject<'a> {
    board: &'a Board,
    regions: &'a Regions,
    bench: Bench<'a>,
}

impl<'a> Subject<'a> {
    fn graph<const N: usize>(self) -> Graph<'a, N> {
        Graph::new(self.regions, self.board.symbols().len(), self.bench.cpu)
    }

    fn run<T>(self, job: impl WidthJob<Output = Result<T>>) -> Result<T> {
        with_sampling_width(self.regions.len(), job).unwrap_or_else(|| {
            let most = grouped(MOST_SAMPLED_MEMBERS);
            Err(Error::Input(format!("a board of more than {most} regions cannot be sampled")))
        })
    }
}

struct Sizing<'a> {
    subject: Subject<'a>,
    variant: &'a Variant,
    sampling: Sampling,
}

impl WidthJob for Sizing<'_> {
    type Output = Result<TreeSize>;

    fn run<const N: usize>(self) -> Self::Output {
        let Self { subject, variant, sampling } = self;
        let domain = &FloodDomain { graph: &subject.graph::<N>(), variant };
        let space = Space { domain, heuristic: domain as &dyn Heuristic<_>, weight: None };
        Tree { space, best_first: variant.order }.size(sampling, subject.bench.limits)
    }
}

impl Workbench for BoardInstance {
    fn tree_size(&self, variant: &lab::Variant, sampling: Sampling, bench: Bench) -> Result<TreeSize> {
        let board = &self.entry.board;
        let subject = Subject { board, regions: &Regions::new(board), bench };
        subject.run(Sizing { subject, variant: engine(variant), sampling })
    }
}
