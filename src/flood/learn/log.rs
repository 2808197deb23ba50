//! Every nogood of a run and what it rests on, for a certificate. Unlike the store it can forget
//! nothing, so the search stops when it is full.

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
    bytes_left: u64,
}

pub(crate) struct ProofLog(Mutex<Entries>);

impl ProofLog {
    pub fn new(memory: u64) -> Self {
        // This keeps the ids within 32 bits.
        Self(Mutex::new(Entries { bytes_left: memory.min(256 << 30), ..Entries::default() }))
    }

    pub(super) fn is_full(&self) -> bool {
        self.0.lock().expect("no worker panicked").bytes_left == 0
    }

    /// Returns the lemma's id.
    pub(super) fn record(&self, words: &[u64], slack: usize, premises: &mut Vec<u32>) -> u32 {
        premises.sort_unstable();
        premises.dedup();
        let lemma = Lemma { words: words.into(), slack, premises: premises.as_slice().into() };
        premises.clear();
        let mut entries = self.0.lock().expect("no worker panicked");
        // Its place in a vector that may be half empty, and its two blocks on the heap.
        let bytes = 2 * size_of::<Lemma>() + size_of_val(words) + size_of_val(&*lemma.premises) + 32;
        entries.bytes_left = entries.bytes_left.saturating_sub(bytes as u64);
        entries.lemmas.push(lemma);
        entries.lemmas.len() as u32 - 1
    }

    pub(super) fn conclude(&self, id: u32) {
        self.0.lock().expect("no worker panicked").conclusion = Some(id);
    }

    /// The lemmas that the conclusion rests on, renumbered from 0, with the conclusion last.
    pub fn trim(self) -> Vec<Lemma> {
        let Entries { mut lemmas, conclusion, .. } = self.0.into_inner().expect("no worker panicked");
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
