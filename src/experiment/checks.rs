//! Checks the claims that doubted variants have postponed, once the runs are done.

use super::filling::{Filler, Found, Known, Lacking};
use super::folder::rows::RunRow;
use super::outside::discredited;
use crate::lab::{AnyLab, Bench, Instance, Judgement, RunStatus, Truth, UNCHECKED, Variant};
use crate::{Error, Result};

pub(super) struct Checks<'a> {
    pub variants: &'a [Variant],
    pub lab: &'a AnyLab,
}

impl Filler for Checks<'_> {
    type Value = Judgement;
    const STEPS: &'static str = "checks";
    const NAME: &'static str = "check";

    fn is_lacking(&self, run: &RunRow, variant: Option<usize>) -> bool {
        variant.is_some() && run.note == UNCHECKED
    }

    /// The referee searches only if no row has proved the optimum, and then once for all claims.
    fn find(&self, instance: &dyn Instance, known: &Known, bench: Bench) -> Result<Found<Judgement>> {
        let truth = known.proved.clone().map_or_else(|| Truth::find(instance, self.lab, bench), Ok)?;
        let judge = |&Lacking { variant, cost, lower_bound, .. }: &Lacking| {
            let variant = &self.variants[variant];
            let cheaper = known.cheapest.as_ref().filter(|known| cost.is_none() || known.cost < cost);
            let truth = cheaper.filter(|_| truth.cost.is_none()).unwrap_or(&truth);
            let judgement = match truth.review(variant, Judgement::postponed(cost, lower_bound), cost) {
                Err(fault @ Error::Check(_)) if variant.is_program() => discredited(&fault),
                judgement => judgement?,
            };
            if let Some(note) = judgement.note.as_ref() {
                bench.watcher.note(&format!("{}, {}: {note}", known.name, variant.spelling));
            }
            Ok(judgement)
        };
        known.lacking.iter().map(|row| judge(row).map(Ok)).collect()
    }

    fn write(Judgement { status, lower_bound, note }: &Judgement, run: &mut RunRow) {
        (run.status, run.lower_bound, run.note) = (*status, *lower_bound, note.clone().unwrap_or_default());
        if *status == RunStatus::Invalid {
            (run.length, run.cost, run.moves) = Default::default();
        }
    }
}
