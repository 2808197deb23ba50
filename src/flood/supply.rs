//! Where boards come from: seeds and files.

use std::any::TypeId;
use std::sync::Arc;

use super::evidence::{Nogoods, replay_all};
use super::formats::{BoardFile, Entry, Format, Origin, ReadOptions};
use super::instance::BoardInstance;
use super::parts::PARTS;
use super::{Board, check_kind};
use crate::Result;
use crate::error::refuse;
use crate::lab::{
    AnyLab, Certificates, DomainFacts, DomainInfo, Instance, InstanceFile, Instances, Options, Parts,
    RandomKind, Replays, Scope, SetKey, Supply,
};
use crate::values::whole;
use crate::words::quote;

const PLAN: &str = include_str!("../../data/plans/default.toml");
pub(crate) const DEFAULT_COLORS: usize = 6;

pub(crate) fn lab() -> AnyLab {
    AnyLab { parts: PARTS.clone(), supply: Arc::new(Boards), subject: TypeId::of::<Board>() }
}

struct Boards;

/// Rows and columns, written `12x16`, or `8` for a square.
pub(crate) fn read_size(text: &str) -> Result<(usize, usize)> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
        refuse!("a size is a side such as 8, or rows by columns such as 12x16, not {}", quote(text));
    };
    check_kind(rows, cols, 1).map(|()| (rows, cols))
}

pub(crate) fn read_colors(text: &str) -> Result<usize> {
    let colors = whole(text)?;
    check_kind(1, 1, colors).map(|()| colors)
}

impl Supply for Boards {
    fn info(&self, _: &Parts) -> DomainInfo {
        DomainInfo {
            facts: DomainFacts::default(),
            description: "Flood-It: recolour a grid from one cell in the fewest moves".into(),
            plan: PLAN.into(),

            default_size: Some("8x8".into()),
        }
    }

    fn set_keys(&self) -> Vec<SetKey> {
        vec![
            SetKey::new("size", Scope::Random, true),
            SetKey::new("colors", Scope::Random, true),
            SetKey::new("format", Scope::Files, false),
            SetKey::new("origin", Scope::Both, false),
            SetKey::new("shape", Scope::Files, false),
            SetKey::new("top", Scope::Files, false),
            SetKey::new("skip", Scope::Files, false),
            SetKey::new("key", Scope::Files, false),
        ]
    }

    fn replay_all(&self, solutions: &str, instances: &Instances) -> Replays {
        replay_all(solutions, instances)
    }

    fn certificates(&self) -> Option<&dyn Certificates> {
        Some(&Nogoods)
    }

    fn setting(&self, key: &str, text: &str) -> Result<String> {
        match key {
            "size" | "shape" => read_size(text).map(|(rows, cols)| format!("{rows}x{cols}")),
            "colors" => read_colors(text).map(|colors| colors.to_string()),
            "format" => text.parse::<Format>().map(|format| format.to_string()),
            "top" if text.trim().eq_ignore_ascii_case("header") => Ok("header".into()),
            "top" => refuse!("expected header, not {}", quote(text)),
            "skip" => whole::<u16>(text).map(|columns| columns.to_string()),
            "key" => Ok(text.into()),
            _ => text.parse::<Origin>().map(|origin| origin.to_string()),
        }
    }

    fn random(&self, options: &Options, seed: u64) -> Result<RandomKind> {
        let (rows, cols) = read_size(options.get("size").unwrap_or_default())?;
        let colors = options.get("colors").map_or(Ok(DEFAULT_COLORS), read_colors)?;
        let origin = options.get("origin").map_or(Ok(Origin::Cell(0, 0)), str::parse)?;
        let (row, col) = origin.apply(Board::new(cols, &vec![0; rows * cols])?)?.origin();
        Ok(RandomKind {
            name: format!("{rows}x{cols}c{colors}"),
            identity: format!("random {rows}x{cols}, {colors} colours, seed {seed}, origin {row},{col}"),
            most: None,
            make: Box::new(move |number| {
                let entry = Entry::new(origin.apply(Board::random(rows, cols, colors, seed, number)?)?);
                Ok(Box::new(BoardInstance { entry, drawn_colors: Some(colors) }))
            }),
        })
    }

    fn read(&self, text: String, options: &Options) -> Result<Box<dyn InstanceFile>> {
        let options = ReadOptions {
            format: options.get("format").map(str::parse).transpose()?,
            origin: options.get("origin").map(str::parse).transpose()?,
            shape: options.get("shape").map(read_size).transpose()?,
            has_header: options.get("top").is_some(),
            skip: options.get("skip").map_or(Ok(0), whole)?,
            key: options.get("key").map(String::from),
        };
        Ok(Box::new(BoardFile::parse(text, options)?))
    }
}

impl InstanceFile for BoardFile {
    fn count(&self) -> u64 {
        self.boards()
    }

    fn instances(&self) -> Box<dyn Iterator<Item = Box<dyn Instance>> + Send + '_> {
        Box::new(
            self.entries()
                .map(|entry| Box::new(BoardInstance { entry, drawn_colors: None }) as Box<dyn Instance>),
        )
    }
}
