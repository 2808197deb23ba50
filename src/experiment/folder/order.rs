//! The order in which a folder's rows stand.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::design::{Design, SetDesign};
use super::limits::RunLimits;
use super::shard::Shard;
use super::sheet::Row;
use crate::lab::Spelling;
use crate::words::as_text;

/// Numbers the runs in plan order: by set, then by instance, then by variant. What is left out comes
/// after what is planned, among the instances and among the variants.
pub(crate) struct Order {
    sets: Vec<PlannedSet>,
    limits: RunLimits,
    planned_instances: u64,
    planned_variants: usize,
    all_variants: u64,
    /// Whether an instance's runs are timed against each other, and so belong on one machine.
    keeps_instances_whole: bool,
}

struct PlannedSet {
    instances: Range<u64>,
    /// By variant, whether it runs here, unless all do.
    runs: Option<Vec<bool>>,
    limits: RunLimits,
}

impl PlannedSet {
    fn runs(&self, variant: usize) -> bool {
        self.runs.as_ref().is_none_or(|runs| runs[variant])
    }
}

impl Order {
    pub fn of(design: &Design) -> Self {
        let (limits, mut end) = (design.limits(), 0);
        let planned = |set: &SetDesign| {
            end += set.boards;
            let runs =
                set.variants.is_some().then(|| design.variants.iter().map(|it| set.runs(it)).collect());
            PlannedSet { instances: end - set.boards..end, runs, limits: set.limits(limits) }
        };
        Self {
            sets: design.sets.iter().map(planned).collect(),
            limits,
            planned_instances: design.boards(),
            planned_variants: design.variants.len(),
            all_variants: design.all_variants().count().max(1) as u64,
            keeps_instances_whole: design.repeat.is_some()
                || design.variants.iter().any(|name| Spelling::of(name).threads.is_some()),
        }
    }

    /// A run's place, from its instance's place among those of all sets.
    pub fn place(&self, instance: u64, variant: usize) -> u64 {
        instance * self.all_variants + variant as u64
    }

    pub fn instance(&self, place: u64) -> u64 {
        place / self.all_variants
    }

    pub fn variant(&self, place: u64) -> usize {
        (place % self.all_variants) as usize
    }

    fn set_at(&self, place: u64) -> Option<&PlannedSet> {
        self.sets.get(self.sets.partition_point(|set| set.instances.end <= self.instance(place)))
    }

    pub fn is_planned(&self, place: u64) -> bool {
        let variant = self.variant(place);
        variant < self.planned_variants && self.set_at(place).is_some_and(|set| set.runs(variant))
    }

    pub fn planned(&self) -> impl Iterator<Item = u64> {
        self.sets.iter().flat_map(move |set| {
            let variants = (0..self.planned_variants).filter(|&variant| set.runs(variant));
            set.instances
                .clone()
                .flat_map(move |instance| variants.clone().map(move |it| self.place(instance, it)))
        })
    }

    /// Those that the run at this place would start under.
    pub(super) fn limits(&self, place: u64) -> RunLimits {
        self.set_at(place).map_or(self.limits, |set| set.limits)
    }

    /// Deals the runs out variant by variant, so that every shard has a like share of each variant and each set.
    pub fn shard_of(&self, place: u64, count: u64) -> Shard {
        let variant = if self.keeps_instances_whole { 0 } else { self.variant(place) as u64 };
        Shard { count, index: (variant * self.planned_instances + self.instance(place)) % count }
    }

    pub fn is_in_share(&self, place: u64, shard: Shard) -> bool {
        self.is_planned(place) && self.shard_of(place, shard.count) == shard
    }
}

/// Instances of one set that follow each other.
struct Stretch {
    numbers: RangeInclusive<u64>,
    /// The place of the first.
    start: u64,
}

/// Finds the place of a row.
pub(super) struct Places<'a> {
    pub order: Order,
    /// By a set's name as the files spell it: its planned instances, and any that are left out.
    sets: HashMap<Cow<'a, str>, Vec<Stretch>>,
    pub variants: HashMap<String, usize>,
}

impl<'a> Places<'a> {
    pub fn of(design: &'a Design) -> Self {
        let (mut sets, mut start) = (HashMap::<_, Vec<Stretch>>::new(), 0);
        for set in design.all_sets() {
            let stretches = sets.entry(as_text(&set.name)).or_default();
            let before = stretches.last().map_or(0, |stretch| *stretch.numbers.end());
            stretches.push(Stretch { numbers: before + 1..=set.boards, start });
            start += set.boards.saturating_sub(before);
        }
        Self { order: Order::of(design), sets, variants: design.all_variants().cloned().zip(0..).collect() }
    }

    pub fn instance(&self, row: &Row) -> Option<u64> {
        let (stretches, number) = (self.sets.get(row.text("set"))?, row.text("board").parse().ok()?);
        let stretch = stretches.iter().find(|stretch| stretch.numbers.contains(&number))?;
        Some(stretch.start + number - stretch.numbers.start())
    }

    pub fn run(&self, row: &Row) -> Option<u64> {
        Some(self.order.place(self.instance(row)?, *self.variants.get(row.text("variant"))?))
    }
}
