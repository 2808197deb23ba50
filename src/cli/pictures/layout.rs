//! Places the vertices of a layered graph from left to right, so that few edges cross.

use crate::sorting::Arrange;

/// Each round goes down the layers, or up.
const ROUNDS: usize = 41;

/// The nearest places to those `wanted`, which ascend, that are at least 1 apart. Neighbours that would be
/// too close move together as a group, centred on what they want.
fn spread(wanted: &[f64]) -> Vec<f64> {
    struct Group {
        size: f64,
        /// Where its first member lies.
        start: f64,
    }
    let mut groups: Vec<Group> = Vec::new();
    for &start in wanted {
        let mut group = Group { size: 1.0, start };
        while let Some(before) = groups.pop_if(|before| before.start + before.size > group.start) {
            let size = before.size + group.size;
            group = Group {
                size,
                start: (before.start * before.size + (group.start - before.size) * group.size) / size,
            };
        }
        groups.push(group);
    }
    groups
        .iter()
        .flat_map(|group| (0..group.size as u32).map(|member| group.start + f64::from(member)))
        .collect()
}

/// Each vertex's place from 0, in widths of a vertex. It is drawn towards the middle of its neighbours.
pub(super) fn places(depths: &[usize], edges: &[(usize, usize)]) -> Vec<f64> {
    let mut layers = vec![Vec::new(); depths.iter().max().map_or(0, |deepest| deepest + 1)];
    depths.iter().enumerate().for_each(|(vertex, &depth)| layers[depth].push(vertex));
    let mut neighbors = vec![Vec::new(); depths.len()];
    for &(from, to) in edges {
        neighbors[from].push(to);
        neighbors[to].push(from);
    }
    let mut places = vec![0.0; depths.len()];
    for round in 0..ROUNDS {
        for layer in &mut layers {
            let wanted = |vertex: usize| {
                // In the first round only the layers above have their places.
                let placed = Vec::from_iter(
                    neighbors[vertex].iter().filter(|&&other| round > 0 || depths[other] < depths[vertex]),
                );
                placed.iter().map(|&&other| places[other]).sum::<f64>() / placed.len().max(1) as f64
            };
            layer.arrange_by(|&a, &b| wanted(a).total_cmp(&wanted(b)));
            let spread = spread(&Vec::from_iter(layer.iter().map(|&vertex| wanted(vertex))));
            layer.iter().zip(spread).for_each(|(&vertex, place)| places[vertex] = place);
        }
        layers.reverse();
    }
    let leftmost = places.iter().copied().fold(f64::MAX, f64::min);
    places.iter().map(|place| place - leftmost).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn crowded_places_part_around_their_middle() {
        assert_eq!(super::spread(&[0.0, 0.0, 0.0, 5.0]), [-1.0, 0.0, 1.0, 5.0]);
    }
}
