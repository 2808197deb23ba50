//! Fits a plan to its instances: what `best` stands for, and which parts of a built-in plan can run.

use std::sync::Arc;

use super::plan::{Plan, SetGroup, SetSettings};
use super::sets::{InstanceSet, combinations};
use crate::lab::{Bench, Instance, Variant, Watcher};
use crate::{Error, Result};

fn samples_of(sets: &[InstanceSet]) -> impl Iterator<Item = Result<Box<dyn Instance>>> {
    sets.iter().flat_map(|set| match set.samples() {
        Ok(samples) => samples.into_iter().map(|(_, instance)| Ok(instance)).collect(),
        Err(error) => vec![Err(error)],
    })
}

impl Plan {
    /// Lets `best` stand for another variant, wherever it was typed.
    pub(super) fn mean_by_best(&mut self, best: String) -> Result<()> {
        self.lab = Arc::new(self.lab.with_best(best));
        let baseline = self.baseline.iter_mut().map(|baseline| &mut baseline.variant);
        for variant in self.variants.iter_mut().chain(baseline) {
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
    pub(super) fn choose_best(&mut self, sets: &[InstanceSet]) -> Result<()> {
        let mut common: Option<Vec<String>> = None;
        for instance in samples_of(sets) {
            let Some(suitable) = instance?.best_variants(self.limits.memory) else { return Ok(()) };
            common.get_or_insert_with(|| suitable.clone()).retain(|variant| suitable.contains(variant));
        }
        common.into_iter().flatten().next().map_or(Ok(()), |best| self.mean_by_best(best))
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
