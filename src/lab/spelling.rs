//! The name of a stored variant, taken apart once. It needs no registry, so a report can read any folder.

use std::collections::BTreeMap;

use crate::search::Parameter;
use crate::words::split_outside_brackets;

/// Stands between a variant and the number of its old rows.
pub(crate) const RETIRED_MARK: char = '@';
/// These options of IDA* leave its bounds as they are.
const SAME_BOUNDS: [&str; 4] = ["forced", "order", "sleep", "table"];

/// Such as `layers+forced+order+threads=2@1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spelling {
    /// Its heuristic, its algorithm and its options, such as `layers+forced+order`.
    pub search: String,
    /// The words after the heuristic.
    options: Vec<String>,
    pub threads: Option<u32>,
    /// For old rows, their number.
    pub retired: Option<u32>,
}

impl Spelling {
    pub fn of(name: &str) -> Self {
        let retired =
            name.rsplit_once(RETIRED_MARK).and_then(|(name, number)| Some((name, number.parse().ok()?)));
        let mut words = Vec::from_iter(split_outside_brackets(retired.map_or(name, |it| it.0), '+'));
        let threads =
            words.last().and_then(|word| word.strip_prefix("threads=")?.parse().ok()).filter(|&it| it > 0);
        words.truncate(words.len() - usize::from(threads.is_some()));
        let options = words.iter().skip(1).map(|&word| word.into()).collect();
        Self { search: words.join("+"), options, threads, retired: retired.map(|it| it.1) }
    }

    /// Its heuristic without the values of its parameters, and each of those and of its options by name.
    /// A switch is `on`. The number in a name such as `gap-2` is the parameter `N`.
    pub fn factors(&self) -> (String, BTreeMap<String, String>) {
        let (mut rest, mut factors) = (String::new(), BTreeMap::new());
        let mut add = |name: &str, level: &str| {
            // Two heuristics in `max(…)` may each have a `k`.
            let mut names = std::iter::once(name.into()).chain((2..).map(|copy| format!("{name}{copy}")));
            let free: Option<String> = names.find(|name| !factors.contains_key(name));
            factors.extend(free.map(|name| (name, level.into())));
        };
        let heuristic = split_outside_brackets(&self.search, '+').next().unwrap_or_default();
        for piece in heuristic.split_inclusive(['(', ',', ')']) {
            let word = piece.trim_end_matches(['(', ',', ')']);
            let numbered =
                word.rsplit_once('-').filter(|(_, end)| end.parse::<u32>().is_ok()).map(|it| ("N", it.1));
            match word.split_once('=').or(numbered) {
                Some((name, level)) => {
                    add(name, level);
                    rest.extend([&word[..word.len() - level.len()], &piece[word.len()..]]);
                }
                None => rest += piece,
            }
        }
        for (name, level) in self.options.iter().map(|option| Parameter::split(option)) {
            add(name, level.unwrap_or("on"));
        }
        self.threads.iter().for_each(|count| add("threads", &count.to_string()));
        (rest, factors)
    }

    pub fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.split('=').next() == Some(name))
    }

    /// Whether its search runs on lanes, if its heuristic can.
    pub fn suits_lanes(&self) -> bool {
        let reorders = if self.has_option("order") { "order" } else { "sleep" };
        self.options.iter().all(|option| ["forced", "bts", reorders].contains(&option.as_str()))
    }

    /// Whether the two run one algorithm, and so end their iterations alike.
    pub fn shares_bounds_with(&self, other: &Self) -> bool {
        let decides = |option: &&String| !SAME_BOUNDS.contains(&option.as_str());
        self.options.iter().filter(decides).eq(other.options.iter().filter(decides))
    }

    /// What follows its search, such as `+threads=2@1`.
    pub fn ending(&self) -> String {
        let threads = self.threads.map(|count| format!("+threads={count}"));
        threads.into_iter().chain(self.retired.map(|number| format!("{RETIRED_MARK}{number}"))).collect()
    }
}
