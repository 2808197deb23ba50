//! The options and parameters in which variants differ.

use std::collections::{BTreeMap, BTreeSet};

use super::study::Study;
use crate::lab::{AnyLab, Spelling};
use crate::search::Parameter;
use crate::sorting::Arrange;

/// The level of an option that a variant lacks.
const OFF: &str = "off";

/// One level of a factor against another, and the pairs of variants that differ in nothing else.
pub(super) struct Contrast {
    pub factor: String,
    pub level: String,
    pub against: String,
    /// The options that come with it, if no two variants differ without them.
    pub with: Vec<String>,
    /// Each as `[at the level, against]`.
    pub pairs: Vec<[usize; 2]>,
}

impl Contrast {
    /// Such as `+table with +forced`, or `k=4 against k=0`.
    pub fn label(&self) -> String {
        let Self { factor, level, against, .. } = self;
        let name = match (&**level, &**against) {
            ("on", OFF) => format!("+{factor}"),
            (_, OFF) => format!("+{factor}={level}"),
            _ => format!("{factor}={level} against {against}"),
        };
        self.with.iter().fold(name, |name, option| format!("{name} with +{option}"))
    }
}

/// Variants that differ only in one number, each with its value, in rising order.
pub(super) type Curve = Vec<(f64, usize)>;

struct Choice {
    variant: usize,
    /// What must be the same in two variants for them to be compared.
    kind: String,
    levels: BTreeMap<String, String>,
}

pub(super) struct Factors<'a> {
    /// The baseline is first.
    choices: Vec<Choice>,
    /// Those of the domain, if this program has it.
    options: BTreeMap<&'a str, &'a Parameter>,
}

/// The name that a variant has in its family, if it is the member 0: `gap-0` is stored as `gap`.
fn as_numbered(spelling: &Spelling, lab: Option<&AnyLab>) -> Option<Spelling> {
    let heuristic = spelling.search.split('+').next()?;
    let numbered = format!("{heuristic}-0");
    let mut renamed = spelling.clone();
    renamed.search.replace_range(..heuristic.len(), &numbered);
    (lab?.parts.variant(&numbered).ok()?.spelling == heuristic).then_some(renamed)
}

impl<'a> Factors<'a> {
    pub fn new(study: &Study, lab: Option<&'a AnyLab>) -> Self {
        let choice = |variant: usize| {
            let own = &study.results.variants[variant];
            let (heuristic, levels) =
                as_numbered(&own.spelling, lab).as_ref().unwrap_or(&own.spelling).factors();
            let edition = (own.spelling.retired, own.name.strip_prefix(&own.origin.1));
            Choice { variant, kind: format!("{heuristic} {edition:?}"), levels }
        };
        let variants = study.variants().filter(|&it| study.has_rows(it) && !study.is_program(it));
        let mut choices = Vec::from_iter(variants.map(choice));
        choices.arrange(|choice| choice.variant != study.baseline);
        let options = lab.into_iter().flat_map(|lab| lab.parts.options()).map(|it| (it.name(), it)).collect();
        Self { choices, options }
    }

    fn level(&self, choice: &Choice, factor: &str) -> String {
        let usual = || Some(self.options.get(factor)?.usual?.to_string());
        choice.levels.get(factor).cloned().or_else(usual).unwrap_or(OFF.into())
    }

    fn names(&self) -> BTreeSet<&str> {
        self.choices.iter().flat_map(|choice| choice.levels.keys()).map(String::as_str).collect()
    }

    /// The variants, in groups that agree in all but the `ignored` factors.
    fn groups(&self, ignored: &[&str]) -> Vec<Vec<&Choice>> {
        let mut groups: BTreeMap<_, Vec<&Choice>> = BTreeMap::new();
        for choice in &self.choices {
            let others =
                Vec::from_iter(choice.levels.iter().filter(|(name, _)| !ignored.contains(&name.as_str())));
            groups.entry((&choice.kind, others)).or_default().push(choice);
        }
        groups.into_values().filter(|group| group.len() > 1).collect()
    }

    /// Each level is held against the lack of the option, or else against the first variant's level.
    pub fn contrasts(&self) -> Vec<Contrast> {
        let of_factor = |factor| {
            let implied = |name: &&str| self.options.get(name)?.implied;
            let chain =
                Vec::from_iter(std::iter::successors(Some(factor), implied).take(self.options.len() + 1));
            let found = (1..=chain.len()).map(|length| self.contrasts_of(&chain[..length]));
            found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
        };
        self.names().into_iter().flat_map(of_factor).collect()
    }

    /// `chain` is a factor, and the options that may come with it.
    fn contrasts_of(&self, chain: &[&str]) -> Vec<Contrast> {
        let (factor, mut groups) = (chain[0], self.groups(chain));
        groups.retain(|group| group.iter().any(|it| self.level(it, factor) != self.level(group[0], factor)));
        let members = BTreeSet::from_iter(groups.iter().flatten().map(|choice| choice.variant));
        let members = || self.choices.iter().filter(|choice| members.contains(&choice.variant));
        let Some(first) = members().find(|it| !it.levels.contains_key(factor)).or(members().next()) else {
            return Vec::new();
        };
        let (against, mut contrasts) = (self.level(first, factor), Vec::<Contrast>::new());
        for group in groups {
            let (bases, others): (Vec<&Choice>, Vec<_>) =
                group.iter().partition(|it| self.level(it, factor) == against);
            for (choice, base) in
                others.iter().flat_map(|choice| bases.iter().map(move |base| (choice, base)))
            {
                let (level, pair) = (self.level(choice, factor), [choice.variant, base.variant]);
                match contrasts.iter_mut().find(|contrast| contrast.level == level) {
                    Some(contrast) => contrast.pairs.push(pair),
                    None => contrasts.push(Contrast {
                        factor: factor.into(),
                        level,
                        against: against.clone(),
                        with: chain[1..].iter().map(|&option| option.into()).collect(),
                        pairs: vec![pair],
                    }),
                }
            }
        }
        contrasts
    }

    /// By each factor that takes numbers.
    pub fn curves(&self) -> Vec<(String, Vec<Curve>)> {
        let curves_of = |factor: &str| {
            let curve = |group: Vec<&Choice>| {
                let number =
                    |choice| self.level(choice, factor).parse().ok().filter(|it: &f64| it.is_finite());
                let mut curve =
                    Curve::from_iter(group.into_iter().filter_map(|it| Some((number(it)?, it.variant))));
                curve.arrange_by(|a, b| a.0.total_cmp(&b.0));
                (curve.len() > 1).then_some(curve)
            };
            let curves = Vec::from_iter(self.groups(&[factor]).into_iter().filter_map(curve));
            (!curves.is_empty()).then(|| (factor.into(), curves))
        };
        // Threads have plots of their own.
        self.names().into_iter().filter(|&name| name != "threads").filter_map(curves_of).collect()
    }
}
