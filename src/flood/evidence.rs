//! How Flood-It checks files of solutions, and certificates.

use std::io::BufRead;

use super::formats::{Origin, Solutions};
use super::proof::{HEADER, ProofReader};
use super::switches::Switches;
use super::{Board, Proved};
use crate::Result;
use crate::error::refuse;
use crate::lab::{
    CertificateFile, Certificates, Certified, Check, Instance, Instances, Replayed, Replays, Variant,
};

fn board_of(instance: &dyn Instance) -> &Board {
    instance.puzzle().downcast_ref().expect("the domain is Flood-It")
}

pub(super) fn replay_all(text: &str, instances: &Instances) -> Replays {
    let count = instances().count();
    let mut solutions = Solutions::new(text, count as u64);
    let replay = |instance: Box<dyn Instance>| {
        solutions.replay(board_of(&*instance)).map(|length| Replayed { length, cost: length as u32 })
    };
    let verdicts = Vec::from_iter(instances().map(replay));
    // Solvers differ on where the flood starts, so most solutions may hold from the other usual cell.
    let advice_for = |(name, origin): (&str, Origin)| {
        let mut solutions = Solutions::new(text, count as u64);
        let moved = instances().filter_map(|instance| origin.apply(board_of(&*instance).clone()).ok());
        let valid = moved.filter(|board| solutions.replay(board).is_ok()).count();
        (2 * valid > count)
            .then(|| format!("With --origin {name}, {valid} of {count} solutions would be valid."))
    };
    let do_most_fail = 2 * verdicts.iter().flatten().count() < count;
    let origins = [("center", Origin::Center), ("corner", Origin::Cell(0, 0))];
    let advice = origins.into_iter().filter(|_| do_most_fail).find_map(advice_for);
    Replays { verdicts, spare_line: solutions.spare_line(), fault: solutions.fault_of_total(), advice }
}

/// Certificates made of the nogoods that `+learn` finds.
pub(super) struct Nogoods;

impl Certificates for Nogoods {
    fn header(&self) -> &'static str {
        HEADER
    }

    fn check_variant(&self, variant: &Variant) -> Result<()> {
        if !Switches::of(variant).learn || !variant.is_exact() {
            refuse!(
                "a certificate needs an exact variant with +learn, such as `best`, and `{variant}` is none"
            );
        }
        Ok(())
    }

    fn open(&self, source: Box<dyn BufRead + Send>) -> Result<Box<dyn CertificateFile>> {
        Ok(Box::new(ProofReader::new(source)?))
    }
}

impl CertificateFile for ProofReader<Box<dyn BufRead + Send>> {
    fn next_check(&mut self) -> Check {
        let part = self.next_part();
        Box::new(move |instance| {
            part.verify(board_of(instance))
                .map(|Proved { length, lower_bound }| Certified { length, lower_bound })
        })
    }

    fn finish(self: Box<Self>) -> Result<()> {
        ProofReader::finish(*self)
    }
}
