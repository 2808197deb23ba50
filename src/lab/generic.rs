//! A [`Lab`] as experiments see it: its random sets and its files.

use std::fmt;
use std::sync::Arc;

use super::builder::Reader;
use super::evidence::replay_lines;
use super::input::{Input, IsContent};
use super::instance::Context;
use super::lists::choose;
use super::options::Declared;
use super::{
    Census, DomainFacts, DomainInfo, Instance, InstanceFile, Instances, Lab, Lists, Options, Parts, Puzzle,
    Random, RandomKind, Replays, Scope, SetKey, Supply,
};
use crate::Result;
use crate::digest::word_of;
use crate::error::refuse;
use crate::input::{Lines, stated, tidy, with_plain_line_ends};
use crate::words::counted;

/// Without a plan of its own, a lab's weakest heuristics are stopped here.
const DEFAULT_NODE_LIMIT: u64 = 1_000_000;

impl<P: Puzzle> Lab<P> {
    fn default_plan(&self, parts: &Parts) -> String {
        let single =
            parts.heuristics.all().filter(|part| part.spell.is_none() || parts.variant(&part.usage).is_ok());
        let variants =
            Vec::from_iter(single.flat_map(|part| [part.usage.clone(), format!("{}+astar", part.usage)]));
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
            self.words
                .options
                .iter()
                .any(|option| option.key == key && option.default.as_deref() == Some(value))
        };
        options.clone().without(is_default)
    }

    fn context(&self, options: &Options) -> Arc<Context<P>> {
        let is_for_files =
            |key: &str| self.words.options.iter().any(|it| it.key == key && it.scope == Scope::Files);
        let settings = options
            .iter()
            .filter(|&(key, _)| key != "size" && !is_for_files(key))
            .map(|(key, value)| format!(", {key} {value}"));
        let text = format!("{}{}", self.words.name, String::from_iter(settings));
        let value = |option: &Declared| {
            Some(
                options
                    .get(&option.key)
                    .or(option.default.as_deref().filter(|_| option.is_default_stated))?
                    .to_owned(),
            )
        };
        let stated = self.words.options.iter().filter(|option| option.is_stated);
        let stated = stated.filter_map(|option| Some((option.key.clone(), value(option)?))).collect();
        Arc::new(Context { text, stated, reverse: self.reverse, choose_best: self.choose_best })
    }

    /// Adds what the comments of a file state, where the user has not chosen otherwise.
    fn with_stated(&self, text: &str, mut options: Options) -> Result<Options> {
        let open = Vec::from_iter(
            self.words.options.iter().filter(|it| it.is_stated && options.get(&it.key).is_none()),
        );
        for Declared { key, read, .. } in open {
            for (line, value) in stated(text, key).filter_map(|(line, value)| Some((line, read(value).ok()?)))
            {
                if let Some(earlier) = options.get(key).filter(|&earlier| earlier != value) {
                    refuse!(
                        "line {line}: the file states the {key} {value}, and above that {earlier}; split it in two"
                    );
                }
                options = options.with(key, &value);
            }
        }
        Ok(options)
    }
}

impl<P: Puzzle> Supply for Lab<P> {
    fn info(&self, parts: &Parts) -> DomainInfo {
        let words = self.words.clone();
        DomainInfo {
            plan: words.plan.unwrap_or_else(|| self.default_plan(parts)),

            facts: DomainFacts {
                name: words.name,
                noun: words.noun,
                size_unit: words.size_unit,
                best: parts.best.clone(),
            },
            description: words.description,
            default_size: words.default_size,
        }
    }

    fn set_keys(&self) -> Vec<SetKey> {
        let own_keys = self.words.options.iter().map(|option| SetKey::new(&option.key, option.scope, false));
        [SetKey::new("size", Scope::Both, true)].into_iter().chain(own_keys).collect()
    }

    fn replay_all(&self, solutions: &str, instances: &Instances) -> Replays {
        replay_lines(solutions, instances)
    }

