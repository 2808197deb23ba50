//! The pieces of which the verdict's sentences are made.

use crate::lab::RunStatus;
use crate::report::comparison::{Contest, FEWEST_FOR_INTERVAL, Pair};
use crate::report::metric::Metric;
use crate::report::numbers::{p_value, roughly, short};
use crate::report::study::Study;
use crate::words::grouped;

/// How to say that a variant had less, as much or more of a metric.
struct Wording {
    verb: &'static str,
    less: &'static str,
    same: &'static str,
    more: &'static str,
    /// Which count is meant.
    scope: String,
}

impl Wording {
    fn of(metric: Metric) -> Self {
        let [verb, less, same, more] = match metric {
            Metric::Nodes | Metric::Expanded => ["expanded", "fewer nodes", "as many nodes", "more nodes"],
            Metric::Generated => ["generated", "fewer nodes", "as many nodes", "more nodes"],
            Metric::Work => ["did", "less work", "as much work", "more work"],
            Metric::Seconds => ["was", "faster", "as fast", "slower"],
            Metric::Memory => ["held", "less memory", "as much memory", "more memory"],
            Metric::Counter(_) => ["counted", "fewer", "as many", "more"],
            Metric::Length => ["found", "cheaper solutions", "solutions as cheap", "dearer solutions"],
        };
        let scope = match metric {
            Metric::Nodes => " before the last iteration".into(),
            Metric::Expanded | Metric::Generated => " in all iterations".into(),
            Metric::Counter(_) => format!(" `{}`", metric.noun()),
            _ => String::new(),
        };
        Self { verb, less, same, more, scope }
    }

    /// For the ratio 0.25, "expanded 4 times fewer nodes".
    fn say(&self, ratio: f64, spell: fn(f64) -> String) -> String {
        let (factor, direction) = if ratio < 1.0 { (1.0 / ratio, self.less) } else { (ratio, self.more) };
        if spell(factor) == spell(1.0) {
            return format!("{} {}{}", self.verb, self.same, self.scope);
        }
        format!("{} {} times {direction}{}", self.verb, spell(factor), self.scope)
    }
}

/// "solved 18 of 20 boards".
pub(super) fn coverage(study: &Study, variant: usize) -> String {
    let runs = || study.pool.runs(variant);
    let solved = runs().filter(|run| run.is_solved()).count();
    let solved = format!("solved {} of {}", grouped(solved), study.instances(runs().count()));
    match runs().filter(|run| run.status == RunStatus::Unsolvable).count() {
        0 => solved,
        unsolvable => format!("{solved} and proved {} unsolvable", grouped(unsolvable)),
    }
}

/// The verb for runs that gave an answer, which may be that there is no solution.
pub(super) fn finished(pair: Pair) -> &'static str {
    if pair.runs().flatten().any(|run| run.status == RunStatus::Unsolvable) { "finished" } else { "solved" }
}

/// " (95% interval 2 to 4)", or nothing.
pub(super) fn interval(ends: Option<[f64; 2]>) -> String {
    ends.map(|[low, high]| format!(" (95% interval {} to {})", short(low), short(high))).unwrap_or_default()
}

/// "expanded 3 times fewer nodes (95% interval 2 to 4) on the 20 boards that both solved".
/// No side is ahead where the interval holds 1. Times are noisy, so for them the `contest` must show it too.
pub(super) fn margin(pair: Pair, metric: Metric, contest: &Contest) -> Option<String> {
    let (ratio, compared) = (pair.ratio(metric)?, pair.values(metric).count());
    let ends = pair.interval(metric).filter(|_| compared as u64 >= FEWEST_FOR_INTERVAL);
    let is_shown = if ratio < 1.0 { contest.is_won() } else { contest.is_lost() };
    let fails_test = metric == Metric::Seconds && !is_shown;
    let spans_one = ends.is_some_and(|[low, high]| low < 1.0 && 1.0 < high);
    if fails_test || spans_one {
        let alike = if compared == pair.both_finished() { "" } else { " where the two compare" };
        let test = if fails_test { " by the sign test" } else { "" };
        let instances = pair.study.instances(compared);
        return Some(format!(
            "did not clearly differ in {}{test}, with a ratio of {}{} on {instances}{alike}",
            metric.noun(),
            short(ratio),
            interval(ends)
        ));
    }
    // The factor in the sentence is at least 1, and its interval turns over with it.
    let ends = ends.map(|[low, high]| if ratio < 1.0 { [1.0 / high, 1.0 / low] } else { [low, high] });
    let ends = ends.filter(|&ends| ends != [1.0; 2]);
    let which = match compared == pair.both_finished() {
        true => format!("that both {}", finished(pair)),
        false => "where the two compare".into(),
    };
    let (amount, instances) = (Wording::of(metric).say(ratio, short), pair.study.instances(compared));
    Some(format!("{amount}{} on the {instances} {which}", interval(ends)))
}

/// "expanded ~300 times fewer nodes on 20 boards", if some run has only an estimate.
pub(super) fn estimated_margin(pair: Pair) -> Option<String> {
    let estimated = pair.estimated_ratio()?;
    let amount = Wording::of(Metric::Nodes).say(estimated.ratio, roughly);
    Some(format!("{amount} on {}", pair.study.instances(estimated.compared)))
}

/// "won 18, tied 0 and lost 2 (p = 0.001)".
pub(super) fn record(contest: &Contest) -> Option<String> {
    let [wins, ties, losses] = contest.score.counts().map(grouped);
    // The ratio before it leaves these out, so the two counts would seem to disagree.
    let stopped = match contest.score.total().saturating_sub(contest.compared) {
        0 => String::new(),
        stopped => format!(", counting {} where a stopped run was already behind", grouped(stopped)),
    };
    Some(format!("won {wins}, tied {ties} and lost {losses}{stopped} (p = {})", p_value(contest.p_holm?)))
}

/// "Its solutions were 1.200 times as long."
pub(super) fn cost_of_solutions(pair: Pair) -> Option<String> {
    let has_unit_costs = pair.runs().flatten().all(|run| run.cost == run.length);
    let adjective = if has_unit_costs { "long" } else { "costly" };
    Some(format!("Its solutions were {:.3} times as {adjective}.", pair.cost_ratio()?))
}
