//! What won and by how much: one headline, and a table of the rivals.

mod ranking;
mod rivals;

use ranking::{Duel, Ranking};

use super::draw::table::Table;
use super::growth::Line;
use super::metric::Metric;
use super::numbers::{listed, short};
use super::study::Study;
use super::threads::Family;
use crate::lab::RunStatus;
use crate::words::{counted, grouped};

/// A smaller ratio would be printed as 1.
const LEAST_MARGIN: f64 = 1.01;

#[derive(Debug)]
pub(crate) struct Verdict {
    pub headline: String,
    pub table: Table,
}

impl Verdict {
    /// None if there are no rows.
    pub(super) fn of(study: &Study, families: &[Family], lines: &[Line]) -> Option<Self> {
        let ranking = Ranking::new(study)?;
        let speedup = families.first().filter(|_| ranking.duels.is_empty()).and_then(speedup);
        let mut headline = speedup.unwrap_or_else(|| headline(study, &ranking));
        if ranking.duels.is_empty() {
            headline.extend(growth(study, lines.iter().filter(|line| line.variant == Some(ranking.leader))));
        }
        if let Some((rival, ratio)) = ranking.faster_rival().filter(|(_, ratio)| ratio * LEAST_MARGIN <= 1.0)
        {
            headline += &format!(" But {} was {} times faster.", study.name(rival), short(1.0 / ratio));
        }
        Some(Self { headline, table: rivals::table(study, &ranking) })
    }
}

fn headline(study: &Study, Ranking { leader, duels, outsiders }: &Ranking) -> String {
    let (name, runs) = (study.name(*leader), || study.pool.runs(*leader));
    let Some(runner_up) = duels.first() else {
        let solved = grouped(runs().filter(|run| run.is_solved()).count());
        let unsolvable = match runs().filter(|run| run.status == RunStatus::Unsolvable).count() {
            0 => String::new(),
            count => format!(" and proved {} unsolvable", grouped(count)),
        };
        return format!("{name} solved {solved} of {}{unsolvable}.", study.instances(runs().count()));
    };
    if study.pool.coverage(*leader) == 0 {
        return format!("No variant won: none in the ranking solved any {}.", study.noun());
    }
    let (metric, equals) = (study.metric.noun(), duels.iter().filter(|duel| duel.is_tie()));
    let tied = Vec::from_iter([*leader].into_iter().chain(equals.map(|duel| duel.pair.variant)));
    if tied.len() > 1 {
        let is_shared =
            |place| tied.iter().all(|&it| study.pool.run(it, place).is_some_and(|run| run.is_finished()));
        let shared = study.instances((0..study.pool.instances as u32).filter(|&it| is_shared(it)).count());
        let (names, all) =
            (listed(tied.iter().map(|&it| study.name(it))), if tied.len() > 2 { "all" } else { "both" });
        return format!(
            "A tie for first: {names} were equal in {metric} on the {shared} that {all} finished."
        );
    }
    let among = if outsiders.is_empty() { "" } else { " among those ranked" };
    let open =
        duels.iter().find(|duel| duel.on_metric.is_won()).or(duels.iter().find(|it| !it.on_metric.is_lost()));
    let Some(open) = open else { return format!("{name} won{among}: it {}.", margin(runner_up)) };
    let rival = study.name(open.pair.variant);
    match (open.pair.runs().count(), open.on_metric.is_won()) {
        (0, _) => format!("No clear winner: {name} and {rival} ran on no {} in common.", study.noun()),
        (_, true) => {
            format!("No clear winner: {name} {}, but lost on {metric} in the sign test.", margin(open))
        }
        (_, false) => {
            format!("No clear winner: {name} {}, which the sign test does not settle.", margin(open))
        }
    }
}

/// What the leader has over a rival. Every count in it is of the instances that both ran.
fn margin(Duel { pair, on_metric, .. }: &Duel) -> String {
    let (study, rival) = (pair.study, pair.study.name(pair.variant));
    let ([theirs, ours], interval) = (pair.coverage(), on_metric.shown_interval());
    if ours > theirs {
        let shared = study.instances(pair.runs().count());
        return format!("finished {} of {shared}, against {} for {rival}", grouped(ours), grouped(theirs));
    }
    let is_clear = |&ratio: &f64| ratio >= LEAST_MARGIN && interval.is_none_or(|[low, _]| low > 1.0);
    let Some(ratio) = on_metric.ratio.filter(is_clear) else {
        let [behind, _, ahead] = on_metric.score.counts();
        return format!(
            "was ahead of {rival} on {} and behind on {}",
            study.instances(ahead),
            grouped(behind)
        );
    };
    let factor = short(ratio);
    let amount = match study.metric {
        Metric::Nodes | Metric::Expanded => format!("expanded {factor} times fewer nodes"),
        Metric::Generated => format!("generated {factor} times fewer nodes"),
        Metric::Seconds => format!("was {factor} times faster"),
        Metric::Length => format!("found solutions {factor} times cheaper"),
        metric => format!("had {factor} times less {}", metric.noun()),
    };
    format!("{amount} than {rival}{} on {}", in_brackets(interval), study.instances(on_metric.compared))
}

/// How fast a lone variant's effort grows, by the flattest and the steepest of its lines.
fn growth<'a>(study: &Study, lines: impl Iterator<Item = &'a Line> + Clone) -> Option<String> {
    let by_slope = |a: &&Line, b: &&Line| a.fit.slope.total_cmp(&b.fit.slope);
    let (flattest, steepest) = (lines.clone().min_by(by_slope)?, lines.clone().max_by(by_slope)?);
    let rises = |line: &Line| line.fit.interval.is_some_and(|[low, _]| low > 0.0) && line.rules.is_empty();
    let tenfold = |line: &Line| {
        let colors = line.colors.map(|colors| format!(" with {}", counted(colors, "colour")));
        format!("{:.1}{}", 1.0 / line.fit.slope, colors.unwrap_or_default())
    };
    let other = (flattest.colors != steepest.colors).then(|| format!(", and by {}", tenfold(steepest)));
    let (metric, steps) = (study.metric.noun(), tenfold(flattest) + &other.unwrap_or_default());
    let side = if study.results.sets.iter().all(|set| set.side() == set.size) { "size" } else { "side" };
    (study.metric != Metric::Length && lines.clone().all(rises))
        .then(|| format!(" For ten times the {metric}, the {side} grows by {steps}."))
}

/// What the most threads gave, where nothing else is compared.
fn speedup(family: &Family) -> Option<String> {
    let most = family.members.last()?;
    let (factor, interval) =
        (short(most.scaling.time.ratio?), in_brackets(most.scaling.time.shown_interval()));
    Some(format!("On {} threads, {} had a speed-up of {factor}{interval}.", most.threads, family.search))
}

fn in_brackets(interval: Option<[f64; 2]>) -> String {
    interval.map(|ends| format!(" (95% interval {})", ends.map(short).join(" to "))).unwrap_or_default()
}
