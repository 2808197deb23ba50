//! A board's regions as flat lists, which a pass over many positions reads without a branch.

use crate::bits::Cpu;
use crate::flood::regions::Regions;

/// A region with four of its neighbours. One that has more takes several rows, and it fills the last itself.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub region: u16,
    pub neighbors: [u16; 4],
}

/// The regions of one colour, the farthest from the origin first.
#[derive(Clone, Default)]
pub(super) struct OfColor {
    pub regions: Vec<u16>,
    /// Each of their cells, with the regions on its four sides.
    pub cells: Vec<Row>,
    /// As a set.
    pub words: Vec<u64>,
}

#[derive(Clone)]
pub(crate) struct Layout {
    pub(super) cpu: Cpu,
    /// By region.
    pub(super) colors: Vec<u8>,
    /// Region by region.
    pub(super) rows: Vec<Row>,
    /// Where each region's rows start, and where the last one's end.
    pub(super) row_starts: Vec<u32>,
    /// For each region, the end of the regions that touch it or an earlier one.
    pub(super) reach: Vec<u16>,
    pub(super) by_color: Vec<OfColor>,
}

impl Layout {
    pub fn new(regions: &Regions, palette: usize, cpu: Cpu) -> Self {
        let (mut rows, mut row_starts, mut reach) = (Vec::new(), vec![0], Vec::new());
        let mut by_color =
            vec![OfColor { words: vec![0; regions.len().div_ceil(64)], ..OfColor::default() }; palette];
        let (mut neighbors, mut end) = (Vec::new(), 1);
        for place in 0..regions.len() {
            let (region, cells) = (place as u16, regions.cells_of(place));
            neighbors.clear();
            neighbors.extend(cells.iter().flat_map(|cell| cell.sides).filter(|&side| side != region));
            neighbors.sort_unstable();
            neighbors.dedup();
            end = neighbors.last().map_or(end, |&last| end.max(last + 1));
            neighbors.resize(neighbors.len().next_multiple_of(4), region);
            rows.extend(neighbors.as_chunks().0.iter().map(|&neighbors| Row { region, neighbors }));
            row_starts.push(rows.len() as u32);
            reach.push(end);
        }
        for place in (1..regions.len()).rev() {
            let (region, of_color) = (place as u16, &mut by_color[usize::from(regions.color(place))]);
            of_color.regions.push(region);
            of_color
                .cells
                .extend(regions.cells_of(place).iter().map(|cell| Row { region, neighbors: cell.sides }));
            of_color.words[place / 64] |= 1 << (place % 64);
        }
        let colors = (0..regions.len()).map(|region| regions.color(region)).collect();
        Self { cpu, colors, rows, row_starts, reach, by_color }
    }

    #[inline(always)]
    pub(super) fn rows_of(&self, region: usize) -> &[Row] {
        &self.rows[self.row_starts[region] as usize..self.row_starts[region + 1] as usize]
    }

    /// The words in a set of regions.
    pub fn words(&self) -> usize {
        self.colors.len().div_ceil(64)
    }
}
