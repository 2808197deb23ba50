//! A puzzle of your own, with every command. People cross a bridge at night, at most two at a time and
//! only with the one torch. A crossing costs the slower one's minutes.
//! Run it with `cargo run --release --example own_puzzle -- sweep --domain bridge`

use std::{fmt, process::ExitCode};

use idalab::lab::{Definition, Input, Lab, Picture, Puzzle, Random};
use idalab::search::{Domain, Keyed};
use idalab::{Error, Registry, Result};

const MOST_PEOPLE: usize = 20;
/// A position has a bit for each person who has yet to cross, and this one while the torch is with them.
const TORCH: u32 = 1 << MOST_PEOPLE;

#[derive(Clone)]
struct Bridge {
    minutes: Vec<u32>,
    start: u32,
}

/// The minutes of those who cross.
#[derive(Clone, Copy)]
struct Party {
    slower: u32,
    faster: Option<u32>,
}

impl fmt::Display for Party {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.slower, self.faster.map(|time| format!(" and {time}")).unwrap_or_default())
    }
}

impl Bridge {
    fn new(mut minutes: Vec<usize>) -> Result<Self> {
        if minutes.len() > MOST_PEOPLE || minutes.iter().any(|time| !(1..=1000).contains(time)) {
            return Err(Error::Input(format!("up to {MOST_PEOPLE} people take 1 to 1000 minutes each")));
        }
        minutes.sort_unstable();
        let start = TORCH | ((1 << minutes.len()) - 1);
        Ok(Self { minutes: minutes.into_iter().map(|time| time as u32).collect(), start })
    }

    fn slowest_first(&self, set: u32) -> impl Iterator<Item = usize> {
        (0..self.minutes.len()).rev().filter(move |person| set >> person & 1 == 1)
    }

    /// At best the slowest two cross together, then the next two, and nobody has to come back.
    /// This counts the `most` slowest only.
    fn pairs(&self, waiting: u32, most: usize) -> u32 {
        self.slowest_first(waiting).take(most).step_by(2).map(|person| self.minutes[person]).sum()
    }
}

impl Domain for Bridge {
    type State = u32;
    type Move = Party;

    fn start(&self) -> u32 {
        self.start
    }

    fn is_goal(&self, waiting: &u32) -> bool {
        waiting & !TORCH == 0
    }

    fn children(&self, &waiting: &u32, mut child: impl FnMut(Party, u32, u32)) {
        let with_torch = if waiting & TORCH != 0 { waiting } else { !waiting };
        for slower in self.slowest_first(with_torch) {
            for faster in self.slowest_first(with_torch).filter(|&faster| faster <= slower) {
                let (people, companion) = (1 << slower | 1 << faster, faster != slower);
                let party =
                    Party { slower: self.minutes[slower], faster: companion.then(|| self.minutes[faster]) };
                child(party, waiting ^ people ^ TORCH, party.slower);
            }
        }
    }
}

impl Keyed for Bridge {
    type Key = u32;

    fn key(&self, waiting: &u32) -> u32 {
        *waiting
    }
}

impl Puzzle for Bridge {
    fn size(&self) -> String {
        self.minutes.len().to_string()
    }

    fn starting_at(&self, &start: &u32) -> Self {
        Self { minutes: self.minutes.clone(), start }
    }

    /// One person gets another time.
    fn nudged(&self, random: &mut Random) -> Option<Self> {
        let mut minutes = Vec::from_iter(self.minutes.iter().map(|&time| time as usize));
        *minutes.get_mut(random.below(self.minutes.len().max(1)))? = 1 + random.below(20);
        Self::new(minutes).ok()
    }

    /// Those who wait are red, and those who have crossed blue.
    fn picture(&self, waiting: &u32) -> Option<Picture> {
        let mut picture = Picture::new(3);
        for (person, minutes) in self.minutes.iter().enumerate() {
            let has_crossed = waiting >> person & 1 == 0;
            picture.row().gap(if has_crossed { 8 } else { 0 }, "").block(
                6,
                &minutes.to_string(),
                has_crossed.into(),
            );
        }
        Some(picture)
    }
}

impl fmt::Display for Bridge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.minutes.iter().try_for_each(|time| write!(f, "{time} "))
    }
}

fn main() -> Result<ExitCode> {
    let slowest = Definition::new("slowest", "`pairs` for the k slowest only", |bridge: &Bridge, setup| {
        let (bridge, k) = (bridge.clone(), setup.parameter("k")?);
        Ok(move |&waiting: &u32| bridge.pairs(waiting, k))
    });
    let lab = Lab::new("bridge", "Cross a bridge at night in the least time")
        .heuristic(
            "pairs",
            "The waiting people's crossings, if nobody had to come back",
            |bridge: &Bridge, &waiting| bridge.pairs(waiting, MOST_PEOPLE),
        )
        .define(slowest.parameter("k", 3usize))
        .list_reader(|lists| Bridge::new(lists.position()?.numbers()?))
        .generator("5", |size, _, random| {
            let people = Input::number(size)?.min(MOST_PEOPLE + 1);
            Bridge::new((0..people).map(|_| 1 + random.below(20)).collect())
        });
    let mut registry = Registry::default();
    registry.add_domain(lab)?;
    Ok(idalab::cli::main(&registry))
}
