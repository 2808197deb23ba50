//! The neighbours of regions, in the form that is quickest for the width of the sets.

use super::regions::Regions;
use crate::bits::{Bits, ones};

/// Up to this many words, each region has a whole set of its neighbours.
const DENSE_WORDS: usize = 12;
/// The words in a window: one cache line.
const WINDOW_WORDS: usize = 8;

/// The words of a set that lie around a region's own. Regions are numbered breadth-first, so on
/// most boards they hold all its neighbours.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Window([u64; WINDOW_WORDS]);

/// A set whose vector loads never straddle a cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Aligned<const N: usize>(Bits<N>);

/// A region may count among its own neighbours.
pub(super) struct Adjacency<'a, const N: usize> {
    regions: &'a Regions,
    /// For narrow sets.
    dense: Vec<Aligned<N>>,
    /// For wide sets, if every region's neighbours fit. Otherwise its cells are walked.
    windows: Option<Vec<Window>>,
}

impl<'a, const N: usize> Adjacency<'a, N> {
    pub fn new(regions: &'a Regions) -> Self {
        if N > DENSE_WORDS {
            return Self { regions, dense: Vec::new(), windows: Self::windows(regions) };
        }
        let mut dense = vec![Aligned(Bits::EMPTY); regions.len()];
        for cell in regions.cells() {
            let neighbors = &mut dense[usize::from(cell.region)].0;
            cell.sides.iter().for_each(|&side| neighbors.insert(side.into()));
        }
        Self { regions, dense, windows: None }
    }

    fn windows(regions: &Regions) -> Option<Vec<Window>> {
        let mut windows = vec![Window([0; WINDOW_WORDS]); regions.len()];
        for cell in regions.cells() {
            let region = usize::from(cell.region);
            for side in cell.sides.map(usize::from) {
                let word = (side / 64).checked_sub(Self::window_start(region / 64))?;
                *windows[region].0.get_mut(word)? |= 1 << (side % 64);
            }
        }
        Some(windows)
    }

    /// Where the windows of the regions in `word` start.
    #[inline(always)]
    fn window_start(word: usize) -> usize {
        word.saturating_sub(WINDOW_WORDS / 2 - 1).min(N.saturating_sub(WINDOW_WORDS))
    }

    /// Adds the neighbours of `region` to `found`.
    #[inline(always)]
    pub fn add(&self, region: usize, found: &mut Bits<N>) {
        if N <= DENSE_WORDS {
            *found |= self.dense[region].0;
        } else if let Some(windows) = &self.windows {
            found.insert_words(Self::window_start(region / 64), &windows[region].0);
        } else {
            self.add_by_cells(region, found);
        }
    }

    #[inline(never)]
    fn add_by_cells(&self, region: usize, found: &mut Bits<N>) {
        for cell in self.regions.cells_of(region) {
            cell.sides.iter().for_each(|&side| found.insert(side.into()));
        }
    }

    /// The neighbours of all the members of `set`, each of which `visit` sees.
    #[inline(always)]
    pub fn of_all(&self, set: &Bits<N>, mut visit: impl FnMut(usize)) -> Bits<N> {
        let mut found = Bits::EMPTY;
        set.for_each_word(
            #[inline(always)]
            |index, word| match &self.windows {
                // The regions of a word share their window, so it can stay in registers.
                Some(windows) if N > DENSE_WORDS => {
                    let mut near = Bits::<WINDOW_WORDS>::EMPTY;
                    for bit in ones(word) {
                        near |= Bits::from(windows[64 * index + bit].0);
                        visit(64 * index + bit);
                    }
                    found.insert_words(Self::window_start(index), near.words());
                }
                _ => {
                    for bit in ones(word) {
                        match N {
                            ..=DENSE_WORDS => found |= self.dense[64 * index + bit].0,
                            _ => self.add_by_cells(64 * index + bit, &mut found),
                        }
                        visit(64 * index + bit);
                    }
                }
            },
        );
        found
    }
}
