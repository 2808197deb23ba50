//! Finds a set or a variant by the name in a row, however a spreadsheet has changed its case.

use rustc_hash::FxHashMap;

use crate::experiment::folder::rows::as_text;

/// Where the rows of one name belong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    At(usize),
    LeftOut,
}

#[derive(Default)]
pub(super) struct Names {
    exact: FxHashMap<String, Place>,
    lowercase: FxHashMap<String, Place>,
}

impl Names {
    pub fn add(&mut self, name: &str, place: Place) {
        // A file spells `=a` as `'=a`, and that spelling comes before a name that is `'=a`.
        let written = as_text(name);
        self.lowercase.entry(written.to_lowercase()).or_insert(place);
        self.lowercase.entry(name.to_lowercase()).or_insert(place);
        self.exact.insert(written.into(), place);
        self.exact.entry(name.into()).or_insert(place);
    }

    pub fn find(&self, name: &str) -> Option<Place> {
        self.exact.get(name).or_else(|| self.lowercase.get(&name.to_lowercase())).copied()
    }

    /// Follows a reordering, in which `new_places` has an entry for each old place.
    pub fn move_to(&mut self, new_places: &[Place]) {
        for place in self.exact.values_mut().chain(self.lowercase.values_mut()) {
            if let Place::At(old) = *place {
                *place = new_places[old];
            }
        }
    }
}
