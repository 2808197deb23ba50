//! How `+order` ranks the children of a learning search: by how near the flood comes to a
//! sample of the others. It guides and never cuts, so it need not be exact.

use crate::bits::Cpu;
use crate::flood::regions::{Cell, Regions};

const LANDMARKS: usize = 64;

/// Steps to each landmark.
#[derive(Clone, Copy)]
pub(super) struct Distances([u8; LANDMARKS]);

impl Distances {
    pub const UNKNOWN: Self = Self([u8::MAX; LANDMARKS]);

    #[inline(always)]
    pub fn shorten(&mut self, other: &Self) {
        for landmark in 0..LANDMARKS {
            self.0[landmark] = self.0[landmark].min(other.0[landmark]);
        }
    }

    /// Makes every landmark one step farther.
    #[inline(always)]
    pub fn step_back(&mut self) {
        for steps in &mut self.0 {
            *steps = steps.saturating_add(1);
        }
    }

    /// The steps that would show each landmark, added up.
    #[inline(always)]
    pub fn sum(&self) -> u32 {
        let mut sum = 0;
        for steps in self.0 {
            sum += u32::from(steps.saturating_sub(1));
        }
        sum
    }
}

/// The distances from every region.
pub(super) struct Landmarks(Vec<Distances>);

impl Landmarks {
    pub fn new(regions: &Regions, cpu: Cpu) -> Self {
        cpu.run(
            #[inline(always)]
            || Self::measure(regions),
        )
    }

    #[inline(always)]
    fn measure(regions: &Regions) -> Self {
        let count = regions.len();
        let mut from = vec![Distances::UNKNOWN; count];
        // The landmarks are spread evenly over the farthest three quarters of the regions.
        for landmark in 0..LANDMARKS {
            from[count - 1 - landmark * count * 3 / (4 * LANDMARKS)].0[landmark] = 0;
        }
        // One sweep inwards and one outwards find nearly every shortest path.
        for cell in regions.cells().iter().rev() {
            relax(&mut from, cell);
        }
        for cell in regions.cells() {
            relax(&mut from, cell);
        }
        Self(from)
    }

    #[inline(always)]
    pub fn from(&self, region: usize) -> &Distances {
        &self.0[region]
    }
}

#[inline(always)]
fn relax(from: &mut [Distances], cell: &Cell) {
    let mut nearest = Distances::UNKNOWN;
    for side in cell.sides {
        nearest.shorten(&from[usize::from(side)]);
    }
    nearest.step_back();
    from[usize::from(cell.region)].shorten(&nearest);
}
