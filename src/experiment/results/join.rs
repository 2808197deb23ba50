//! Joins the results of several folders, and picks variants and sets from them.

use std::collections::HashMap;
use std::mem::take;

use rustc_hash::FxHashMap;

use super::names::Place;
use super::run::RunResult;
use super::{Results, SetResults, VariantResults, agreement};
use crate::Result;
use crate::error::refuse;
use crate::sorting::Arrange;
use crate::words::{counted, quote};

/// A run keeps the place of its folder in 16 bits.
const MOST_FOLDERS: usize = 1000;

impl Results {
    /// The runs of all these folders. Where two hold the same run, the first one's is kept, unless
    /// the other got further. Two versions of a variant stay apart.
    pub fn join(folders: Vec<Self>) -> Result<Self> {
        if !(1..=MOST_FOLDERS).contains(&folders.len()) {
            refuse!("a report covers from 1 to {MOST_FOLDERS} folders");
        }
        if let Some(other) = folders.iter().find(|other| other.domain.name != folders[0].domain.name) {
            let [first, second] = [&folders[0], other].map(|results| {
                format!("{} holds {}", results.sources[0].folder.display(), results.domain.name)
            });
            refuse!("a report covers one domain, but {first} and {second}");
        }
        if folders.len() > 1 {
            // Afterwards, one of two runs that disagree may be gone.
            agreement::check(&folders)?;
        }
        let mut folders = folders.into_iter();
        let mut joined = folders.next().expect("there is a folder");
        folders.for_each(|other| joined.take_in(other));
        // A folder with hashes may have told which instances those of an older one are.
        joined.sets.iter_mut().for_each(SetResults::fill_in_instances);
        Ok(joined)
    }

    fn take_in(&mut self, mut other: Self) {
        let label = other.sources[0].folder.display().to_string();
        let variant_places = Vec::from_iter(
            (0..other.variants.len()).map(|variant| self.place_variant(&other, variant, &label)),
        );
        let (mut source, mut twice) = (other.sources.remove(0), 0);
        let set_places = self.place_sets(&other.sets, &label);
        for set in &mut self.sets {
            set.runs.resize_with(self.variants.len(), Vec::new);
        }
        for (set, &place) in other.sets.into_iter().zip(&set_places) {
            let ours = &mut self.sets[place];
            (ours.size, ours.colors) = (ours.size.max(set.size), ours.colors.max(set.colors));
            ours.rules.extend(set.rules);
            ours.include_sides(set.sides.into_iter().flatten());
            for (mut runs, &variant) in set.runs.into_iter().zip(&variant_places) {
                runs.iter_mut().for_each(|run| run.source = self.sources.len() as u16);
                twice += merge_runs(&mut ours.runs[variant], runs);
            }
        }
        if twice > 0 {
            self.remarks.push(format!(
                "{label} repeats {} of an earlier folder. The report takes each from the first, unless a later one got further.",
                counted(twice, "run")
            ));
        }
        source.variants.move_to(&Vec::from_iter(variant_places.into_iter().map(Place::At)));
        source.sets.move_to(&Vec::from_iter(set_places.into_iter().map(Place::At)));
        self.sources.push(source);
        self.left_out_variants.extend(other.left_out_variants);
        self.left_out_sets.extend(other.left_out_sets);
    }

    /// Finds or makes a place for a variant of `other`, which is one folder.
    fn place_variant(&mut self, other: &Self, theirs: usize, label: &str) -> usize {
        let mut variant = other.variants[theirs].clone();
        let mut difference = None;
        for ours in (0..self.variants.len()).filter(|&ours| self.variants[ours].origin.1 == variant.name) {
            match self.difference(ours, other, theirs) {
                None => {
                    self.variants[ours].is_exact &= variant.is_exact;
                    return ours;
                }
                found => difference = difference.or(found),
            }
        }
        variant.origin.0 = self.sources.len();
        if let Some(difference) = difference {
            let (old, new) = (variant.name.clone(), format!("{} ({label})", variant.name));
            self.remarks.push(format!(
                "{label} holds another version of {old}, which is shown as {new}: {difference}."
            ));
            variant.name = new;
        }
        self.variants.push(variant);
        self.variants.len() - 1
    }

