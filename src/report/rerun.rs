//! The command that runs one instance of a report again.

use super::study::Study;
use crate::text;

/// The tables of the plans' sets, which a sweep has written out one by one.
pub(super) struct Reruns<'a> {
    study: &'a Study<'a>,
    /// By source.
    sets: Vec<Vec<toml::Value>>,
}

impl<'a> Reruns<'a> {
    pub fn new(study: &'a Study<'a>) -> Self {
        let sets_in = |folder: &std::path::Path| {
            let plan = text::read(&folder.join("plan.toml"), text::MAX_FILE_BYTES).ok()?;
            plan.parse::<toml::Table>().ok()?.remove("sets")?.try_into().ok()
        };
        Self {
            study,
            sets: study
                .results
                .sources
                .iter()
                .map(|source| sets_in(&source.folder).unwrap_or_default())
                .collect(),
        }
    }

    /// It runs the baseline, or else the first variant there that is no other program.
    pub fn command(&self, set: usize, board: u32) -> Option<String> {
        let (study, results) = (self.study, self.study.results);
        let (set, domain) = (&results.sets[set], word(&results.domain.name)?);
        let is_ours = |&it: &usize| !study.is_program(it) && results.variants[it].spelling.retired.is_none();
        let mut ours = [study.baseline].into_iter().chain(study.variants()).filter(is_ours);
        let (variant, run) = match ours.find_map(|it| Some((&results.variants[it], set.run(it, board)?))) {
            Some((variant, run)) => (Some(variant), run),
            None => (None, set.runs.iter().flatten().find(|run| run.board == board)?),
        };
        // The counts of a search that fills its memory depend on its threads.
        let has_threads = variant.is_some_and(|it| it.facts.fills_memory && it.spelling.threads.is_none());
        let variant = variant.map_or("best", |variant| &variant.origin.1);
        let design = &results.sources[usize::from(run.source)].manifest.as_ref()?.design;
        let name = &design.sets.iter().find(|stored| stored.identity == set.identity)?.name;
        let mut solve = format!("idalab solve --domain {domain} --variant {}", word(variant)?);
        let limits = set.limits?;
        solve.extend(limits.nodes.map(|nodes| format!(" --node-limit {nodes}")));
        solve.extend(limits.time.map(|time| format!(" --time-limit {}", time.as_secs_f64())));
        solve.extend(has_threads.then(|| format!(" --threads {}", run.threads)));
        if limits.memory != crate::search::Limits::default().memory {
            solve += &format!(" --memory {}", limits.memory);
        }
        let mut tables = self.sets[usize::from(run.source)].iter().filter_map(toml::Value::as_table);
        let Some(table) = tables.find(|table| table.get("name").and_then(toml::Value::as_str) == Some(name))
        else {
            // A puzzle that the plan itself holds is named by its text.
            return Some(format!("echo {} | {solve}", word(name)?)).filter(|_| !design.frogs.is_empty());
        };
        let mut generate = format!("idalab generate --domain {domain} --board {board}");
        for (key, value) in table {
            let value = value.as_array().and_then(|values| values.first()).unwrap_or(value);
            let value = value.as_str().map_or_else(|| value.to_string(), String::from);
            let option = format!(" --option {}", word(&format!("{key}={value}"))?);
            match (key.as_str(), table.contains_key("input")) {
                ("name" | "boards" | "variants" | "node_limit" | "time_limit", _) => {}
                ("input", _) => solve += &format!(" --board {board} {}", word(&value)?),
                ("size" | "colors" | "seed", false) => generate += &format!(" --{key} {}", word(&value)?),
                (_, true) => solve += &option,
                (_, false) => [&mut generate, &mut solve].into_iter().for_each(|command| *command += &option),
            }
        }
        Some(if table.contains_key("input") { solve } else { format!("{generate} | {solve}") })
    }
}

fn word(text: &str) -> Option<String> {
    shlex::try_quote(text).ok().filter(|_| !text.contains(char::is_control)).map(String::from)
}
