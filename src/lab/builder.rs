//! The description of a domain, which a registry turns into commands.

use std::any::TypeId;
use std::sync::Arc;

use super::algorithms::{self, Host};
use super::catalog::{Catalog, check_name};
use super::definition::Trust;
use super::input::IsContent;
use super::instance::ChooseBest;
use super::lists::{self, ReadLists};
use super::options::Declared;
use super::{AnyLab, Definition, Input, Lists, Options, Origin, Parts, Puzzle, Random, Reversible, Scope};
use crate::Result;
use crate::error::refuse;
use crate::search::Algorithm;
use crate::words::quote;

pub(super) type Generate<P> = dyn Fn(&str, &Options, &mut Random) -> Result<P> + Send + Sync;
type Read<P> = dyn Fn(&mut Input) -> Result<P> + Send + Sync;

pub(super) enum Reader<P> {
    OfLines(Arc<Read<P>>),
    OfLists(Arc<ReadLists<P>>),
}

impl<P> Clone for Reader<P> {
    fn clone(&self) -> Self {
        match self {
            Self::OfLines(read) => Self::OfLines(read.clone()),
            Self::OfLists(read) => Self::OfLists(read.clone()),
        }
    }
}

/// Keys of a plan's `[[sets]]` that no option may take.
const RESERVED_KEYS: [&str; 8] =
    ["size", "boards", "seed", "input", "name", "variants", "node_limit", "time_limit"];

/// A domain: its heuristics, and how its instances are made and read. It starts with the heuristic
/// `zero`, and needs a generator, a reader or both.
pub struct Lab<P: Puzzle> {
    pub(super) words: Words,
    parts: Parts,
    pub(super) generate: Option<Arc<Generate<P>>>,
    pub(super) read: Option<Reader<P>>,
    pub(super) is_content: IsContent,
    pub(super) reverse: Option<fn(&P) -> P>,
    pub(super) choose_best: Option<ChooseBest<P>>,
}

/// The part of a lab that is plain text.
#[derive(Clone, Default)]
pub(super) struct Words {
    pub name: String,
    pub description: String,
    pub noun: String,
    pub size_unit: String,
    pub plan: Option<String>,
    pub default_size: Option<String>,
    pub is_fixed_by_size: bool,
    pub options: Vec<Declared>,
}

impl<P: Puzzle> Clone for Lab<P> {
    fn clone(&self) -> Self {
        Self {
            words: self.words.clone(),
            parts: self.parts.clone(),
            generate: self.generate.clone(),
            read: self.read.clone(),
            is_content: self.is_content,
            reverse: self.reverse,
            choose_best: self.choose_best,
        }
    }
}

impl<P: Puzzle> Lab<P> {
    /// `name` is what `--domain` and a plan's `domain` say.
    pub fn new(name: &str, description: &str) -> Self {
        let words = Words {
            name: name.into(),
            description: description.into(),
            noun: "instance".into(),
            size_unit: "size".into(),
            ..Words::default()
        };
        let parts = Parts {
            domain: Origin { name: name.into(), ..Origin::default() },
            heuristics: Catalog::new([]),
            algorithms: Catalog::new(algorithms::built_in::<P>()),
            best: "zero+astar".into(),
            leading_options: &[],
            has_way_back: false,
        };
        let zero = Definition::of_function("zero", "None: a blind search", |_, _| 0).consistent();
        Self {
            words,
            parts,
            generate: None,
            read: None,
            is_content: |_| false,
            reverse: None,
            choose_best: None,
        }
        .define(zero)
        .admissible()
    }

    /// Adds a heuristic of any kind. [`heuristic`](Self::heuristic) is a short form of this.
    pub fn define(mut self, heuristic: Definition<P>) -> Self {
        self.parts.heuristics.own.push(Arc::new(heuristic.part));
        self
    }

    /// Adds a lower bound on the cost from a position to the goal.
    pub fn heuristic(
        self,
        name: &str,
        description: &str,
        estimate: impl Fn(&P, &P::State) -> u32 + Send + Sync + 'static,
    ) -> Self {
        self.define(Definition::of_function(name, description, estimate))
    }

    /// Adds an algorithm of your own.
    pub fn algorithm(mut self, algorithm: impl Algorithm) -> Self {
        self.parts.algorithms.added.push(Arc::new(P::host(algorithm)));
        self
    }

    /// Offers the algorithms that search from both ends, with the heuristics that are
    /// [consistent](Definition::consistent).
    pub fn reversible(mut self) -> Self
    where
        P: Reversible,
    {
        self.reverse = Some(P::reversed);
        self.parts.has_way_back = true;
        self
    }

    /// Vouches that the heuristics so far never overestimate, unless they say so. Every optimum of any
    /// other is checked by a second search with [`best`](Self::best).
    pub fn admissible(mut self) -> Self {
        for part in self.parts.heuristics.own.iter_mut().filter(|part| part.trust == Trust::Doubted) {
            Arc::make_mut(part).trust = Trust::Admissible;
        }
        self
    }

    /// Names the exact variant that `best` stands for, in place of `zero+astar`. It is taken for the
    /// truth when other heuristics are checked.
    pub fn best(mut self, variant: &str) -> Self {
        self.parts.best = variant.to_lowercase();
        self
    }

