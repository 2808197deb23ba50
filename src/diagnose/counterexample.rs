//! Turns an overestimate into a small instance. Each one is read back from its text and solved again,
//! so what is printed shows the fault.

use super::examine::{Examined, Examiner, Findings, Position};
use crate::Result;
use crate::lab::{Bench, Instance, Options, Variant};
use crate::search::{Limits, round_up};
use crate::sorting::Arrange;

/// Shrinking is greedy, so it begins from this many positions: those nearest the goal.
const STARTS: usize = 8;
/// What an instance's own text says, in place of its set.
const KEYS_IN_TEXT: [&str; 3] = ["size", "colors", "origin"];

pub(super) struct Counterexample {
    pub claim: String,
    /// As `solve` reads it.
    pub instance: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Size {
    cells: Option<usize>,
    distance: u32,
    colors: Option<usize>,
}

/// An instance whose start is overestimated.
struct Witness {
    instance: Box<dyn Instance>,
    text: String,
    estimate: u32,
    size: Size,
}

struct Shrinker<'a> {
    examiner: &'a Examiner<'a>,
    heuristic: &'a Variant,
    options: Options,
}

/// One for each heuristic that overestimates, unless it is declared to.
pub(super) fn find_all(examiner: &Examiner, findings: &Findings) -> Result<Vec<Counterexample>> {
    let (mut counterexamples, keys) = (Vec::new(), examiner.lab.supply.set_keys());
    let is_needed = |name: &str| {
        !KEYS_IN_TEXT.contains(&name) && keys.iter().any(|key| key.name == name && key.scope.has_random())
    };
    for (index, heuristic) in examiner.heuristics.iter().enumerate().filter(|(_, it)| !it.facts.inadmissible)
    {
        let mut faults: Vec<(&Examined, &Position)> = Vec::new();
        for instance in &findings.instances {
            let faulty = instance.positions.iter().filter(|position| position.is_overestimated(index));
            faults
                .extend(faulty.min_by_key(|position| position.distance).map(|position| (instance, position)));
        }
        faults.arrange(|(_, position)| position.distance);
        let Some(&(instance, position)) = faults.first() else { continue };
        let own = findings.sets[instance.set].options().iter().filter(|(key, _)| is_needed(key));
        let options = own.fold(Options::default(), |options, (key, value)| options.with(key, value));
        let under = String::from_iter(options.iter().map(|(key, value)| format!(", with {key} {value}")));

        let (shrinker, mut witnesses) = (Shrinker { examiner, heuristic, options }, Vec::new());
        for text in faults.iter().take(STARTS).filter_map(|(_, position)| position.text.clone()) {
            witnesses.extend(shrinker.shrink(text)?);
        }
        let claim = |estimate: u32, distance: u32, place: &str| {
            let name = &heuristic.spelling;
            format!(
                "{name} overestimates: it says {estimate} where {distance} will do, {place} this instance{under}:"
            )
        };
        counterexamples.push(match witnesses.into_iter().min_by_key(|witness| witness.size) {
            Some(Witness { text, estimate, size, .. }) => {
                Counterexample { claim: claim(estimate, size.distance, "at the start of"), instance: text }
            }
            // The domain's files cannot hold the position, or the heuristic looks at how it was reached.
            None => {
                let place = format!("after the moves `{}` of", position.sampled.moves);
                let claim = claim(position.estimate(index), position.distance.unwrap_or(0), &place);
                Counterexample { claim, instance: instance.text.clone() }
            }
        });
    }
    Ok(counterexamples)
}

impl Shrinker<'_> {
    fn shrink(&self, text: String) -> Result<Option<Witness>> {
        let Some(mut witness) = self.witness(text)? else { return Ok(None) };
        while let Some(smaller) = self.smaller_than(&witness)? {
            witness = smaller;
        }
        Ok(Some(witness))
    }

    fn smaller_than(&self, witness: &Witness) -> Result<Option<Witness>> {
        for candidate in witness.instance.simpler()? {
            if let Some(smaller) = self.witness(candidate.text()?)?.filter(|other| other.size < witness.size)
            {
                return Ok(Some(smaller));
            }
        }
        Ok(None)
    }

    fn witness(&self, text: String) -> Result<Option<Witness>> {
        let read = self.examiner.lab.supply.read(text.clone(), &self.options).ok();
        let Some(instance) = read.and_then(|file| file.instances().next()) else { return Ok(None) };
        // A run that may expand nothing still asks for the estimate of its start.
        let bench = self.examiner.bench;
        let limits = &Limits { nodes: Some(0), ..bench.limits.clone() };
        let estimate = instance
            .run(self.heuristic, Bench { limits, ..bench })
            .ok()
            .and_then(|run| run.root_estimate)
            .map(round_up);
        let (Some(estimate), Some(distance)) = (estimate, self.examiner.distance(&*instance)?) else {
            return Ok(None);
        };
        let shape = instance.shape();
        let cells = shape.rows.zip(shape.cols).map(|(rows, cols)| rows * cols);
        let size = Size { cells, distance, colors: shape.colors };
        Ok((estimate > distance && distance > 0).then_some(Witness { instance, text, estimate, size }))
    }
}
