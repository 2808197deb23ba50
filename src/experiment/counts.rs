//! The column `optimal_solutions`.

use num_bigint::BigUint;

use super::filling::{Filler, Known};
use super::rows::RunRow;
use crate::lab::{Bench, Instance, Variant};
use crate::{Error, Result};

pub(super) struct Counts<'a> {
    pub best: &'a Variant,
}

impl Filler for Counts<'_> {
    type Value = BigUint;
    const STEPS: &'static str = "counts";
    const NAME: &'static str = "count of optimal solutions";

    fn is_lacking(&self, run: &RunRow, _: Option<usize>) -> bool {
        run.optimal_solutions.is_none()
    }

    fn find(&self, instance: &dyn Instance, known: &Known, bench: Bench) -> Result<Vec<BigUint>> {
        let total = match known {
            Known { solutions: Some(total), .. } => total.clone(),
            Known { is_unsolvable: true, .. } => BigUint::ZERO,
            &Known { optimum: Some(optimum), .. } => {
                let counted = instance.optimal_solutions(optimum, self.best, bench)?;
                counted.map_err(|limit| Error::Input(format!("the count ended with {}", limit.name())))?.total
            }
            _ => return Err(Error::Input("no variant proved the optimum".into())),
        };
        Ok(vec![total; known.lacking.len()])
    }

    fn write(total: &BigUint, run: &mut RunRow) {
        run.optimal_solutions = Some(total.clone());
    }
}
