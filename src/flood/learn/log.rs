//! Every nogood of a run and what it rests on, for a certificate. Unlike the store it can forget
//! nothing, so the search stops when it is full.

use std::sync::Mutex;

use crate::bits::ones;

/// A nogood as a proof states it.
pub(crate) struct Lemma<'a> {
    pub slack: usize,
    /// The earlier lemmas that refute its children. None, if colour-blind steps prove it.
    pub premises: &'a [u32],
    skipped_words: usize,
    words: &'a [u64],
}

impl Lemma<'_> {
    pub fn for_each_region(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in (self.skipped_words..).zip(self.words) {
            ones(word).for_each(|bit| visit(64 * index + bit));
        }
    }
}

/// Where a lemma's words and premises end. They start where those of the one before end.
#[derive(Clone, Copy, Default)]
struct Entry {
    words_end: usize,
    premises_end: usize,
    slack: u32,
    /// The empty words before its first region, which are not kept.
    skipped_words: u32,
}

#[derive(Default)]
struct Entries {
    entries: Vec<Entry>,
    words: Vec<u64>,
    premises: Vec<u32>,
    /// The lemma that says most about the whole board.
    conclusion: Option<u32>,
}

impl Entries {
    fn lemma(&self, id: usize) -> Lemma<'_> {
        let (before, entry) =
            (id.checked_sub(1).map_or_else(Entry::default, |id| self.entries[id]), self.entries[id]);
        Lemma {
            slack: entry.slack as usize,
            premises: &self.premises[before.premises_end..entry.premises_end],
            skipped_words: entry.skipped_words as usize,
            words: &self.words[before.words_end..entry.words_end],
        }
    }
}

pub(crate) struct ProofLog {
    entries: Mutex<Entries>,
    memory: u64,
}

impl ProofLog {
    pub fn new(memory: u64) -> Self {
        // This keeps the ids within 32 bits.
        Self { entries: Mutex::default(), memory: memory.min(64 << 30) }
    }

    pub(super) fn is_full(&self) -> bool {
        let log = self.entries.lock().expect("no worker panicked");
        let bytes =
            size_of_val(&log.entries[..]) + size_of_val(&log.words[..]) + size_of_val(&log.premises[..]);
        bytes as u64 >= self.memory
    }

    /// Returns the lemma's id.
    #[inline(never)]
    pub(super) fn record(&self, words: &[u64], slack: usize, premises: &mut dyn Iterator<Item = u32>) -> u32 {
        let start = words.iter().position(|&word| word != 0).unwrap_or(0);
        let end = words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let log = &mut *self.entries.lock().expect("no worker panicked");
        log.words.extend_from_slice(&words[start..end]);
        log.premises.extend(premises);
        log.entries.push(Entry {
            words_end: log.words.len(),
            premises_end: log.premises.len(),
            slack: slack as u32,
            skipped_words: start as u32,
        });
        log.entries.len() as u32 - 1
    }

    pub(super) fn conclude(&self, id: u32) {
        self.entries.lock().expect("no worker panicked").conclusion = Some(id);
    }

    /// Shows `visit` the lemmas that the conclusion rests on, and then the conclusion. Premises
    /// are numbered from 0 in that order.
    pub fn for_each_needed(self, mut visit: impl FnMut(Lemma)) {
        let log = self.entries.into_inner().expect("no worker panicked");
        let Some(conclusion) = log.conclusion.map(|id| id as usize) else { return };
        let mut is_needed = vec![false; conclusion + 1];
        is_needed[conclusion] = true;
        for id in (0..=conclusion).rev() {
            if is_needed[id] {
                log.lemma(id).premises.iter().for_each(|&premise| is_needed[premise as usize] = true);
            }
        }
        let (mut new_ids, mut premises) = (vec![0; conclusion + 1], Vec::new());
        for (new_id, id) in (0..).zip((0..=conclusion).filter(|&id| is_needed[id])) {
            new_ids[id] = new_id;
            let lemma = log.lemma(id);
            premises.clear();
            premises.extend(lemma.premises.iter().map(|&premise| new_ids[premise as usize]));
            premises.sort_unstable();
            premises.dedup();
            visit(Lemma { premises: &premises, ..lemma });
        }
    }
}
