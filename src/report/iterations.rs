//! What the report needs of `iterations.csv`, gathered in one pass.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::metric::Metric;
use super::stats;
use super::study::Study;
use crate::Result;
use crate::experiment::folder::names::ITERATIONS;
use crate::experiment::folder::rows::IterationRow;
use crate::experiment::folder::sheet::{self, Row};
use crate::sorting::Arrange;

/// Nodes per bound are kept for this many sets, the hardest.
const MOST_PROFILED_SETS: usize = 6;

pub(super) struct Iterations {
    /// By set, and then by variant.
    growth: Vec<Vec<Option<f64>>>,
    /// Each of the hardest sets, hardest first, with a profile for each variant.
    pub profiles: Vec<(usize, Vec<Profile>)>,
    /// For each variant with a fixed thread count, its completed iterations in order of `key`.
    pub timed: Vec<Vec<TimedIteration>>,
}

/// The completed iterations of one variant on one set.
#[derive(Clone, Default)]
pub(super) struct Profile {
    pub by_bound: BTreeMap<u32, LogSum>,
    /// The least bound at which a limit stopped a run. From there on the hardest runs are missing.
    pub first_stop: Option<u32>,
    /// Whether bounds rise in even steps, as on tiles, so that odd and even ones come from different instances.
    pub keeps_parity: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LogSum {
    sum: f64,
    pub count: u64,
}

impl LogSum {
    pub fn add(&mut self, value: f64) {
        self.sum += value.ln();
        self.count += 1;
    }

    pub fn geometric_mean(self) -> Option<f64> {
        (self.count > 0).then(|| (self.sum / self.count as f64).exp())
    }
}

pub(super) struct TimedIteration {
    /// The instance and the bound.
    pub key: (u64, u32),
    pub expanded: u64,
    pub seconds: f64,
}

/// A run's two completed iterations with the highest bounds, in whatever order its rows come.
#[derive(Clone, Copy, Default)]
struct LastTwo {
    /// The higher one is first. A count of 0 stands for no iteration.
    bounds: [u32; 2],
    expanded: [u64; 2],
}

impl LastTwo {
    fn add(&mut self, bound: u32, expanded: u64) {
        if bound >= self.bounds[0] {
            (self.bounds, self.expanded) = ([bound, self.bounds[0]], [expanded, self.expanded[0]]);
        } else if bound >= self.bounds[1] {
            (self.bounds[1], self.expanded[1]) = (bound, expanded);
        }
    }

    fn growth(&self) -> Option<f64> {
        let [last, before] = self.expanded;
        (last > 0 && before > 0).then(|| last as f64 / before as f64)
    }
}

struct Reader<'a> {
    study: &'a Study<'a>,
    /// By set, variant and the run's place.
    last_two: Vec<Vec<Vec<LastTwo>>>,
    profiles: Vec<(usize, Vec<Profile>)>,
    timed: Vec<Vec<TimedIteration>>,
}

impl Iterations {
    pub fn read(study: &Study) -> Result<Self> {
        let (results, variants) = (study.results, study.variants().len());
        let mut reader = Reader {
            study,
            last_two: vec![vec![Vec::new(); variants]; results.sets.len()],
            profiles: hardest_sets(study).map(|set| (set, vec![Profile::default(); variants])).collect(),
            timed: study.variants().map(|_| Vec::new()).collect(),
        };
        for (place, source) in results.sources.iter().enumerate() {
            let path = source.folder.join(ITERATIONS);
            if path.exists() {
                sheet::read(&path, &IterationRow::READ, source.is_growing(), &mut |row| {
                    reader.add(place, row)
                })?;
            }
        }
        let Reader { last_two, mut profiles, mut timed, .. } = reader;
        for (set, profiles) in &mut profiles {
            for (profile, runs) in profiles.iter_mut().zip(&last_two[*set]) {
                let mut steps = runs
                    .iter()
                    .filter(|run| run.growth().is_some())
                    .map(|run| run.bounds[0] - run.bounds[1])
                    .peekable();
                profile.keeps_parity = steps.peek().is_some() && steps.all(|step| step.is_multiple_of(2));
            }
        }
        for iterations in &mut timed {
            iterations.arrange(|iteration| iteration.key);
            iterations.dedup_by_key(|iteration| iteration.key);
        }
        let mean_growth = |runs: Vec<LastTwo>| stats::geometric_mean(runs.iter().filter_map(LastTwo::growth));
        let growth = last_two.into_iter().map(|set| set.into_iter().map(mean_growth).collect()).collect();
        Ok(Self { growth, profiles, timed })
    }

    /// The geometric mean, over the runs, of the last completed iteration's nodes against those
    /// of the one before.
    pub fn bound_growth(&self, set: usize, variant: usize) -> Option<f64> {
        self.growth[set][variant]
    }
}

fn hardest_sets(study: &Study) -> impl Iterator<Item = usize> {
    let mut sets = Vec::from_iter(0..study.results.sets.len());
    sets.arrange(|&set| {
        let runs = study.results.sets[set].runs.iter().flatten();
        Reverse(runs.filter_map(|run| run.nodes.get()).map(u128::from).sum::<u128>())
    });
    sets.into_iter().take(MOST_PROFILED_SETS)
}

impl Reader<'_> {
    fn add(&mut self, source: usize, row: &Row) -> Result<()> {
        let results = self.study.results;
        let IterationRow { completed: is_completed, bound, expanded, seconds, .. } = IterationRow::read(row)?;
        // `runs.csv` alone says which runs there are, and from which folder.
        let Some((set, variant)) = results.sources[source].locate(row) else { return Ok(()) };
        let Some(place) = results.sets[set].place_of(variant, row.whole("board")?) else { return Ok(()) };
        let runs = &results.sets[set].runs[variant];
        let run = &runs[place];
        let Some((bound, expanded)) = bound.zip(expanded).filter(|_| usize::from(run.source) == source)
        else {
            return Ok(());
        };

        if let Some((_, profiles)) = self.profiles.iter_mut().find(|(profiled, _)| *profiled == set) {
            let profile = &mut profiles[variant];
            if is_completed {
                profile.by_bound.entry(bound).or_default().add(Metric::Nodes.shifted(expanded as f64));
            } else if run.is_stopped() {
                profile.first_stop = Some(profile.first_stop.map_or(bound, |known| known.min(bound)));
            }
        }
        if !is_completed {
            return Ok(());
        }
        let last_two = &mut self.last_two[set][variant];
        if last_two.is_empty() {
            *last_two = vec![LastTwo::default(); runs.len()];
        }
        last_two[place].add(bound, expanded);
        if self.study.fixed_threads(variant).is_some()
            && let Some(seconds) = seconds.filter(|&seconds| seconds > 0.0)
        {
            self.timed[variant].push(TimedIteration { key: (run.instance, bound), expanded, seconds });
        }
        Ok(())
    }
}
