//! What more threads gain and waste: each `V+threads=N` against `V+threads=1`.

use std::collections::BTreeMap;

use super::comparison::{Contest, Pair};
use super::iterations::{Iterations, LogSum};
use super::metric::Metric;
use super::numbers::field;
use super::pool::Pool;
use super::stats;
use super::study::Study;
use super::study::names;
use crate::experiment::folder::ReportFiles;
use crate::experiment::folder::rows::{as_text, csv_text};

const COLUMNS: &str =
    "set,variant,threads,compared,speedup,speedup_low,speedup_high,total_speedup,efficiency,search_overhead";
const SIZE_COLUMNS: &str =
    "variant,threads,nodes_from,nodes_to,iterations,speedup,efficiency,search_overhead";

/// The variants that differ only in their thread count, one of which has a single thread.
pub(super) struct Family {
    /// The `V` of their names, or `best`.
    pub search: String,
    /// By thread count, so the first has one.
    pub members: Vec<Member>,
}

pub(super) struct Member {
    pub variant: usize,
    pub threads: u32,
    /// Over all sets.
    pub scaling: Scaling,
    /// By the power of ten at or below an iteration's nodes on one thread.
    pub by_size: BTreeMap<u32, SizeClass>,
}

pub(super) struct Scaling {
    /// Its ratio is the time on one thread against the time on these: the speed-up.
    pub time: Contest,
    pub total_speedup: Option<f64>,
    pub efficiency: Option<f64>,
    /// The work beyond that of one thread, as a share of that.
    pub overhead: Option<f64>,
}

#[derive(Default)]
pub(super) struct SizeClass {
    pub speedup: LogSum,
    work: LogSum,
}

impl Scaling {
    fn new(study: &Study, pool: &Pool, single: usize, variant: usize, threads: u32) -> Self {
        let one_against_many = Pair { study, pool, variant: single, against: variant };
        let time = one_against_many.contest_with_interval(Metric::Seconds);
        Self {
            total_speedup: stats::ratio_of_totals(one_against_many.values(Metric::Seconds)),
            efficiency: time.ratio.map(|speedup| speedup / f64::from(threads)),
            overhead: Pair { study, pool, variant, against: single }
                .ratio(Metric::Work)
                .map(|ratio| ratio - 1.0),
            time,
        }
    }
}

pub(super) fn families(study: &Study, iterations: &Iterations) -> Vec<Family> {
    let mut by_search: BTreeMap<&str, BTreeMap<u32, usize>> = BTreeMap::new();
    for variant in study.variants().filter(|&variant| study.has_rows(variant)) {
        if let Some((search, threads)) = study.fixed_threads(variant) {
            by_search.entry(search).or_default().insert(threads, variant);
        }
    }
    let family = |(search, variants): (&str, BTreeMap<u32, usize>)| {
        let single = *variants.get(&1).filter(|_| variants.len() > 1)?;
        let member = |(threads, variant)| Member {
            variant,
            threads,
            scaling: Scaling::new(study, &study.pool, single, variant, threads),
            by_size: by_size(iterations, single, variant),
        };
        Some(Family {
            search: study.or_best(search).into(),
            members: variants.into_iter().map(member).collect(),
        })
    };
    by_search.into_iter().filter_map(family).collect()
}

/// Pairs the iterations that both completed. The last one of a run is left out, since where it
/// ends is luck.
fn by_size(iterations: &Iterations, single: usize, variant: usize) -> BTreeMap<u32, SizeClass> {
    let mut classes: BTreeMap<u32, SizeClass> = BTreeMap::new();
    let alone = &iterations.timed[single];
    for shared in &iterations.timed[variant] {
        let Ok(place) = alone.binary_search_by_key(&shared.key, |iteration| iteration.key) else { continue };
        let alone = &alone[place];
        let Some(power) = alone.expanded.checked_ilog10() else { continue };
        let class = classes.entry(power).or_default();
        class.speedup.add(alone.seconds / shared.seconds);
        // A completed iteration throws nothing away, so its expansions are all its work.
        class.work.add(shared.expanded.max(1) as f64 / alone.expanded as f64);
    }
    classes
}

pub(super) fn add_csv(study: &Study, families: &[Family], files: &mut ReportFiles) {
    if !families.is_empty() {
        files.add("threads.csv", set_csv(study, families));
        files.add("threads_by_iteration.csv", size_csv(study, families));
    }
}

fn set_csv(study: &Study, families: &[Family]) -> Vec<u8> {
    let mut rows = vec![Vec::from_iter(COLUMNS.split(',').map(String::from))];
    for set in 0..study.results.sets.len() {
        let pool = Pool::new(study.results, [set]);
        for family in families {
            for &Member { variant, threads, .. } in &family.members {
                let scaling = Scaling::new(study, &pool, family.members[0].variant, variant, threads);
                let mut row = names(study, set, &[variant]);
                row.extend([threads.to_string(), scaling.time.compared.to_string()]);
                row.extend(scaling.time.ratio_fields());
                row.extend([scaling.total_speedup, scaling.efficiency, scaling.overhead].map(field));
                rows.push(row);
            }
        }
    }
    csv_text(rows)
}

fn size_csv(study: &Study, families: &[Family]) -> Vec<u8> {
    let mut rows = vec![Vec::from_iter(SIZE_COLUMNS.split(',').map(String::from))];
    for member in families.iter().flat_map(|family| &family.members) {
        for (&power, class) in &member.by_size {
            let (least, speedup) = (10u128.pow(power), class.speedup.geometric_mean());
            rows.push(vec![
                as_text(&study.results.variants[member.variant].name).into(),
                member.threads.to_string(),
                least.to_string(),
                (10 * least - 1).to_string(),
                class.speedup.count.to_string(),
                field(speedup),
                field(speedup.map(|speedup| speedup / f64::from(member.threads))),
                field(class.work.geometric_mean().map(|ratio| ratio - 1.0)),
            ]);
        }
    }
    csv_text(rows)
}
