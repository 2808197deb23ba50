//! Landmarks spread over the unseen part of a board, and the distances to them.

use super::map::{Map, State};
use crate::random::Random;

const LANDMARKS: usize = 256;
/// Sums are kept in this many lanes, so that they are the same with any instruction set.
const LANES: usize = 16;
/// Random boards need about half as many. On a maze, the landmarks still unreached count as far.
const MOST_SWEEPS: usize = 8;

/// Steps to each landmark, up to 255.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([u8; LANDMARKS]);

impl Distances {
    const FAR: Self = Self([u8::MAX; LANDMARKS]);

    #[inline(always)]
    pub fn shorten(&mut self, other: &Self) {
        for landmark in 0..LANDMARKS {
            self.0[landmark] = self.0[landmark].min(other.0[landmark]);
        }
    }

    #[inline(always)]
    fn step_back(&mut self) {
        for steps in &mut self.0 {
            *steps = steps.saturating_add(1);
        }
    }

    /// The fourth root of the mean fourth power of the steps that would show each landmark.
    #[inline(always)]
    pub fn norm(&self) -> f32 {
        let mut sums = [0.0; LANES];
        for lanes in self.0.as_chunks::<LANES>().0 {
            for lane in 0..LANES {
                let steps = f32::from(lanes[lane].saturating_sub(1));
                sums[lane] += (steps * steps) * (steps * steps);
            }
        }
        (sums.iter().sum::<f32>() / LANDMARKS as f32).sqrt().sqrt()
    }
}

pub(super) struct Compass {
    landmarks: Vec<u16>,
    /// For each region.
    distances: Vec<Distances>,
}

impl Compass {
    pub const BYTES_PER_REGION: usize = size_of::<Distances>();

    pub fn new(map: &Map) -> Self {
        Self { landmarks: Vec::new(), distances: vec![Distances::FAR; map.regions.len()] }
    }

    /// Takes new landmarks among the regions that are unseen in `state`, and measures the way to them.
    #[inline(always)]
    pub fn aim(&mut self, map: &Map, state: &State, random: &mut Random) {
        self.landmarks = spread(map, state, random);
        self.distances.fill(Distances::FAR);
        for (landmark, &region) in self.landmarks.iter().enumerate() {
            self.distances[usize::from(region)].0[landmark] = 0;
        }
        // Regions are numbered outwards, so sweeps in and out carry all the distances at once.
        let count = self.distances.len() as u16;
        for sweep in 0..MOST_SWEEPS {
            let mut is_changed = false;
            for step in 0..count {
                let region = if sweep % 2 == 0 { count - 1 - step } else { step };
                let mut nearest = Distances::FAR;
                for &neighbor in map.neighbors(region) {
                    nearest.shorten(self.from(neighbor));
                }
                nearest.step_back();
                nearest.shorten(self.from(region));
                is_changed |= nearest.0 != self.from(region).0;
                self.distances[usize::from(region)] = nearest;
            }
            if !is_changed {
                break;
            }
        }
    }

    #[inline(always)]
    pub fn from(&self, region: u16) -> &Distances {
        &self.distances[usize::from(region)]
    }

    /// The distances from a state's flood.
    #[inline(always)]
    pub fn locate(&self, state: &State) -> Distances {
        let mut distances = Distances::FAR;
        for &region in &state.border {
            distances.shorten(self.from(region));
        }
        distances.step_back();
        for (landmark, steps) in distances.0.iter_mut().enumerate() {
            if self.landmarks.get(landmark).is_none_or(|&region| state.is_seen(region)) {
                *steps = 0;
            }
        }
        distances
    }
}

/// Unseen regions, each the farthest from the flood and from those before it. Ties fall at random.
fn spread(map: &Map, state: &State, random: &mut Random) -> Vec<u16> {
    let count = map.regions.len();
    let mut distance =
        Vec::from_iter((0..count as u16).map(|region| if state.is_seen(region) { 0 } else { u16::MAX }));
    let (mut landmarks, mut queue) = (Vec::new(), state.border.clone());
    while landmarks.len() < LANDMARKS {
        // A breadth-first search that goes only where it shortens the way.
        let mut done = 0;
        while let Some(&region) = queue.get(done) {
            let further = distance[usize::from(region)] + 1;
            for &neighbor in map.neighbors(region) {
                if distance[usize::from(neighbor)] > further {
                    distance[usize::from(neighbor)] = further;
                    queue.push(neighbor);
                }
            }
            done += 1;
        }
        let farthest = distance.iter().fold(0, |most, &steps| most.max(steps));
        if farthest == 0 {
            break;
        }
        let offset = random.below(count);
        let region = (offset..count).chain(0..offset).find(|&region| distance[region] == farthest);
        let region = region.expect("some region is the farthest");
        distance[region] = 0;
        landmarks.push(region as u16);
        queue.clear();
        queue.push(region as u16);
    }
    landmarks
}
