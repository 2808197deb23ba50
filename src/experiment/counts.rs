//! The column `optimal_solutions`.

use num_bigint::BigUint;

use super::filling::{Filler, Found, Known};
use super::folder::rows::RunRow;
use crate::Result;
use crate::lab::{AnyLab, Bench, Instance};

pub(super) struct Counts<'a> {
    pub lab: &'a AnyLab,
}

impl Filler for Counts<'_> {
    type Value = BigUint;
    const STEPS: &'static str = "counts";
    const NAME: &'static str = "count of optimal solutions";

    fn is_lacking(&self, run: &RunRow, _: Option<usize>) -> bool {
        run.optimal_solutions.is_none()
    }

    fn find(&self, instance: &dyn Instance, known: &Known, bench: Bench) -> Result<Found<BigUint>> {
        let total = match (&known.solutions, known.optimum()) {
            (Some(total), _) => total.clone(),
            _ if known.is_unsolvable() => BigUint::ZERO,
            (_, Some(optimum)) => {
                match instance.optimal_solutions(optimum, &self.lab.best_for(instance, bench)?, bench)? {
                    Ok(counted) => counted.total,
                    Err(limit) => return Ok(vec![Err(format!("the count ended with {}", limit.name()))]),
                }
            }
            _ => return Ok(vec![Err("no variant proved the optimum".into())]),
        };
        Ok(vec![Ok(total); known.lacking.len()])
    }

    fn write(total: &BigUint, run: &mut RunRow) {
        run.optimal_solutions = Some(total.clone());
    }
}
