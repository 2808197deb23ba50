//! The options of `idalab frogs`.

use clap::{ArgGroup, Args, ValueEnum};
use num_bigint::BigUint;

use crate::Result;
use crate::cli::options::SearchOptions;
use crate::error::refuse;
use crate::frogs::{Jump, Notation, Rules};
use crate::values::whole;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Output {
    /// One solution a line, or the totals
    Text,
    /// The rows of frog_paths.csv, or with --count the row of frogs.csv
    Csv,
    /// The positions as a graph, with the solutions and the dead ends marked
    Svg,
    /// That graph for Graphviz
    Dot,
}

/// List, count or sample the solutions of a frog-swap puzzle
///
/// A solution is the list of pieces moved. Left pieces are -1, -2, … and right pieces 1, 2, …, counted
/// from the gap. A backward move ends in b.
#[derive(Args)]
#[command(group = ArgGroup::new("selection").conflicts_with_all(["count", "shortest"]))]
#[command(after_help = "Examples:
  idalab frogs
  idalab frogs 6 6 --gaps 2 --count
  idalab frogs 6 6 --gaps 2 --sample 5 --seed 1
  idalab frogs 4 4 --steps 1,2,3 --shortest --show
  idalab frogs --board LLL##/LLL##/LL.RR/##RRR/##RRR --shortest
  idalab frogs --output svg > frogs.svg")]
pub(in crate::cli) struct Frogs {
    /// Pieces on the left [default: 3]
    left: Option<usize>,
    /// Pieces on the right [default: as many]
    right: Option<usize>,
    /// Empty cells between them [default: 1]
    #[arg(long, value_name = "N")]
    gaps: Option<usize>,
    /// The start as a picture: L heads right and down, R left and up, . is a gap, # a wall, and / ends a row
    #[arg(long, value_name = "PICTURE")]
    board: Option<String>,
    /// The goal as a picture [default: the start turned half round]
    #[arg(long, value_name = "PICTURE")]
    goal: Option<String>,
    /// Name a move by its piece, by its two cells as in 3>4, or by the cell that the one gap moves to
    /// [default: pieces for the classic row, or else cells]
    #[arg(long, value_name = "pieces|cells|blank")]
    moves: Option<Notation>,
    /// What a piece may jump: any, or opposite for the other side's pieces only
    #[arg(long, value_name = "RULE", default_value = "any")]
    jump: Jump,
    /// The lengths that a move may have, in cells
    #[arg(long, value_name = "1,2", default_value = "1,2", value_delimiter = ',', value_parser = whole::<usize>)]
    steps: Vec<usize>,
    /// Allow backward moves, and count or list only the shortest solutions
    #[arg(long)]
    backward: bool,
    /// Print exact totals, without walking the paths
    #[arg(long)]
    pub(super) count: bool,
    /// Find one shortest solution with A*, within any --node-limit, and print its node counts
    #[arg(long)]
    pub(super) shortest: bool,
    /// List every solution, even past ten million
    #[arg(long, group = "selection")]
    pub(super) all: bool,
    /// List the first N solutions
    #[arg(long, value_name = "N", group = "selection", value_parser = whole::<u64>)]
    pub(super) first: Option<u64>,
    /// List solution K, counted from 1
    #[arg(long, value_name = "K", group = "selection", value_parser = solution_number)]
    pub(super) nth: Option<BigUint>,
    /// List N distinct solutions, chosen uniformly, in the order of the full list
    #[arg(long, value_name = "N", group = "selection", value_parser = whole::<u64>)]
    pub(super) sample: Option<u64>,
    /// The seed of the sample [default: 1]
    #[arg(long, value_name = "S", requires = "sample", value_parser = whole::<u64>)]
    pub(super) seed: Option<u64>,
    /// Draw the chosen solutions, or else a shortest one, position by position
    #[arg(long)]
    pub(super) show: bool,
    /// What to print
    #[arg(long, value_name = "KIND", default_value = "text", ignore_case = true)]
    pub(super) output: Output,
    #[command(flatten)]
    pub(super) search: SearchOptions,
}

impl Frogs {
    pub(super) fn rules(&self) -> Rules {
        let Self { left, right, gaps, moves, jump, backward, .. } = *self;
        let (board, goal, steps) = (self.board.clone(), self.goal.clone(), Some(self.steps.clone()));
        Rules { left, right, gaps, board, goal, jump, steps, backward, moves }
    }
}

/// Digits, grouped or not, as `--count` prints them.
fn solution_number(text: &str) -> Result<BigUint> {
    match text.replace(',', "").parse().or_else(|_| whole::<u64>(text).map(BigUint::from))? {
        number if number == BigUint::ZERO => refuse!("solutions are numbered from 1"),
        number => Ok(number),
    }
}
