//! Every nogood of a run and what it rests on, for a certificate. It outlives the store's copy,
//! so it is not held to `--memory`.

use std::sync::Mutex;

/// A nogood as a proof states it.
pub(crate) struct Lemma {
    /// The set of regions, as bitset words.
    pub words: Box<[u64]>,
    pub slack: usize,
    /// The earlier lemmas that refute its children. None, if colour-blind steps prove it.
    pub premises: Box<[u32]>,
}

#[derive(Default)]
struct Entries {
    lemmas: Vec<Lemma>,
    /// The lemma that says most about the whole board.
    conclusion: Option<u32>,
}

#[derive(Default)]
pub(crate) struct ProofLog(Mutex<Entries>);

impl ProofLog {
    /// Returns the lemma's id.
    pub(super) fn record(&self, words: &[u64], slack: usize, premises: &mut Vec<u32>) -> u32 {
        premises.sort_unstable();
        premises.dedup();
        let lemma = Lemma { words: words.into(), slack, premises: premises.as_slice().into() };
        premises.clear();
        let mut entries = self.0.lock().expect("no worker panicked");
        entries.lemmas.push(lemma);
        entries.lemmas.len() as u32 - 1
    }

    pub(super) fn conclude(&self, id: u32) {
        self.0.lock().expect("no worker panicked").conclusion = Some(id);
    }

    /// The lemmas that the conclusion rests on, renumbered from 0, with the conclusion last.
    pub fn trim(self) -> Vec<Lemma> {
        let Entries { mut lemmas, conclusion } = self.0.into_inner().expect("no worker panicked");
        lemmas.truncate(conclusion.map_or(0, |id| id as usize + 1));
        let mut needed = vec![false; lemmas.len()];
        for (id, lemma) in lemmas.iter().enumerate().rev() {
            needed[id] |= id + 1 == lemmas.len();
            if needed[id] {
                lemma.premises.iter().for_each(|&premise| needed[premise as usize] = true);
            }
        }
        let (mut kept, mut new_ids) = (Vec::new(), Vec::new());
        for (mut lemma, needed) in lemmas.into_iter().zip(needed) {
            new_ids.push(kept.len() as u32);
            if needed {
                lemma.premises.iter_mut().for_each(|premise| *premise = new_ids[*premise as usize]);
                kept.push(lemma);
            }
        }
        kept
    }
}
