//! The one way to add a heuristic, in every domain.

use std::any::Any;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;
use std::sync::Arc;

use super::arguments::{self, Argument};
use super::catalog::{Named, Part, check_name};
use super::{Bench, Setup};
use crate::Result;
use crate::words::quote;

type Spell = dyn Fn(&str) -> Option<Result<String>> + Send + Sync;
type Fingerprint = dyn Fn() -> String + Send + Sync;
type Make<Subject, Made> = Box<dyn Fn(&Subject, &Setup) -> Result<Made> + Send + Sync>;

/// A heuristic for the instances of type `S`: a [`Puzzle`](super::Puzzle), or Flood-It's
/// [`Board`](crate::flood::Board). Give it to [`Registry::define`](crate::Registry::define) or to
/// [`Lab::define`](super::Lab::define).
///
/// ```
/// use idalab::lab::Definition;
/// use idalab::tiles::{State, Tiles};
///
/// let rows = Definition::new("rows", "The rows that the tiles have yet to cross", |tiles: &Tiles, _| {
///     // This runs once for each instance, outside the run's time.
///     let cols = tiles.cols();
///     let home_rows = Vec::from_iter((0..tiles.cells()).map(|tile| tiles.home(tile) / cols));
///     Ok(move |state: &State| {
///         let cells = (0..home_rows.len()).filter(|&cell| cell != state.blank());
///         cells.map(|cell| home_rows[state.tile(cell)].abs_diff(cell / cols) as u32).sum::<u32>()
///     })
/// });
/// idalab::Registry::default().define(rows.version("2").consistent())?;
/// # Ok::<(), idalab::Error>(())
/// ```
pub struct Definition<S> {
    pub(crate) part: HeuristicPart,
    subject: PhantomData<fn(&S)>,
}

/// What a [`Definition`] can make for an instance of type `S`. The compiler infers `Kind`.
///
/// | `S` | Any type that implements |
/// |---|---|
/// | A [`Puzzle`](super::Puzzle) | [`Heuristic`](crate::search::Heuristic) or [`Carrying`](crate::search::Carrying), for its `State` |
/// | [`Board`](crate::flood::Board) | One of those for [`Position`](crate::flood::Position), or [`LowerBound`](crate::flood::heuristics::LowerBound) |
pub trait Estimator<S, Kind>: Sized {
    #[doc(hidden)]
    fn erase(make: impl Fn(&S, &Setup) -> Result<Self> + Send + Sync + 'static) -> Maker;
}

/// Makes a heuristic for an instance. Only its domain knows the types of the two.
#[derive(Clone)]
pub struct Maker {
    make: Arc<dyn Any + Send + Sync>,
    /// Whether plain IDA* counts its trees in bulk.
    pub(super) is_in_bulk: bool,
}

impl Maker {
    pub(crate) fn new<Subject: 'static, Made: 'static>(
        make: impl Fn(&Subject, &Setup) -> Result<Made> + Send + Sync + 'static,
    ) -> Self {
        Self { make: Arc::new(Box::new(make) as Make<Subject, Made>), is_in_bulk: false }
    }

    pub(crate) fn in_bulk(self, is_in_bulk: bool) -> Self {
        Self { is_in_bulk, ..self }
    }
}

impl<S> Definition<S> {
    /// `make` builds the heuristic, with any tables, for one instance. It is called before each run,
    /// outside its time, and once for each size before any run starts.
    pub fn new<E: Estimator<S, Kind>, Kind>(
        name: &str,
        description: &str,
        make: impl Fn(&S, &Setup) -> Result<E> + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, description, E::erase(make))
    }

    pub(crate) fn of(name: &str, description: &str, maker: Maker) -> Self {
        let part = HeuristicPart {
            usage: name.into(),
            description: description.into(),
            arguments: Vec::new(),
            spell: None,
            maker,
            version: None,
            fingerprint: None,
            trust: Trust::Doubted,
            is_consistent: false,
            is_plain: false,
        };
        Self { part, subject: PhantomData }
    }

    /// Gives it a named parameter, so that variants can say `cut(k=4)` and `cut(k={0..8})`.
    /// `make` reads the value with [`Setup::parameter`], and may refuse it.
    ///
    /// ```
    /// use idalab::lab::Definition;
    /// use idalab::tiles::{State, Tiles};
    ///
    /// let first = Definition::new("first", "The first k tiles that are not at home", |tiles: &Tiles, setup| {
    ///     let homes = Vec::from_iter((1..tiles.cells()).take(setup.parameter("k")?).map(|tile| (tile, tiles.home(tile))));
    ///     Ok(move |state: &State| homes.iter().filter(|&&(tile, home)| state.tile(home) != tile).count() as u32)
    /// });
    /// idalab::Registry::default().define(first.parameter("k", 4usize))?;
    /// # Ok::<(), idalab::Error>(())
    /// ```
    #[must_use]
    pub fn parameter<T: FromStr<Err: Display> + Display>(self, name: &str, default: T) -> Self {
        self.with_argument(Argument::new(name, Some(default)))
    }

