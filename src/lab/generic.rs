//! A [`Lab`] as experiments see it: its variants, its random sets and its files.

use std::fmt;
use std::sync::Arc;

use super::builder::Read;
use super::estimators::{Named, Source};
use super::input::{Input, Lines};
use super::instance::{Engine, PuzzleInstance};
use super::variant::read_variant;
use super::{
    About, AnyLab, Bench, DomainFacts, Instance, InstanceFile, Lab, Options, Puzzle, Random, RandomKind,
    Scope, SetKey, Variant,
};
use crate::bits::Cpu;
use crate::digest::{sha256, word_of};
use crate::error::refuse;
use crate::search::{Limits, Strategy, Threads};
use crate::text::with_plain_line_ends;
use crate::words::{counted, quote, split_outside_brackets, unknown};
use crate::{Error, Result};

const IDA_OPTIONS: [(&str, &str); 2] = [
    ("order", "Try the child with the least cost plus estimate first"),
    ("table", "Remember failed positions, within --memory"),
];
/// Without a plan of its own, a lab's weakest heuristics are stopped here.
const DEFAULT_NODE_LIMIT: u64 = 1_000_000;
/// A heuristic's fingerprint is its values along a random walk on each of some random instances.
const PROBED_INSTANCES: u64 = 20;
const PROBED_MOVES: usize = 15;

impl<P: Puzzle> Lab<P> {
    /// Reads a variant in lower case, and finds it no referee.
    fn parse(&self, text: &str) -> Result<Variant> {
        let typed = Vec::from_iter(split_outside_brackets(text, '+'));
        let is_best = typed[0] == "best";
        let mut parts = if is_best {
            Vec::from_iter(split_outside_brackets(&self.words.best, '+'))
        } else {
            vec![typed[0]]
        };
        parts.extend(&typed[1..]);

        let heuristics = self.heuristics.choose(parts[0], is_best)?;
        let (mut order, mut table, mut strategy) = (false, false, Strategy::default());
        for &option in &parts[1..] {
            match option {
                "order" => order = true,
                "table" => table = true,
                _ if strategy.take(option)? => {}
                _ => {
                    let names = IDA_OPTIONS.iter().chain(&Strategy::OPTIONS).map(|(name, _)| *name);
                    refuse!("{} has no such option: {}", self.words.name, unknown("option", option, names));
                }
            }
        }
        if (order || table) && !strategy.is_ida_star() {
            refuse!(
                "{}: +order and +table are for IDA*, so they cannot go with +astar or +beam",
                quote(text)
            );
        }
        let switch = |is_on, option| if is_on { option } else { "" };
        let spelling = format!(
            "{}{}{}{strategy}",
            heuristics.spelling(),
            switch(order, "+order"),
            switch(table, "+table")
        );
        let needs_preparing = heuristics.0.iter().any(|heuristic| !heuristic.entry.is_plain);
        let mut variant =
            Variant::new(spelling, strategy, table, Engine { heuristics, order, table, strategy });
        variant.needs_preparing = needs_preparing;
        Ok(variant)
    }

    /// A hash of a heuristic's values on some fixed positions. It notices most edits.
    fn fingerprint(&self, heuristic: &Named<P>) -> Option<String> {
        let (generate, size) = (self.generate.as_ref()?, self.words.default_size.as_ref()?);
        let bench =
            Bench { limits: &Limits::default(), threads: &Threads::new(1), cpu: Cpu::Portable, watcher: &() };
        let mut values = String::new();
        for number in 0..PROBED_INSTANCES {
            let mut random = Random::new([0, 0, 0, number]);
            let puzzle = generate(size, &Options::default(), &mut random).ok()?;
            let estimator = heuristic.make(&puzzle, bench).ok()?;
            let step = |state: &P::State| {
                let mut children = Vec::new();
                puzzle.children(state, |_, child, _| children.push(child));
                (!children.is_empty()).then(|| children.swap_remove(random.below(children.len())))
            };
            let walk = std::iter::successors(Some(puzzle.start()), step).take(PROBED_MOVES);
            values.extend(
                walk.filter(|state| !puzzle.is_goal(state))
                    .map(|state| format!("{} ", estimator.estimate(&state))),
            );
        }
        Some(sha256(&values)[..12].into())
    }

