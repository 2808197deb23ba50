//! What won and by how much, in sentences.

mod phrases;
mod ranking;

use ranking::{Duel, Ranking};

use super::comparison::{Contest, Pair};
use super::metric::Metric;
use super::numbers::{listed, percent, short};
use super::study::Study;
use super::threads::Family;
use crate::words::{counted, grouped};

/// At most this many variants outside the ranking get a paragraph, and as many studies of threads.
const MOST_OF_A_KIND: usize = 8;

/// Ratios of the two counts of nodes that differ by more than this factor tell different stories.
const DISAGREEMENT: f64 = 1.2;

/// The headline, and then the evidence, a paragraph at a time.
pub(super) fn verdict(study: &Study, families: &[Family]) -> Vec<String> {
    let Some(ranking) = Ranking::new(study) else { return Vec::new() };
    let mut paragraphs = vec![headline(study, &ranking)];

    let faster_rival = ranking.faster_rival();
    for duel in &ranking.duels {
        let role = match Some(duel.pair.against) {
            rival if rival == Some(study.baseline) => "the baseline ",
            rival if rival == ranking.runner_up && ranking.equals().any(|equal| Some(equal) == rival) => "",
            rival if rival == ranking.runner_up => "the runner-up ",
            rival if rival == faster_rival => "",
            _ => continue,
        };
        paragraphs.push(evidence(duel, role));
    }

    let (described, omitted) = ranking.outsiders.split_at(ranking.outsiders.len().min(MOST_OF_A_KIND));
    paragraphs
        .extend(described.iter().map(|&variant| outsider(Pair::pooled(study, variant, ranking.leader))));
    if !omitted.is_empty() {
        paragraphs
            .push(format!("The tables have {} outside the ranking.", counted(omitted.len(), "more variant")));
    }
    paragraphs.extend(families.iter().take(MOST_OF_A_KIND).filter_map(speedup));
    if families.len() > MOST_OF_A_KIND {
        let omitted = counted(families.len() - MOST_OF_A_KIND, "more variant");
        paragraphs.push(format!("The tables have the speed-up of {omitted}."));
    }

    let absent = study.variants().filter(|&variant| !study.has_rows(variant));
    let absent = listed(absent.map(|variant| study.name(variant)));
    if !absent.is_empty() {
        paragraphs.push(format!("There are no rows of {absent}."));
    }
    paragraphs.extend(inexact_in_ranking(study, &ranking));
    paragraphs.extend(uncounted_beams(study));
    paragraphs.extend(repeated_instances(study));
    paragraphs
}

fn inexact_in_ranking(study: &Study, ranking: &Ranking) -> Option<String> {
    let ranked = ranking.duels.iter().map(|duel| duel.pair.against).chain([ranking.leader]);
    let names = listed(ranked.filter(|&variant| !study.is_exact(variant)).map(|variant| study.name(variant)));
    (!names.is_empty())
        .then(|| format!("Not exact, so that solutions may cost more than the optimum: {names}."))
}

fn uncounted_beams(study: &Study) -> Option<String> {
    let has_beam = |&variant: &usize| {
        study.has_rows(variant)
            && study.results.variants[variant].spelling.has_option("learn")
            && study.results.variants[variant].spelling.has_option("jump")
    };
    let names = listed(study.variants().filter(has_beam).map(|variant| study.name(variant)));
    let counts_nodes = matches!(study.metric, Metric::Nodes | Metric::Expanded | Metric::Generated);
    (counts_nodes && !names.is_empty())
        .then(|| format!("The beam of {names} is not counted in its nodes. The metric `work` counts it."))
}

/// Why the verdict counts fewer instances than the sets have.
fn repeated_instances(study: &Study) -> Option<String> {
    let repeats = |variant| study.results.runs_of(variant).count() - study.pool.of(variant).len();
    let repeats = study.variants().map(repeats).max().filter(|&repeats| repeats > 0)?;
    Some(format!(
        "Comparisons take each {} once, and so leave out {}.",
        study.noun(),
        counted(repeats, "repeat")
    ))
}

fn headline(study: &Study, ranking: &Ranking) -> String {
    let (name, metric) = (study.name(ranking.leader), study.metric.noun());
    let coverage = phrases::coverage(study, ranking.leader);
    if ranking.duels.is_empty() {
        return format!("{name} {coverage}.");
    }
    if study.pool.coverage(ranking.leader) == 0 {
        return format!("No variant won: none in the ranking solved any {}.", study.noun());
    }
    if ranking.equals().next().is_some() {
        let names =
            listed([ranking.leader].into_iter().chain(ranking.equals()).map(|variant| study.name(variant)));
        return format!("A tie for first: {names} were equal on {metric}, and each {coverage}.");
    }
    let stronger = ranking.duels.iter().filter(|duel| duel.on_metric.is_lost());
    let undecided = match listed(stronger.map(|duel| study.name(duel.pair.against))) {
        stronger if stronger.is_empty() => format!(
            "No clear winner: {name} ranks first and {coverage}, but does not beat every other on {metric} in the sign test."
        ),
        stronger => format!(
            "No clear winner: {name} {coverage}, but lost to {stronger} on {metric} in the sign test."
        ),
    };
    let rival = match &ranking.outsiders[..] {
        [] => "rival",
        others if study.is_exact(ranking.leader) && !others.iter().any(|&other| study.is_exact(other)) => {
            "exact rival"
        }
        _ => "ranked rival",
    };
    match (ranking.has_winner(), ranking.faster_rival().map(|rival| study.name(rival))) {
        (true, None) => format!("{name} won: it {coverage}, and beat each {rival} on {metric}."),
        (true, Some(faster)) => format!(
            "{name} won on {metric} but lost on time: it {coverage} and beat each {rival} on that, yet {faster} was faster."
        ),
        (false, None) => undecided,
        (false, Some(faster)) => format!("{undecided} It lost on time to {faster}."),
    }
}

