//! How the optimum and the effort grow with the side: the rows of `growth.csv`.

use super::numbers::field;
use super::pool::Pool;
use super::stats::{self, Fit};
use super::study::Study;
use crate::experiment::folder::rows::{as_text, or_empty};
use crate::experiment::results::SetResults;
use crate::sorting::Arrange;

pub(super) const COLUMNS: &str = "quantity,variant,colors,slope,low,high,first_side,last_side,boards,rules";

/// The values of all the instances of one side.
pub(super) struct Side {
    pub side: u64,
    pub values: Vec<f64>,
}

pub(super) struct Line {
    /// Whose effort it is, as a logarithm. Without one it is the optimum.
    pub variant: Option<usize>,
    pub colors: Option<u64>,
    /// Empty unless the sets differ in them.
    pub rules: String,
    /// At least two, in ascending order.
    pub sides: Vec<Side>,
    pub fit: Fit,
}

/// The finished runs of a size are its easier ones, so a line ends before the first side that lacks a value.
fn whole_sides(sides: impl Iterator<Item = (u64, Option<Vec<f64>>)>) -> Vec<Side> {
    let whole = sides.map_while(|(side, values)| Some(Side { side, values: values? }));
    whole.filter(|side| !side.values.is_empty()).collect()
}

fn line(variant: Option<usize>, (colors, rules): (Option<u64>, &str), sides: Vec<Side>) -> Option<Line> {
    let points = sides.iter().flat_map(|it| it.values.iter().map(|&value| [it.side as f64, value]));
    Some(Line { variant, colors, rules: rules.into(), fit: stats::fit(&Vec::from_iter(points))?, sides })
}

/// Those of the optimum come first.
pub(super) fn lines(study: &Study) -> Vec<Line> {
    let (metric, kins, mut lines) = (study.metric, study.kins(), Vec::new());
    let families = kins.iter().flat_map(|kin| {
        let by_colors = kin.families(study, |set| set.colors, SetResults::side).into_iter();
        by_colors.map(|(colors, sets_by_side)| ((colors, &*kin.rules), sets_by_side))
    });
    for (family, sets_by_side) in families {
        let pools = Vec::from_iter(
            sets_by_side.into_iter().map(|(side, sets)| (side, Pool::new(study.results, sets))),
        );
        let optima = |pool: &Pool| {
            pool.least(|run| run.optimum()).into_iter().map(|optimum| optimum.map(f64::from)).collect()
        };
        lines.extend(line(None, family, whole_sides(pools.iter().map(|(side, pool)| (*side, optima(pool))))));
        let efforts = |variant: usize| {
            let of = |pool: &Pool| {
                pool.runs(variant).map(|run| Some(metric.shifted(metric.measured(run)?).log10())).collect()
            };
            (variant, whole_sides(pools.iter().map(|(side, pool)| (*side, of(pool)))))
        };
        let ranked = study.variants().filter(|&variant| study.ranks(variant, metric));
        let fitted = Vec::from_iter(ranked.map(efforts).filter(|(_, sides)| sides.len() > 1));
        // Slopes stand side by side, and growth is no straight line. So all are fitted over the same sides.
        let is_common = |side: &u64| fitted.iter().all(|(_, sides)| sides.iter().any(|it| it.side == *side));
        let common = Vec::from_iter(pools.iter().map(|(side, _)| *side).filter(is_common));
        for (variant, mut sides) in fitted {
            sides.retain(|it| common.contains(&it.side));
            lines.extend(line(Some(variant), family, sides));
        }
    }
    lines.arrange(|line| line.variant);
    lines
}

impl Line {
    pub fn span(&self) -> [u64; 2] {
        [self.sides[0].side, self.sides[self.sides.len() - 1].side]
    }

    pub fn instances(&self) -> usize {
        self.sides.iter().map(|side| side.values.len()).sum()
    }

    pub fn fields(&self, study: &Study) -> Vec<String> {
        let quantity = self.variant.map_or("optimum", |_| study.metric.name());
        let variant = self.variant.map_or("", |variant| &study.results.variants[variant].name);
        let mut fields = vec![
            quantity.into(),
            as_text(variant).into(),
            or_empty(self.colors),
            field(Some(self.fit.slope)),
        ];
        fields.extend([0, 1].map(|end| field(self.fit.interval.map(|ends| ends[end]))));
        fields.extend(self.span().map(|side| side.to_string()));
        fields.extend([self.instances().to_string(), as_text(&self.rules).into()]);
        fields
    }
}
