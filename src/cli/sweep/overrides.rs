//! How the flags of `sweep` override its plan.

use std::path::Path;

use super::Sweep;
use crate::error::refuse;
use crate::experiment::Plan;
use crate::experiment::plan::{RandomBoards, SetGroup, Source};
use crate::flood::Registry;
use crate::{Error, Result};

impl Sweep {
    pub(super) fn plan(&self, registry: &Registry) -> Result<Plan> {
        let mut plan =
            self.plan.as_ref().map_or_else(|| self.built_in(registry), |path| read_plan(path, registry))?;
        self.override_sets(&mut plan.groups)?;
        if !self.variants.is_empty() {
            let variants = self.variants.iter().map(|text| registry.variant(text));
            plan.variants = variants.collect::<Result<_>>().map_err(|error| error.within("--variants"))?;
            plan.baseline.take_if(|baseline| !plan.variants.contains(baseline));
        }
        if let Some(text) = &self.baseline {
            plan.baseline = Some(registry.variant(text).map_err(|error| error.within("--baseline"))?);
        }
        plan.limits = self.search.limits(plan.limits);
        Ok(plan)
    }

    fn names_random_boards(&self) -> bool {
        !self.size.is_empty() || !self.colors.is_empty()
    }

    /// The built-in plan, less what would surprise someone who asks for other work.
    fn built_in(&self, registry: &Registry) -> Result<Plan> {
        let mut plan = Plan::built_in(registry)?;
        let has_own_boards = self.names_random_boards() || !self.input.is_empty();
        if has_own_boards {
            plan.frogs.clear();
        }
        if !self.variants.is_empty() {
            plan.limits.nodes = None;
        }
        let has_other_boards =
            self.boards.is_some() || self.seed.is_some() || self.board_options.origin.is_some();
        if has_own_boards || has_other_boards || !self.variants.is_empty() || self.search.has_limits() {
            plan.name = None;
        }
        Ok(plan)
    }

    fn override_sets(&self, groups: &mut Vec<SetGroup>) -> Result<()> {
        let group = |source| SetGroup { name: None, source, origin: None };
        let is_random = |group: &SetGroup| matches!(group.source, Source::Random(_));
        if !self.input.is_empty() {
            groups.retain(|group| is_random(group) && self.names_random_boards());
            groups.push(group(Source::Files { paths: self.input.clone(), format: None }));
        }
        if !groups.iter().any(is_random) {
            if self.names_random_boards() {
                groups.push(group(Source::Random(RandomBoards::default())));
            } else if self.boards.is_some() || self.seed.is_some() {
                refuse!(
                    "--boards and --seed are for random boards, and this sweep has none; add --size, or leave them out"
                );
            }
        }
        if self.board_options.format.is_some() && groups.iter().all(is_random) {
            refuse!("--format is for board files, and this sweep has none; add --input, or leave it out");
        }
        for group in groups {
            group.origin = self.board_options.origin.or(group.origin);
            match &mut group.source {
                Source::Files { format, .. } => *format = self.board_options.format.or(*format),
                Source::Random(random) => {
                    // A name such as "small" would no longer be true.
                    group.name.take_if(|_| self.names_random_boards());
                    if !self.size.is_empty() {
                        random.sizes.clone_from(&self.size);
                    }
                    if !self.colors.is_empty() {
                        random.colors.clone_from(&self.colors);
                    }
                    random.boards = self.boards.unwrap_or(random.boards);
                    random.seed = self.seed.unwrap_or(random.seed);
                }
            }
        }
        Ok(())
    }
}

fn read_plan(path: &Path, registry: &Registry) -> Result<Plan> {
    Plan::read(path, registry).map_err(|error| match path.extension() {
        Some(extension) if extension.eq_ignore_ascii_case("toml") => error,
        _ => Error::Input(format!(
            "{error}\nThis was taken for a plan. Board files go after --input, and lists take commas."
        )),
    })
}
