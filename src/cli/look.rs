//! The options that say how a report looks.

use clap::Args;

use crate::report::draw::legend::Legend;
use crate::report::{Metric, Options};

#[derive(Args, Default)]
#[command(next_help_heading = "Report options")]
pub(super) struct LookOptions {
    /// What to rank and plot by: nodes, expanded, generated, work, seconds, memory, length or counter:NAME
    /// [default: the first of nodes, expanded and seconds that all variants have]
    #[arg(long, value_name = "M")]
    metric: Option<Metric>,
    /// What tables and figures call a variant or a set; may be repeated
    #[arg(long, value_name = "V:NAME")]
    label: Vec<String>,
    /// Where legends go
    #[arg(long, value_name = "below|inside|none", default_value = "below")]
    legend: Legend,
    /// Also write paper/*.tex: booktabs tables and pgfplots figures for a two-column paper
    #[arg(long)]
    paper: bool,
}

impl LookOptions {
    pub fn options<'a>(self) -> Options<'a> {
        let Self { metric, label: labels, legend, paper } = self;
        Options { metric, labels, legend, paper, ..Options::default() }
    }
}
