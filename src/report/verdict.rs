//! What won and by how much, in sentences, over the instances of all sets together.

use super::comparison::{Contest, FEWEST_FOR_INTERVAL, Pair};
use super::metric::Metric;
use super::numbers::{listed, p_value, percent, short};
use super::study::Study;
use super::threads::Family;
use crate::experiment::results::Ending;
use crate::words::{counted, grouped};

/// At most this many variants outside the ranking get a sentence each.
const MOST_OUTSIDERS: usize = 8;

/// The headline, and then the evidence.
pub(super) fn verdict(study: &Study, families: &[Family]) -> Vec<String> {
    let (contenders, outsiders) = divide(study);
    let Some(leader) = best_of(study, &contenders) else { return Vec::new() };
    let others = Vec::from_iter(contenders.into_iter().filter(|&variant| variant != leader));
    let runner_up = best_of(study, &others);
    let duels = Duel::all(study, leader, &others);
    let quickest = duels
        .iter()
        .filter(|duel| duel.is_lost_on_time())
        .max_by(|a, b| a.slowdown().total_cmp(&b.slowdown()));

    let mut sentences = vec![headline(study, leader, &duels, quickest)];
    for duel in &duels {
        let role = match duel.pair.against {
            rival if rival == study.baseline => "the baseline ",
            rival if Some(rival) == runner_up => "the runner-up ",
            rival if quickest.is_some_and(|quickest| quickest.pair.against == rival) => "",
            _ => continue,
        };
        sentences.push(duel.evidence(role));
    }
    sentences
        .extend(outsiders.iter().take(MOST_OUTSIDERS).map(|&outsider| unranked(study, outsider, leader)));
    if outsiders.len() > MOST_OUTSIDERS {
        let more = counted(outsiders.len() - MOST_OUTSIDERS, "more variant");
        sentences.push(format!("The tables have {more} outside the ranking."));
    }
    sentences.extend(families.iter().take(MOST_OUTSIDERS).filter_map(speedup));
    let absent = Vec::from_iter(study.variants().filter(|&variant| !study.has_rows(variant)));
    if !absent.is_empty() {
        sentences.push(format!(
            "There are no rows of {}.",
            listed(absent.iter().map(|&variant| study.name(variant)))
        ));
    }
    sentences
}

/// The variants that are ranked, and those with rows that cannot be. Exact variants are not ranked
/// with the others on effort.
fn divide(study: &Study) -> (Vec<usize>, Vec<usize>) {
    let metric = study.metric;
    let takes_part = |&variant: &usize| study.has_rows(variant) && !study.is_repeat(variant, metric);
    let only_exact = metric != Metric::Length
        && study.variants().any(|variant| study.is_exact(variant) && study.ranks(variant, metric));
    let is_ranked =
        |&variant: &usize| study.ranks(variant, metric) && (study.is_exact(variant) || !only_exact);
    study.variants().filter(takes_part).partition(is_ranked)
}

fn pair<'a>(study: &'a Study, variant: usize, against: usize) -> Pair<'a> {
    Pair { study, pool: &study.pool, variant, against }
}

/// Each variant in turn challenges the best so far, which finds one that beats all others if there
/// is one. The better of two finished more of the instances that both ran, or else has less of
/// the metric.
fn best_of(study: &Study, variants: &[usize]) -> Option<usize> {
    let mut variants = variants.to_vec();
    // A variant with few rows so far must not lead merely because it comes first.
    variants.sort_by_cached_key(|&variant| std::cmp::Reverse(study.pool.coverage(variant)));
    variants.into_iter().reduce(|best, challenger| {
        let pair = pair(study, challenger, best);
        let [ours, theirs] = pair.coverage();
        let has_less = pair.ratio(study.metric).is_some_and(|ratio| ratio < 1.0);
        if ours > theirs || ours == theirs && has_less { challenger } else { best }
    })
}