    fn default_plan(&self) -> String {
        let single = self.heuristics.0.iter().filter(|(_, entry)| entry.spell.is_none());
        let variants = Vec::from_iter(
            single.flat_map(|(_, entry)| [entry.usage.clone(), format!("{}+astar", entry.usage)]),
        );
        let sets = self
            .words
            .default_size
            .iter()
            .map(|size| format!("[[sets]]\nsize = {}\n", toml::Value::from(size.as_str())));
        format!(
            "name = '{}'\nvariants = {variants:?}\nnode_limit = {DEFAULT_NODE_LIMIT}\n{}",
            self.words.name,
            String::from_iter(sets)
        )
    }

    /// The options less those at their defaults, so that naming a default changes nothing.
    fn without_defaults(&self, options: &Options) -> Options {
        let is_default = |key: &str, value: &str| {
            self.words.options.iter().any(|(known, values)| known == key && values[0] == value)
        };
        let chosen = options.iter().filter(|&(key, value)| !is_default(key, value));
        chosen.fold(Options::default(), |options, (key, value)| options.with(key, value))
    }

    /// What tells this domain's instances apart besides their own text.
    fn context(&self, options: &Options) -> Arc<str> {
        let settings =
            options.iter().filter(|&(key, _)| key != "size").map(|(key, value)| format!(", {key} {value}"));
        format!("{}{}", self.words.name, String::from_iter(settings)).into()
    }
}

impl<P: Puzzle> AnyLab for Lab<P> {
    fn about(&self) -> About {
        let words = self.words.clone();
        let own_keys = words.options.iter().map(|(key, _)| SetKey::new(key, Scope::Both, false));
        About {
            plan: words.plan.unwrap_or_else(|| self.default_plan()),
            set_keys: [SetKey::new("size", Scope::Both, true)].into_iter().chain(own_keys).collect(),
            facts: DomainFacts {
                name: words.name,
                noun: words.noun,
                size_unit: words.size_unit,
                best: self.parse("best").map_or(words.best, |best| best.spelling),
            },
            description: words.description,
            default_size: words.default_size,
            former_bests: Vec::new(),
            heuristics: self
                .heuristics
                .0
                .iter()
                .map(|(_, entry)| (entry.usage.clone(), entry.description.clone()))
                .collect(),
            options: [&IDA_OPTIONS[..], &Strategy::OPTIONS].concat(),
        }
    }

    fn variant(&self, text: &str) -> Result<Variant> {
        read_variant(text, |text| {
            let mut variant = self.parse(text)?;
            let heuristics = Engine::<P>::of(&variant).heuristics.0.iter();
            let doubted = Vec::from_iter(heuristics.filter(|heuristic| heuristic.source != Source::Trusted));
            let plain = doubted.iter().filter(|heuristic| heuristic.entry.is_plain);
            let fingerprints = plain
                .filter_map(|heuristic| Some((heuristic.name.clone(), self.fingerprint(heuristic)?)))
                .collect();
            let referee = (!doubted.is_empty()).then(|| self.parse("best")).transpose()?;
            variant.referee = referee.filter(|best| best.spelling != variant.spelling).map(Arc::new);
            variant.fingerprints = fingerprints;
            Ok(variant)
        })
    }

    fn setting(&self, key: &str, text: &str) -> Result<String> {
        if let Some((_, values)) = self.words.options.iter().find(|(known, _)| known == key) {
            let value = values.iter().find(|value| value.eq_ignore_ascii_case(text.trim())).cloned();
            return value.ok_or_else(|| {
                Error::Input(format!("expected {}, not {}", values.join(" or "), quote(text)))
            });
        }
        match &self.generate {
            Some(generate) => {
                Ok(generate(text.trim(), &Options::default(), &mut Random::new([0; 4]))?.size())
            }
            None => Ok(text.trim().into()),
        }
    }