    /// Why our variant and its namesake in `other` are not the same search.
    fn difference(&self, ours: usize, other: &Self, theirs: usize) -> Option<String> {
        let VariantResults { origin: (source, _), facts, .. } = &self.variants[ours];
        let designs = [&self.sources[*source], &other.sources[0]]
            .map(|source| source.manifest.as_ref().map(|it| &it.design));
        let (designs, their_facts) = (designs[0].zip(designs[1]), &other.variants[theirs].facts);
        let is_other_file = |(word, hash): &(&String, &String)| {
            their_facts
                .files
                .get(*word)
                .is_some_and(|theirs| theirs != *hash && !theirs.is_empty() && !hash.is_empty())
        };
        let other_file = facts.files.iter().find(is_other_file).filter(|_| facts.versions.is_empty());
        let change = facts.stated_difference(their_facts);
        let change =
            change.or_else(|| other_file.map(|(word, _)| format!("its file {} differs", quote(word))));
        if change.is_some() && designs.is_some() {
            return change;
        }
        // A search that fills its memory has other counts with other memory, or on several threads.
        let has_same_memory = designs.is_some_and(|(old, new)| old.memory == new.memory);
        let counts_repeat = |one: &RunResult, other: &RunResult| {
            !facts.unrepeatable
                && (!facts.fills_memory || has_same_memory && (one.threads, other.threads) == (1, 1))
        };
        let our_runs = self.sets.iter().filter_map(|set| set.runs.get(ours)).flatten();
        let by_instance = FxHashMap::from_iter(our_runs.map(|run| (run.instance, run)));
        let differs = |run: &&RunResult| {
            by_instance
                .get(&run.instance)
                .is_some_and(|known| known.contradicts(run, counts_repeat(known, run)))
        };
        let contradiction = other.sets.iter().find_map(|set| {
            let board = set.runs[theirs].iter().find(differs)?.board;
            Some(format!("the two differ on {} {board} of {}", self.domain.noun, set.name))
        });
        let is_unchecked =
            facts.code.as_ref().zip(their_facts.code.as_ref()).is_some_and(|(ours, theirs)| ours != theirs)
                && other.runs_of(theirs).all(|run| !by_instance.contains_key(&run.instance));
        contradiction.or(is_unchecked.then(|| "its code differs, and it states no version".into()))
    }

    /// Finds or makes a place for each set. Two sets that share only their name stay apart.
    fn place_sets(&mut self, sets: &[SetResults], label: &str) -> Vec<usize> {
        let (mut by_name, mut by_identity) = (HashMap::new(), HashMap::new());
        for (place, set) in self.sets.iter().enumerate() {
            by_name.insert(set.name.clone(), place);
            by_identity.entry(set.identity.clone()).or_insert(place);
        }
        let place = |set: &SetResults| {
            let namesake = by_name.get(&set.name).copied();
            let same = namesake.filter(|&place| self.sets[place].is_same_as(set));
            same.or_else(|| by_identity.get(&set.identity).copied()).unwrap_or_else(|| {
                let name =
                    if namesake.is_some() { format!("{} ({label})", set.name) } else { set.name.clone() };
                self.sets.push(SetResults { name, identity: set.identity.clone(), ..SetResults::default() });
                self.sets.len() - 1
            })
        };
        sets.iter().map(place).collect()
    }

    /// Keeps the variants at these places, in this order.
    pub fn keep_variants(&mut self, places: &[usize]) {
        let new_places = new_places(self.variants.len(), places);
        let dropped = self.variants.iter().zip(&new_places).filter(|(_, place)| **place == Place::LeftOut);
        self.left_out_variants.extend(dropped.map(|(variant, _)| variant.name.clone()));
        pick(&mut self.variants, places);
        self.sets.iter_mut().for_each(|set| pick(&mut set.runs, places));
        self.sources.iter_mut().for_each(|source| source.variants.move_to(&new_places));
    }

    /// Keeps the sets at these places, in this order.
    pub fn keep_sets(&mut self, places: &[usize]) {
        let new_places = new_places(self.sets.len(), places);
        let dropped = self.sets.iter().zip(&new_places).filter(|(_, place)| **place == Place::LeftOut);
        self.left_out_sets.extend(dropped.map(|(set, _)| set.name.clone()));
        pick(&mut self.sets, places);
        self.sources.iter_mut().for_each(|source| source.sets.move_to(&new_places));
    }
}

impl SetResults {
    /// Whether they have one identity, or else have boards in common and agree on all of them.
    fn is_same_as(&self, other: &Self) -> bool {
        let ours: HashMap<u32, u64> =
            self.runs.iter().flatten().map(|run| (run.board, run.instance)).collect();
        let theirs = other.runs.iter().flatten();
        let mut agreements = theirs.filter_map(|run| Some(*ours.get(&run.board)? == run.instance)).peekable();
        self.identity == other.identity || agreements.peek().is_some() && agreements.all(|agrees| agrees)
    }
}

/// Returns how many runs both had.
fn merge_runs(ours: &mut Vec<RunResult>, theirs: Vec<RunResult>) -> usize {
    ours.extend(theirs);
    let all = ours.len();
    ours.arrange(|run| run.board);
    ours.dedup_by(|later, kept| {
        let is_same_board = later.board == kept.board;
        if is_same_board && later.got_further_than(kept) {
            std::mem::swap(later, kept);
        }
        is_same_board
    });
    all - ours.len()
}

fn new_places(count: usize, kept: &[usize]) -> Vec<Place> {
    let mut places = vec![Place::LeftOut; count];
    for (new, &old) in kept.iter().enumerate() {
        places[old] = Place::At(new);
    }
    places
}

fn pick<T: Default>(items: &mut Vec<T>, places: &[usize]) {
    *items = places.iter().map(|&place| take(&mut items[place])).collect();
}