fn headline(study: &Study, leader: usize, duels: &[Duel], quickest: Option<&Duel>) -> String {
    let (name, metric, coverage) = (study.name(leader), study.metric.noun(), coverage(study, leader));
    if duels.is_empty() {
        return format!("{name} {coverage}.");
    }
    if study.pool.coverage(leader) == 0 {
        return "No variant won: no run that is ranked finished.".into();
    }
    let has_won = duels.iter().all(|duel| duel.on_metric.is_won());
    let quickest = quickest.map(|duel| study.name(duel.pair.against));
    match (has_won, quickest) {
        (true, None) => format!("{name} won: it {coverage}, and beat each rival on {metric}."),
        (true, Some(rival)) => format!(
            "{name} won on {metric} but lost on time: it {coverage} and beat each rival on {metric}, yet {rival} was faster."
        ),
        (false, rival) => format!(
            "No clear winner: {name} ranks first and {coverage}, but does not beat every other on {metric} in the sign test.{}",
            rival.map(|rival| format!(" It lost on time to {rival}.")).unwrap_or_default()
        ),
    }
}

/// "solved 18 of 20 boards".
fn coverage(study: &Study, variant: usize) -> String {
    let runs = study.pool.runs(variant);
    let solved = runs.clone().filter(|run| run.is_solved()).count();
    let solved = format!("solved {} of {}", grouped(solved), study.instances(runs.clone().count()));
    match runs.filter(|run| run.ending == Ending::Unsolvable).count() {
        0 => solved,
        unsolvable => format!("{solved} and proved {} unsolvable", grouped(unsolvable)),
    }
}

/// The leader against one rival.
struct Duel<'a> {
    pair: Pair<'a>,
    on_metric: Contest,
    on_time: Contest,
}

impl<'a> Duel<'a> {
    /// The duels are one family for Holm's correction.
    fn all(study: &'a Study, leader: usize, rivals: &[usize]) -> Vec<Self> {
        let duel = |&rival: &usize| {
            let pair = pair(study, leader, rival);
            Self { pair, on_metric: pair.contest(study.metric), on_time: pair.contest(Metric::Seconds) }
        };
        let mut duels = Vec::from_iter(rivals.iter().map(duel));
        Contest::correct(duels.iter_mut().map(|duel| &mut duel.on_metric));
        Contest::correct(duels.iter_mut().map(|duel| &mut duel.on_time));
        duels
    }

    /// The leader's time as a multiple of the rival's.
    fn slowdown(&self) -> f64 {
        self.on_time.ratio.unwrap_or(1.0)
    }

    fn is_lost_on_time(&self) -> bool {
        self.pair.study.metric != Metric::Seconds && self.on_time.is_lost() && self.slowdown() > 1.0
    }

    fn evidence(&self, role: &str) -> String {
        let Pair { study, variant: leader, against: rival, .. } = self.pair;
        let mut parts = Vec::new();
        let [ours, theirs] = self.pair.coverage();
        if ours != theirs {
            parts.push(format!("solved {} to {}", study.instances(ours), grouped(theirs)));
        }
        parts.extend(margin(self.pair, study.metric, &self.on_metric));
        parts
            .push(record(&self.on_metric).unwrap_or_else(|| format!("has no {} that decides", study.noun())));
        let mut text =
            format!("Against {role}{}, {} {}.", study.name(rival), study.name(leader), parts.join("; "));
        if study.metric != Metric::Seconds
            && let Some(margin) = margin(self.pair, Metric::Seconds, &self.on_time)
            && let Some(record) = record(&self.on_time)
        {
            text += &format!(" It {margin}; {record}.");
        }
        if study.metric != Metric::Length && !(study.is_exact(leader) && study.is_exact(rival)) {
            text += &cost_of_solutions(self.pair);
        }
        text
    }
}