/// How the leader did against a rival: on the metric, by estimates, on time and on cost.
fn evidence(duel: &Duel, role: &str) -> String {
    let pair = duel.pair;
    let Pair { study, variant: leader, against: rival, .. } = pair;
    let mut clauses = Vec::new();
    let [ours, theirs] = pair.coverage();
    if ours != theirs {
        clauses.push(format!("{} {} to {}", phrases::finished(pair), study.instances(ours), grouped(theirs)));
    }
    clauses.extend(phrases::margin(pair, study.metric, &duel.on_metric));
    clauses.extend(phrases::record(&duel.on_metric));
    if clauses.is_empty() {
        clauses.push(format!("cannot be compared on any {}", study.noun()));
    }

    let (rival_name, leader_name) = (study.name(rival), study.name(leader));
    let mut sentences = vec![format!("Against {role}{rival_name}, {leader_name} {}.", clauses.join("; "))];
    sentences.extend(other_count(pair));
    if study.metric == Metric::Nodes
        && let Some(margin) = phrases::estimated_margin(pair)
    {
        sentences.push(format!("By sampled estimates, which no test uses, it {margin}."));
    }
    if study.metric != Metric::Seconds
        && let Some(margin) = phrases::margin(pair, Metric::Seconds, &duel.on_time)
        && let Some(record) = phrases::record(&duel.on_time)
    {
        sentences.push(format!("It {margin}; {record}."));
    }
    if study.metric != Metric::Length && !(study.is_exact(leader) && study.is_exact(rival)) {
        sentences.extend(phrases::cost_of_solutions(pair));
    }
    sentences.join(" ")
}

/// The count of nodes that is not the metric, if it disagrees with the one that is.
fn other_count(pair: Pair) -> Option<String> {
    let other = match pair.study.metric {
        Metric::Nodes => Metric::Expanded,
        Metric::Expanded => Metric::Nodes,
        _ => return None,
    };
    let (chosen, ratio) = (pair.ratio(pair.study.metric)?, pair.ratio(other)?);
    let disagrees =
        (ratio / chosen).ln().abs() > DISAGREEMENT.ln() || ratio.total_cmp(&1.0) != chosen.total_cmp(&1.0);
    let is_fair = [pair.variant, pair.against].iter().all(|&side| pair.study.ranks(side, other));
    let margin = phrases::margin(pair, other, &Contest::default()).filter(|_| disagrees && is_fair)?;
    Some(format!("By the other count, it {margin}."))
}

/// Why a variant is outside the ranking, and how it did against the leader on what both have.
fn outsider(pair: Pair) -> String {
    let Pair { study, variant, against: leader, .. } = pair;
    let name = study.name(variant);
    let mut sentences = Vec::new();
    if study.is_exact(leader) && !study.is_exact(variant) {
        sentences.push(format!("{name} is not exact."));
    } else if study.metric == Metric::Memory && study.is_program(variant) {
        sentences.push(format!(
            "{name} is not ranked, since its memory is that of a whole process, and ours only the search's."
        ));
    } else {
        sentences.push(format!("{name} is not ranked, since it has no figure for {}.", study.metric.noun()));
    }
    sentences.push(format!("It {}.", phrases::coverage(study, variant)));

    let metric = study.metric_between(variant, leader);
    let mut contest = pair.contest(metric);
    Contest::correct([&mut contest].into_iter());
    if let Some(margin) = phrases::margin(pair, metric, &contest) {
        sentences.push(format!("Against {}, it {margin}.", study.name(leader)));
    }
    if !study.is_exact(variant) {
        sentences.extend(phrases::cost_of_solutions(pair));
    }
    sentences.join(" ")
}

/// What the most threads gave.
fn speedup(family: &Family) -> Option<String> {
    let most = family.members.last()?;
    let (threads, search, scaling) = (most.threads, &family.search, &most.scaling);
    let speedup = short(scaling.time.ratio?) + &phrases::interval(scaling.time.shown_interval());
    let efficiency = percent(scaling.efficiency?);
    let overhead = scaling.overhead.map(|share| format!(", with a search overhead of {}", percent(share)));
    Some(format!(
        "On {threads} threads, {search} had a speed-up of {speedup} and an efficiency of {efficiency}{}.",
        overhead.unwrap_or_default()
    ))
}