    fn random(&self, options: &Options, seed: u64) -> Result<RandomKind> {
        let (Some(generate), Some(size)) = (self.generate.clone(), options.get("size").map(String::from))
        else {
            refuse!("{} has no random instances; give it a file of them", self.words.name);
        };
        let options = self.without_defaults(options);
        let (context, size_word) = (self.context(&options), word_of(&size));
        Ok(RandomKind {
            name: size.clone(),
            identity: format!("random {context}, size {size}, seed {seed}"),
            most: self.words.is_fixed_by_size.then_some(1),
            make: Box::new(move |number| {
                let puzzle = generate(&size, &options, &mut Random::new([seed, size_word, 0, number]))?;
                Ok(Box::new(PuzzleInstance { puzzle, context: context.clone() }))
            }),
        })
    }

    fn read(&self, text: String, options: &Options) -> Result<Box<dyn InstanceFile>> {
        let Some(read) = self.read.clone() else {
            refuse!("{} reads no files; its instances are random", self.words.name)
        };
        let options = self.without_defaults(options);
        let text = with_plain_line_ends(text);
        let title_lines = Input::title_length(Lines::new(&text), &options, &*read);
        let (noun, context) = (self.words.noun.clone(), self.context(&options));
        let mut file =
            PuzzleFile { text, title_lines, options, read, context, noun, count: 0, sizes: Vec::new() };
        let (mut count, mut sizes) = (0, Vec::new());
        for puzzle in file.puzzles() {
            let size = puzzle?.size();
            count += 1;
            if sizes.len() <= PuzzleFile::<P>::MOST_SIZES_SHOWN && !sizes.contains(&size) {
                sizes.push(size);
            }
        }
        if count == 0 {
            refuse!("there is no {} in it", file.noun);
        }
        (file.count, file.sizes) = (count, sizes);
        Ok(Box::new(file))
    }
}

/// It holds the text, and reads instances as they are asked for.
struct PuzzleFile<P> {
    text: String,
    title_lines: usize,
    options: Options,
    read: Arc<Read<P>>,
    context: Arc<str>,
    noun: String,
    count: u64,
    /// The first few that occur.
    sizes: Vec<String>,
}

impl<P> PuzzleFile<P> {
    const MOST_SIZES_SHOWN: usize = 5;

    fn puzzles(&self) -> impl Iterator<Item = Result<P>> + Send {
        let mut lines = Lines::new(&self.text);
        lines.by_ref().take(self.title_lines).for_each(drop);
        std::iter::from_fn(move || Input::read_next(&mut lines, &self.options, &*self.read))
    }
}

impl<P: Puzzle> InstanceFile for PuzzleFile<P> {
    fn count(&self) -> u64 {
        self.count
    }

    fn instances(&self) -> Box<dyn Iterator<Item = Box<dyn Instance>> + Send + '_> {
        Box::new(self.puzzles().map(|puzzle| {
            let puzzle = puzzle.expect("every instance was checked when the file was opened");
            Box::new(PuzzleInstance { puzzle, context: self.context.clone() }) as Box<dyn Instance>
        }))
    }
}

impl<P> fmt::Display for PuzzleFile<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = &self.sizes[..self.sizes.len().min(Self::MOST_SIZES_SHOWN)];
        let more = if shown.len() < self.sizes.len() { ", …" } else { "" };
        write!(
            f,
            "{}, {} of size {}{more}",
            self.context,
            counted(self.count, &self.noun),
            shown.join(", ")
        )?;
        if self.title_lines > 0 {
            write!(f, ", below {}", counted(self.title_lines, "title line"))?;
        }
        Ok(())
    }
}
