//! The options that say how a report looks.

use clap::Args;

use crate::calls::Look;

#[derive(Args, Default)]
#[command(next_help_heading = "Report options")]
pub(super) struct LookOptions {
    /// What to rank and plot by: nodes, expanded, generated, work, seconds, memory, length or counter:NAME
    /// [default: nodes if all variants share their algorithm, or else expanded, or else seconds]
    #[arg(long, value_name = "M")]
    metric: Option<String>,
    /// What tables and figures call a variant or a set; may be repeated
    #[arg(long, value_name = "V:NAME")]
    label: Vec<String>,
    /// Where legends go
    #[arg(long, value_name = "below|inside|none", default_value = "below")]
    legend: Option<String>,
    /// The one average of tables and figures
    #[arg(long, value_name = "median|geomean|mean", default_value = "median")]
    statistic: Option<String>,
    /// Further columns of the results: counters, metrics or optimal_solutions
    #[arg(long, alias = "column", value_name = "NAME,NAME")]
    columns: Vec<String>,
    /// Also write paper/*.tex: booktabs tables and pgfplots figures for a two-column paper
    #[arg(long)]
    paper: bool,
    /// Write only these tables and figures of the paper, such as table-by-size,nodes-by-size
    #[arg(long, value_name = "NAME,NAME")]
    only: Vec<String>,
}

impl LookOptions {
    pub fn look(self) -> Look {
        let Self { metric, label: labels, legend, statistic, columns, paper, only } = self;
        Look { metric, labels, legend, statistic, columns, paper, only }
    }
}
