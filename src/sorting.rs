//! Stable sorts that cost little to compile. The standard one takes ten kilobytes of code for each caller.

use std::cmp::Ordering;

pub(crate) trait Arrange<T> {
    /// As `sort_by`. All callers share one copy of the sort, at a dynamic call for each comparison.
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// As `sort_by_cached_key`.
    fn arrange<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// As `sort_by_key`, for the few children of a node. It allocates nothing.
    fn arrange_few<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = order(self.len(), &|a, b| compare(&self[a], &self[b]));
        permute(self, sources);
    }

    fn arrange<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        permute(self, order(keys.len(), &|a, b| keys[a].cmp(&keys[b])));
    }

    #[inline]
    fn arrange_few<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        for sorted in 1..self.len() {
            let mut place = sorted;
            while place > 0 && key(&self[place]) < key(&self[place - 1]) {
                self.swap(place, place - 1);
                place -= 1;
            }
        }
    }
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&a, &b| compare(a, b));
    places
}

/// Brings to each place the item that `sources` names for it, cycle by cycle.
pub(crate) fn permute<T>(items: &mut [T], mut sources: Vec<usize>) {
    for first in 0..items.len() {
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == first || source == place {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn each_sort_gives_what_the_standard_stable_one_does() {
        let mut random = Random::new([29, 0, 0, 0]);
        for count in 0..60 {
            let items = Vec::from_iter((0..count).map(|place| (random.below(8), place)));
            let [mut expected, mut by_order, mut by_key, mut as_few] = [(); 4].map(|()| items.clone());
            expected.sort_by_key(|item| item.0);
            by_order.arrange_by(|a, b| a.0.cmp(&b.0));
            by_key.arrange(|item| item.0);
            as_few.arrange_few(|item| item.0);
            assert_eq!([by_order, by_key, as_few], [(); 3].map(|()| expected.clone()));
        }
    }
}
