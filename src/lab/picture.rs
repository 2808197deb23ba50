//! A position as coloured blocks, which a terminal and a figure can both show.

/// Rows of blocks. Widths are in the columns of a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(crate) rows: Vec<Vec<Block>>,
    /// In the same unit as the widths.
    pub(crate) row_height: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    pub width: usize,
    pub label: String,
    /// Blocks of one number share a colour. Without one, the block is empty space.
    pub paint: Option<usize>,
    /// What stands for the colour where there is none.
    pub filler: char,
}

impl Picture {
    /// In a figure each row is as high as `row_height` columns are wide.
    pub fn new(row_height: usize) -> Self {
        Self { rows: Vec::new(), row_height }
    }

    /// Starts the next row.
    pub fn row(&mut self) -> &mut Self {
        self.rows.push(Vec::new());
        self
    }

    /// Adds a labelled block to the row. Paints 0, 1, 2 and 3 are red, blue, yellow and green.
    pub fn block(&mut self, width: usize, label: &str, paint: usize) -> &mut Self {
        self.add(Block { width, label: label.into(), paint: Some(paint), filler: ' ' })
    }

    /// Adds a block whose width is its meaning, so that it is also drawn where there are no colours.
    pub fn bar(&mut self, width: usize, label: &str, paint: usize) -> &mut Self {
        self.add(Block { width, label: label.into(), paint: Some(paint), filler: '=' })
    }

    /// Adds empty space to the row.
    pub fn gap(&mut self, width: usize, label: &str) -> &mut Self {
        self.add(Block { width, label: label.into(), paint: None, filler: ' ' })
    }

    fn add(&mut self, block: Block) -> &mut Self {
        match self.rows.last_mut() {
            Some(row) => row.push(block),
            None => self.rows.push(vec![block]),
        }
        self
    }

    pub(crate) fn width(&self) -> usize {
        self.rows.iter().map(|row| row.iter().map(|block| block.width).sum()).max().unwrap_or(0)
    }
}
