//! Fits a plan to its instances: what `best` stands for, and which parts of a built-in plan can run.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::plan::{Plan, SetGroup, SetSettings};
use super::sets::{InstanceSet, combinations};
use crate::lab::{Bench, Instance, Variant, Watcher};
use crate::{Error, Result, grid};

fn samples_of(sets: &[InstanceSet]) -> impl Iterator<Item = Result<Box<dyn Instance>>> {
    sets.iter().flat_map(|set| match set.samples() {
        Ok(samples) => samples.into_iter().map(|(_, instance)| Ok(instance)).collect(),
        Err(error) => vec![Err(error)],
    })
}

impl Plan {
    /// Lets `best` stand for another variant, wherever it was typed.
    pub(super) fn mean_by_best(&mut self, best: String, sets: &mut [InstanceSet]) -> Result<()> {
        self.lab = Arc::new(self.lab.with_best(best));
        let baseline = self.baseline.iter_mut().map(|baseline| &mut baseline.variant);
        let own = sets.iter_mut().flat_map(|set| set.own.variants.iter_mut().flatten());
        for variant in self.variants.iter_mut().chain(baseline).chain(own) {
            let Some(typed) = &variant.typed_with_best else { continue };
            let now = self.lab.variant(typed)?;
            if let Some(label) = self.labels.remove(&variant.spelling) {
                self.labels.insert(now.spelling.clone(), label);
            }
            *variant = now;
        }
        Ok(())
    }

    /// Where `best` depends on the instance, takes the first that suits all of them.
    pub(super) fn choose_best(&mut self, sets: &mut [InstanceSet]) -> Result<()> {
        let mut common: Option<Vec<String>> = None;
        for instance in samples_of(sets) {
            let Some(suitable) = instance?.best_variants(self.limits.memory) else { return Ok(()) };
            common.get_or_insert_with(|| suitable.clone()).retain(|variant| suitable.contains(variant));
        }
        common.into_iter().flatten().next().map_or(Ok(()), |best| self.mean_by_best(best, sets))
    }

    /// Keeps each variant once, and makes the groups stand for exactly these sets.
    pub(super) fn settle(&mut self, sets: &mut [InstanceSet], watcher: &dyn Watcher) -> Result<()> {
        let (mut known, mut twice) = (HashSet::new(), BTreeSet::new());
        self.variants.retain(|variant| {
            known.insert(variant.clone()) || {
                twice.insert(variant.spelling.clone());
                false
            }
        });
        grid::check_variants(self.variants.len())?;
        if let Some(first) = twice.first() {
            let others =
                if twice.len() > 1 { format!(" So do {} more.", twice.len() - 1) } else { String::new() };
            watcher.note(&format!("{first} is named more than once, and runs once.{others}"));
        }
        for own in sets.iter_mut().map(|set| &mut set.own).filter(|own| own.variants.is_some()) {
            let variants = Vec::from_iter(self.variants.iter().filter(|&variant| own.runs(variant)).cloned());
            own.variants = (variants.len() < self.variants.len()).then_some(variants);
        }
        self.groups = sets.iter().filter_map(InstanceSet::as_group).collect();
        Ok(())
    }

    /// Leaves out the sizes of a built-in plan that an option does not suit, unless it suits none.
    pub(super) fn drop_unfit_sets(&mut self, watcher: &dyn Watcher) -> Result<()> {
        let (mut groups, mut causes) = (Vec::new(), Vec::new());
        for group in &self.groups {
            for options in combinations(&group.settings)? {
                let settings =
                    SetSettings::from_iter(options.iter().map(|(key, it)| (key.into(), vec![it.into()])));
                let single = [SetGroup { settings, ..group.clone() }];
                match group.is_random().then(|| InstanceSet::open_all(&self.lab, &single, Vec::new())) {
                    Some(Err(Error::Input(cause))) => {
                        causes.push(format!("A set of the built-in plan is left out: {cause}."))
                    }
                    _ => groups.extend(single),
                }
            }
        }
        if !groups.is_empty() {
            self.groups = groups;
            causes.iter().for_each(|cause| watcher.note(cause));
        }
        Ok(())
    }

    /// Leaves out the variants of a built-in plan that cannot run on its instances.
    pub(super) fn drop_unfit_variants(&mut self, sets: &[InstanceSet], bench: Bench) -> Result<()> {
        let mut fit = Vec::new();
        for variant in std::mem::take(&mut self.variants) {
            let prepare = |variant: &Variant| samples_of(sets).try_for_each(|it| it?.prepare(variant, bench));
            match variant.needs_preparing().then(|| prepare(&variant)).transpose() {
                Err(Error::Input(cause)) => {
                    bench.watcher.note(&format!("A variant of the built-in plan is left out: {cause}."))
                }
                prepared => fit.push(prepared.map(|_| variant)?),
            }
        }
        self.baseline
            .take_if(|baseline| fit.iter().all(|variant| variant.spelling != baseline.variant.spelling));
        self.variants = fit;
        Ok(())
    }
}