    /// Gives it a [parameter](Self::parameter) that has no default.
    #[must_use]
    pub fn required_parameter<T: FromStr<Err: Display> + Display>(self, name: &str) -> Self {
        self.with_argument(Argument::new::<T>(name, None))
    }

    fn with_argument(mut self, argument: Argument) -> Self {
        self.part.arguments.push(argument);
        let (name, all) = (self.part.usage.clone(), self.part.arguments.clone());
        self.family(move |typed| arguments::spell(&name, &all, typed))
    }

    /// Makes it a family that spells its parameters in a way of its own, such as `gap-2` under the name `gap-N`.
    /// `spell` gets a name in lower case, and returns its one spelling if it is of this family.
    /// [`Setup::heuristic`] then says which member to make.
    #[must_use]
    pub fn family(mut self, spell: impl Fn(&str) -> Option<Result<String>> + Send + Sync + 'static) -> Self {
        self.part.spell = Some(Arc::new(spell));
        self
    }

    /// States a version. That alone then decides whether a folder's rows of it still hold.
    #[must_use]
    pub fn version(mut self, version: &str) -> Self {
        self.part.version = Some(version.into());
        self
    }

    /// For a heuristic whose code is not part of this program: gives text that changes whenever the code does.
    #[must_use]
    pub fn fingerprint(mut self, fingerprint: impl Fn() -> String + Send + Sync + 'static) -> Self {
        self.part.fingerprint = Some(Arc::new(fingerprint));
        self
    }

    /// Says that it may overestimate, as a learned heuristic does. Its variants are then not exact,
    /// claim no lower bound, and are compared by cost and effort.
    #[must_use]
    pub fn inadmissible(mut self) -> Self {
        self.part.trust = Trust::Inadmissible;
        self
    }

    /// Says that no move changes it by more than that move's cost, and that it aims at whichever goal
    /// the instance has. A search from both ends needs that.
    #[must_use]
    pub fn consistent(mut self) -> Self {
        self.part.is_consistent = true;
        self
    }

    /// Says that it is one function for all instances, which costs nothing to make.
    pub(crate) fn plain(mut self) -> Self {
        self.part.is_plain = true;
        self
    }
}

/// Whether a heuristic may overestimate, from the best case to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Trust {
    Admissible,
    /// It is meant to be admissible, and a referee checks its optima.
    Doubted,
    Inadmissible,
}

/// A [`Definition`] without its type.
#[derive(Clone)]
pub(crate) struct HeuristicPart {
    pub usage: String,
    pub description: String,
    arguments: Vec<Argument>,
    pub spell: Option<Arc<Spell>>,
    pub maker: Maker,
    pub version: Option<String>,
    pub fingerprint: Option<Arc<Fingerprint>>,
    pub trust: Trust,
    pub is_consistent: bool,
    pub is_plain: bool,
}

impl HeuristicPart {
    /// Its name, with any parameters at their defaults.
    pub fn signature(&self) -> String {
        match Vec::from_iter(self.arguments.iter().map(Argument::usage)).join(",") {
            list if list.is_empty() => self.usage.clone(),
            list => format!("{}({list})", self.usage),
        }
    }
}

impl Part for HeuristicPart {
    const KIND: &str = "heuristic";

    fn usage(&self) -> &str {
        &self.usage
    }

    fn spelling_of(&self, name: &str) -> Option<Result<String>> {
        match &self.spell {
            Some(spell) => spell(name),
            None => (self.usage == name).then(|| Ok(name.into())),
        }
    }

    fn check(&self) -> Result<()> {
        self.arguments.iter().try_for_each(Argument::check)?;
        let has_own_spelling = self.spell.is_some() && self.arguments.is_empty();
        if has_own_spelling { Ok(()) } else { check_name(Self::KIND, &self.usage) }
    }
}

impl Named<HeuristicPart> {
    /// The two types are those that its domain gave to [`Maker::new`].
    pub fn make<Subject: 'static, Made: 'static>(&self, subject: &Subject, bench: Bench) -> Result<Made> {
        let make: &Make<Subject, Made> = self.part.maker.make.downcast_ref().expect("a plan has one domain");
        make(subject, &Setup { heuristic: &self.name, bench })
            .map_err(|error| error.within(quote(&self.name)))
    }
}