    /// States a version of the puzzle and of the heuristics that this lab defines. That alone then decides
    /// whether a folder's rows still hold, where otherwise any change of the program has them run afresh.
    pub fn version(mut self, version: &str) -> Self {
        self.parts.domain.version = Some(version.into());
        self
    }

    /// Says how to make a random instance of a size. It must draw only from the [`Random`] that it is
    /// given, which depends on the seed, the size and the instance's number.
    pub fn generator(
        mut self,
        default_size: &str,
        generate: impl Fn(&str, &Options, &mut Random) -> Result<P> + Send + Sync + 'static,
    ) -> Self {
        self.words.default_size = Some(default_size.into());
        self.generate = Some(Arc::new(generate));
        self
    }

    /// Says that the generator draws nothing, so that a set has one instance of each size.
    pub fn one_of_each_size(mut self) -> Self {
        self.words.is_fixed_by_size = true;
        self
    }

    /// Says how to read the instance that starts on a line of a file. An [`Error::Input`](crate::Error::Input)
    /// gets the file and the line put before it.
    pub fn reader(mut self, read: impl Fn(&mut Input) -> Result<P> + Send + Sync + 'static) -> Self {
        self.read = Some(Reader::OfLines(Arc::new(read)));
        self
    }

    /// Says which lines belong to an instance, though they start with `#` or look like a title.
    pub fn never_a_comment(mut self, is_content: fn(&str) -> bool) -> Self {
        self.is_content = is_content;
        self
    }

    /// Like [`reader`](Self::reader), for instances that are lists of cells. The lab then reads labels,
    /// counts, brackets and JSON as it does for tiles, and gains the options `top`, `skip`, `key` and `hash`, which
    /// decide where a file has two readings.
    pub fn list_reader(mut self, read: impl Fn(&mut Lists) -> Result<P> + Send + Sync + 'static) -> Self {
        self.read = Some(Reader::OfLists(Arc::new(read)));
        self.words.options.extend(lists::options());
        self
    }

    /// Adds a key to a plan's `[[sets]]` and to `--option`. The first of its values is the default.
    pub fn option(mut self, key: &str, values: &[&str]) -> Self {
        self.words.options.push(Declared::among(key, values, Scope::Both));
        self
    }

    /// Adds an option that takes any text. `read` checks a value, and returns it in one spelling.
    pub fn free_option(
        mut self,
        key: &str,
        default: &str,
        read: impl Fn(&str) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        self.words
            .options
            .push(Declared { read: Arc::new(read), ..Declared::among(key, &[default], Scope::Both) });
        self
    }

    /// Adds an option that only says how to read a file, and so is no part of an instance's hash.
    pub fn file_option(mut self, key: &str, values: &[&str]) -> Self {
        self.words.options.push(Declared::among(key, values, Scope::Files));
        self
    }

    /// Lets a file state the option `key`, in a comment such as `# goal: snail`. `generate` writes that line,
    /// and every answer names the value. This is for an option that people forget, and that changes answers.
    pub fn stated_in_files(mut self, key: &str) -> Self {
        self.words.options.iter_mut().for_each(|option| option.is_default_stated |= option.key == key);
        self.stated_unless_default(key)
    }

    /// Like [`stated_in_files`](Self::stated_in_files), where the default goes without saying.
    pub fn stated_unless_default(mut self, key: &str) -> Self {
        self.words.options.iter_mut().for_each(|option| option.is_stated |= option.key == key);
        self
    }

    /// Lets `best` depend on the instance and on the memory limit in bytes. `choose` lists exact variants
    /// that suit it, the best first. A sweep takes the first that suits all its instances.
    pub fn best_by_instance(mut self, choose: fn(&P, u64) -> Vec<String>) -> Self {
        self.choose_best = Some(choose);
        self
    }

    /// Sets the words of reports: what an instance is called, and what a size counts.
    pub fn words(mut self, noun: &str, size_unit: &str) -> Self {
        (self.words.noun, self.words.size_unit) = (noun.into(), size_unit.into());
        self
    }

    /// Sets the plan, as TOML, that `sweep` runs when it is given none. Without one it runs every
    /// heuristic under IDA* and A*, on instances of the default size.
    pub fn plan(mut self, toml: &str) -> Self {
        self.words.plan = Some(toml.into());
        self
    }

    pub(crate) fn erased(self) -> AnyLab {
        AnyLab { parts: self.parts.clone(), supply: Arc::new(self), subject: TypeId::of::<P>() }
    }

    /// Refuses a lab that no command could use.
    pub(crate) fn check(&self) -> Result<()> {
        check_name("domain", &self.words.name)?;
        self.parts.heuristics.check().and(self.parts.algorithms.check())?;
        for Declared { key, default, .. } in &self.words.options {
            check_name("option", key)?;
            if default.is_none() || key.contains('-') || RESERVED_KEYS.contains(&key.as_str()) {
                refuse!("option {} needs values, and a key of its own without `-`", quote(key));
            }
        }
        if self.generate.is_none() && self.read.is_none() {
            refuse!("domain {} needs a generator or a reader", quote(&self.words.name));
        }
        Ok(())
    }
}