    fn setting(&self, key: &str, text: &str) -> Result<String> {
        if let Some(option) = self.words.options.iter().find(|option| option.key == key) {
            return (option.read)(text);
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
        // An option may not suit the size.
        generate(&size, &options, &mut Random::new([0; 4]))?;
        let (context, size_word) = (self.context(&options), word_of(&size));
        Ok(RandomKind {
            name: size.clone(),
            identity: format!("random {}, size {size}, seed {seed}", context.text),
            most: self.words.is_fixed_by_size.then_some(1),
            make: Box::new(move |number| {
                let puzzle = generate(&size, &options, &mut Random::new([seed, size_word, 0, number]))?;
                Ok(Box::new(context.instance(puzzle)))
            }),
        })
    }

    fn read(&self, text: String, options: &Options) -> Result<Box<dyn InstanceFile>> {
        let Some(reader) = self.read.clone() else {
            refuse!("{} reads no files; its instances are random", self.words.name)
        };
        // A reader of plain lines gets them as they are.
        let text = if let Reader::OfLists(_) = reader { tidy(text) } else { with_plain_line_ends(text) };
        let options = self.without_defaults(&self.with_stated(&text, options.clone())?);
        let (parse, census) = parser(reader, self.is_content, &text, &options)?;
        let (noun, context) = (self.words.noun.clone(), self.context(&options));
        if census.count == 0 {
            refuse!("there is no {noun} in it");
        }
        Ok(Box::new(PuzzleFile { text, options, parse, context, noun, census }))
    }
}

type Parse<P> =
    dyn for<'a> Fn(&'a str, &'a Options) -> Box<dyn Iterator<Item = Result<P>> + Send + 'a> + Send + Sync;

/// Settles how to read a text, and checks every instance.
fn parser<P: Puzzle>(
    reader: Reader<P>,
    is_content: IsContent,
    text: &str,
    options: &Options,
) -> Result<(Box<Parse<P>>, Census)> {
    match reader {
        Reader::OfLists(read) => {
            let (reading, census) = choose(text, options, &*read)?;
            let parse: Box<Parse<P>> = Box::new(move |text, options| {
                let (mut lists, read) = (Lists::new(text, options, reading), read.clone());
                Box::new(std::iter::from_fn(move || lists.next_instance(&*read)))
            });
            Ok((parse, census))
        }
        Reader::OfLines(read) => {
            let (titles, mut census) = (
                Input::title_length(Lines::verbatim(text), (options, is_content), &*read),
                Census::default(),
            );
            let parse: Box<Parse<P>> = Box::new(move |text, options| {
                let (mut lines, read) = (Lines::verbatim(text), read.clone());
                (0..titles).for_each(|_| _ = Input::next_line(&mut lines, is_content));
                Box::new(std::iter::from_fn(move || {
                    Input::read_next(&mut lines, (options, is_content), &*read)
                }))
            });
            census.skipped.titles(titles);
            parse(text, options).try_for_each(|puzzle| puzzle.map(|puzzle| census.add(puzzle.size())))?;
            Ok((parse, census))
        }
    }
}

/// It holds the text, and reads instances as they are asked for.
struct PuzzleFile<P> {
    text: String,
    options: Options,
    parse: Box<Parse<P>>,
    context: Arc<Context<P>>,
    noun: String,
    census: Census,
}

impl<P: Puzzle> InstanceFile for PuzzleFile<P> {
    fn count(&self) -> u64 {
        self.census.count
    }

    fn instances(&self) -> Box<dyn Iterator<Item = Box<dyn Instance>> + Send + '_> {
        Box::new((self.parse)(&self.text, &self.options).map(|puzzle| {
            let puzzle = puzzle.expect("every instance was checked when the file was opened");
            Box::new(self.context.instance(puzzle)) as Box<dyn Instance>
        }))
    }
}

impl<P> fmt::Display for PuzzleFile<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Census { count, sizes, skipped } = &self.census;
        let shown = sizes[..sizes.len().min(Census::MOST_SIZES_SHOWN)].join(", ");
        let more = if sizes.len() > Census::MOST_SIZES_SHOWN { ", …" } else { "" };
        write!(f, "{}, {} of size {shown}{more}{skipped}", self.context.text, counted(count, &self.noun))?;
        let mut at_defaults = self.context.stated.iter().filter(|(key, _)| self.options.get(key).is_none());
        at_defaults.try_for_each(|(key, value)| write!(f, "; the {key} is {value}, and --{key} changes it"))
    }
}