/// "expanded 3 times fewer nodes (95% interval 2 to 4) on the 20 boards that both solved".
fn margin(pair: Pair, metric: Metric, contest: &Contest) -> Option<String> {
    let ratio = contest.ratio?;
    let interval = pair.interval(metric).filter(|_| contest.compared >= FEWEST_FOR_INTERVAL);
    let (factor, interval) = match interval {
        _ if ratio >= 1.0 => (ratio, interval),
        interval => (1.0 / ratio, interval.map(|[low, high]| [1.0 / high, 1.0 / low])),
    };
    let [less, same, more] = match metric {
        Metric::Nodes | Metric::Expanded | Metric::Generated => {
            ["fewer nodes", "as many nodes", "more nodes"]
        }
        Metric::Work => ["less work", "as much work", "more work"],
        Metric::Seconds => ["faster", "as fast", "slower"],
        Metric::Memory => ["less memory", "as much memory", "more memory"],
        Metric::Length => ["cheaper solutions", "solutions as cheap", "dearer solutions"],
    };
    let verb = match metric {
        Metric::Nodes | Metric::Expanded => "expanded",
        Metric::Generated => "generated",
        Metric::Work => "did",
        Metric::Seconds => "was",
        Metric::Memory => "held",
        Metric::Length => "found",
    };
    let amount = match short(factor).as_str() {
        "1" => same.into(),
        factor => format!("{factor} times {}", if ratio < 1.0 { less } else { more }),
    };
    let interval = interval.map(|ends| format!(" (95% interval {})", ends.map(short).join(" to ")));
    let is_all_solved = contest.compared as usize
        == pair.runs().filter(|runs| runs.iter().all(|run| run.is_finished())).count();
    let which = if is_all_solved { "that both solved" } else { "where the two compare" };
    let instances = pair.study.instances(contest.compared);
    Some(format!("{verb} {amount}{} on the {instances} {which}", interval.unwrap_or_default()))
}

/// "won 18, tied 0 and lost 2 (p = 0.001)".
fn record(contest: &Contest) -> Option<String> {
    let [wins, ties, losses] = contest.score.counts().map(grouped);
    Some(format!("won {wins}, tied {ties} and lost {losses} (p = {})", p_value(contest.p_holm?)))
}

fn cost_of_solutions(pair: Pair) -> String {
    let has_unit_costs = pair.runs().flatten().all(|run| run.cost == run.length);
    let adjective = if has_unit_costs { "long" } else { "costly" };
    pair.cost_ratio()
        .map(|ratio| format!(" Its solutions were {ratio:.3} times as {adjective}."))
        .unwrap_or_default()
}

/// Why a variant is outside the ranking, and how it did against the leader on what both have.
fn unranked(study: &Study, variant: usize, leader: usize) -> String {
    let pair = pair(study, variant, leader);
    let reason = if study.is_exact(variant) || !study.is_exact(leader) || study.metric == Metric::Length {
        format!("is not ranked, since it has no figure for {}", study.metric.noun())
    } else {
        "is not exact".into()
    };
    let mut text = format!("{} {reason}. It {}.", study.name(variant), coverage(study, variant));
    let metric = match study.metric_between(variant, leader) {
        Metric::Length => Metric::Seconds,
        metric => metric,
    };
    if let Some(margin) = margin(pair, metric, &pair.contest(metric)) {
        let counting = if metric == Metric::Expanded { ", counting all iterations" } else { "" };
        text += &format!(" Against {}{counting}, it {margin}.", study.name(leader));
    }
    if !study.is_exact(variant) {
        text += &cost_of_solutions(pair);
    }
    text
}

/// What the most threads gave.
fn speedup(family: &Family) -> Option<String> {
    let most = family.members.last()?;
    let scaling = &most.scaling;
    let interval =
        scaling.time.shown_interval().map(|ends| format!(" (95% interval {})", ends.map(short).join(" to ")));
    let overhead = scaling.overhead.map(|share| format!(", with a search overhead of {}", percent(share)));
    Some(format!(
        "On {} threads, {} had a speed-up of {}{} and an efficiency of {}{}.",
        most.threads,
        family.search,
        short(scaling.time.ratio?),
        interval.unwrap_or_default(),
        percent(scaling.efficiency?),
        overhead.unwrap_or_default()
    ))
}
