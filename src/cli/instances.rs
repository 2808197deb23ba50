//! The options that choose a domain and describe its instances.

use clap::Args;

use crate::Result;
use crate::calls::InstanceOptions;
use crate::error::refuse;
use crate::words::quote;

#[derive(Args)]
#[command(next_help_heading = "Instance options")]
pub(super) struct DomainOptions {
    /// The puzzle: flood, tiles, pancakes or frogs [default: the plan's, or else flood]
    #[arg(long, value_name = "D")]
    domain: Option<String>,
    /// For tiles blank-first (the default), blank-last or snail, and for pancakes smallest-first (the default) or
    /// largest-first. Or a position, or next, where each start in a file is followed by its goal. For frogs, a picture
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// For tiles: name a move by its tile, or by the way that the blank goes, as U, L, D or R [default: tile].
    /// For frogs: pieces, cells or blank
    #[arg(long, value_name = "NAME")]
    moves: Option<String>,
    /// An option of the domain, such as cost=heavy for tiles; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    option: Vec<(String, String)>,
}

#[derive(Args)]
#[command(next_help_heading = "Instance options")]
pub(super) struct ReadingOptions {
    #[command(flatten)]
    domain: DomainOptions,
    /// For flood: hdu, compact, grid, sized, origin or tatham [default: told from the content]
    #[arg(long, value_name = "F")]
    format: Option<String>,
    /// For flood: where it starts, as corner, center or ROW,COL from 0 [default: the file's own, or else corner]
    #[arg(long, value_name = "CELL")]
    origin: Option<String>,
}

/// Files of instances, and how to read them.
#[derive(Args)]
#[command(next_help_heading = "Instance options")]
pub(super) struct FileOptions {
    #[command(flatten)]
    reading: ReadingOptions,
    /// The size of every instance that does not show its own, such as 3x4
    #[arg(long, value_name = "SIZE")]
    size: Option<String>,
}

fn key_and_value(text: &str) -> Result<(String, String)> {
    let Some((key, value)) = text.split_once('=') else { refuse!("expected KEY=VALUE, not {}", quote(text)) };
    Ok((key.trim().into(), value.into()))
}

/// Flags that stand for keys of the domain, each with its value if it was given.
type Flags<'a> = [(&'a str, &'a Option<String>)];

impl DomainOptions {
    pub fn with(&self, others: &Flags) -> InstanceOptions {
        let flags = others.iter().copied().chain([("goal", &self.goal), ("moves", &self.moves)]);
        let given = flags.filter_map(|(key, value)| Some((key.into(), value.clone()?)));
        InstanceOptions { domain: self.domain.clone(), settings: given.chain(self.option.clone()).collect() }
    }
}

impl ReadingOptions {
    pub fn with(&self, others: &Flags) -> InstanceOptions {
        self.domain.with(&[others, &[("format", &self.format), ("origin", &self.origin)]].concat())
    }
}

impl FileOptions {
    pub fn options(&self) -> InstanceOptions {
        self.reading.with(&[("size", &self.size)])
    }
}
