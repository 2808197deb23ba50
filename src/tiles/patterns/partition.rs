//! Groups of tiles, and how a variant spells them.

use super::super::puzzle::PLACES;
use crate::{Error, Result};

/// Groups of tiles, of which no two share one.
pub(super) type Partition = Vec<Vec<usize>>;

/// A partition for the goal with the blank first.
pub(in super::super) struct NamedPartition {
    pub name: &'static str,
    pub description: &'static str,
    /// Rises when its groups change.
    pub version: &'static str,
    pub(super) size: &'static str,
    pub(super) groups: &'static [&'static [usize]],
}

pub(in super::super) static NAMED_PARTITIONS: [NamedPartition; 4] = [
    NamedPartition {
        name: "pdb555",
        description: "For 4x4: three databases of five tiles, looked up for the mirror image too",
        version: "2",
        size: "4x4",
        groups: &[&[1, 4, 5, 8, 12], &[2, 3, 6, 7, 11], &[9, 10, 13, 14, 15]],
    },
    NamedPartition {
        name: "pdb663",
        description: "For 4x4: databases of six, six and three tiles, with the mirror image",
        version: "2",
        size: "4x4",
        groups: &[&[1, 2, 4, 5, 8, 9], &[3, 6, 7, 10, 11, 15], &[12, 13, 14]],
    },
    NamedPartition {
        name: "pdb78",
        description: "For 4x4: Korf and Felner's databases of seven and eight tiles, with the mirror image; needs --memory 1GiB",
        version: "1",
        size: "4x4",
        groups: &[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]],
    },
    NamedPartition {
        name: "pdb6666",
        description: "For 5x5: Korf and Felner's four groups of six tiles, with the mirror image; needs --memory 1GiB",
        version: "1",
        size: "5x5",
        groups: &[
            &[1, 2, 5, 6, 7, 12],
            &[3, 4, 8, 9, 13, 14],
            &[10, 11, 15, 16, 20, 21],
            &[17, 18, 19, 22, 23, 24],
        ],
    },
];

/// In place of a group, it asks for the mirror image too.
const MIRROR: &str = "mirror";

/// Reads `pdb(1 2 3, 4 5)`, and sorts it. Also returns whether it asks for the mirror image.
pub(super) fn read(name: &str) -> Result<(Partition, bool)> {
    let refuse = |cause: &str| {
        Error::Input(format!("pdb(…) takes groups of tiles, as in pdb(1 2 3, 4 5 6 7 8), but {cause}"))
    };
    let inner = name
        .split_once('(')
        .and_then(|(_, rest)| rest.strip_suffix(')'))
        .ok_or_else(|| refuse("a bracket is missing"))?;
    let (mut partition, mut is_taken) = (Partition::new(), [false; PLACES]);
    let (mirrors, groups): (Vec<_>, Vec<_>) = inner.split(',').partition(|words| words.trim() == MIRROR);
    if groups.is_empty() {
        return Err(refuse("there is none"));
    }
    for words in groups {
        let mut group = Vec::new();
        for word in words.split_whitespace() {
            let tile = word.parse().ok().filter(|tile| (1..PLACES).contains(tile));
            let tile: usize = tile.ok_or_else(|| refuse("one of these is no tile"))?;
            if std::mem::replace(&mut is_taken[tile], true) {
                return Err(refuse(&format!("tile {tile} is repeated, so its moves would count twice")));
            }
            group.push(tile);
        }
        if group.is_empty() {
            return Err(refuse("a group is empty"));
        }
        group.sort_unstable();
        partition.push(group);
    }
    partition.sort();
    Ok((partition, !mirrors.is_empty()))
}

/// The one spelling of a name that starts `pdb(`.
pub(in super::super) fn spell(name: &str) -> Option<Result<String>> {
    let words = |group: &Vec<usize>| Vec::from_iter(group.iter().map(usize::to_string)).join(" ");
    let spelled = |(partition, has_mirror): (Partition, bool)| {
        let parts = partition.iter().map(words).chain(has_mirror.then(|| MIRROR.into()));
        format!("pdb({})", Vec::from_iter(parts).join(", "))
    };
    name.strip_prefix("pdb")?.trim_start().starts_with('(').then(|| read(name).map(spelled))
}
