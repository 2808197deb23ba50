//! The runs of some sets, with each instance once, however many boards hold it.

use rustc_hash::FxHashMap;

use crate::experiment::results::{Results, RunResult};
use crate::sorting::Arrange;

#[derive(Clone, Copy)]
pub(super) struct Pooled<'a> {
    /// The instance's place in the pool. They stand in the order of their sets and boards.
    pub place: u32,
    /// The place of the run's set in the results.
    pub set: u32,
    pub run: &'a RunResult,
}

pub(super) struct Pool<'a> {
    pub instances: usize,
    /// For each variant, one run on each instance that it ran, by place.
    by_variant: Vec<Vec<Pooled<'a>>>,
}

impl<'a> Pool<'a> {
    pub fn new(results: &'a Results, sets: impl IntoIterator<Item = usize>) -> Self {
        let mut places: FxHashMap<u64, u32> = FxHashMap::default();
        let mut by_variant = vec![Vec::new(); results.variants.len()];
        for set in sets {
            for (runs, pooled) in results.sets[set].runs.iter().zip(&mut by_variant) {
                for run in runs {
                    let next = places.len() as u32;
                    let place = *places.entry(run.instance).or_insert(next);
                    pooled.push(Pooled { place, set: set as u32, run });
                }
            }
        }
        for pooled in &mut by_variant {
            pooled.arrange(|pooled| pooled.place);
            pooled.dedup_by(|later, kept| {
                let is_repeat = later.place == kept.place;
                if is_repeat && later.run.got_further_than(kept.run) {
                    *kept = *later;
                }
                is_repeat
            });
        }
        Self { instances: places.len(), by_variant }
    }

    pub fn of(&self, variant: usize) -> &[Pooled<'a>] {
        &self.by_variant[variant]
    }

    pub fn runs(&self, variant: usize) -> impl Iterator<Item = &'a RunResult> + Clone {
        self.of(variant).iter().map(|pooled| pooled.run)
    }

    pub fn run(&self, variant: usize, place: u32) -> Option<&'a RunResult> {
        let pooled = self.of(variant);
        pooled.binary_search_by_key(&place, |pooled| pooled.place).ok().map(|index| pooled[index].run)
    }

    /// How many instances the variant finished.
    pub fn coverage(&self, variant: usize) -> usize {
        self.runs(variant).filter(|run| run.is_finished()).count()
    }

    /// The runs of two variants on each instance that both ran.
    pub fn paired(&self, variant: usize, against: usize) -> impl Iterator<Item = [Pooled<'a>; 2]> + Clone {
        let mut others = self.of(against).iter().peekable();
        self.of(variant).iter().filter_map(move |ours| {
            while others.next_if(|other| other.place < ours.place).is_some() {}
            Some([*ours, *others.next_if(|other| other.place == ours.place)?])
        })
    }

    /// For each instance, the least `value` among its runs.
    pub fn least(&self, value: fn(&RunResult) -> Option<u32>) -> Vec<Option<u32>> {
        let mut least = vec![None; self.instances];
        for pooled in self.by_variant.iter().flatten() {
            let known = &mut least[pooled.place as usize];
            *known = value(pooled.run).into_iter().chain(*known).min();
        }
        least
    }
}
