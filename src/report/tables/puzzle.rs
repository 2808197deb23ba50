//! The tables about the puzzle itself.

use crate::report::analysis::MOST_ROWS;
use crate::report::draw::table::{Cell, Column, Table};
use crate::report::growth::Line;
use crate::report::hardness::Hardness;
use crate::report::numbers::{short, with_commas};
use crate::report::study::Study;
use crate::words::grouped;

pub(super) fn growth(study: &Study, lines: &[Line]) -> Table {
    let columns = vec![
        Column::names("quantity"),
        Column::numbers("colours"),
        Column::numbers("sides")
            .meaning("the same for all variants, and below any at which a limit left a value unknown"),
        Column::numbers("n").detail(),
        Column::numbers("slope").meaning(format!(
            "against the side, of the optimum or of a variant's log10 of {}",
            study.metric.definition()
        )),
        Column::numbers("95% interval"),
    ];
    let row = |line: &Line| {
        let ([first, last], interval) = (line.span(), line.fit.interval);
        let quantity = line.variant.map_or("optimum".into(), |variant| {
            format!("log10 {}, {}", study.metric.name(), study.label(variant))
        });
        vec![
            Cell::text(with_commas([&quantity, &line.rules])),
            Cell::number(line.colors.map(|colors| colors as f64), grouped),
            Cell::number(Some(last as f64), |_| format!("{first}–{last}")),
            Cell::number(Some(line.instances() as f64), grouped),
            Cell::number(Some(line.fit.slope), short),
            Cell::number(interval.map(|[low, _]| low), |_| {
                interval.unwrap_or_default().map(short).join(" to ")
            }),
        ]
    };
    let mut table = Table::new("growth", "Growth", columns, lines.iter().take(MOST_ROWS).map(row).collect());
    table.note_cut(MOST_ROWS, lines.len(), "rows; growth.csv has all");
    Table { is_grouped: true, ..table }
}

pub(super) fn hardness(study: &Study, all: &[Hardness]) -> Table {
    let mut columns = vec![Column::names("set"), Column::names("variant")];
    columns.extend([
        Column::numbers("by optimum"),
        Column::numbers("by gap").meaning("the optimum less the root's estimate"),
        Column::numbers("by regions"),
        Column::numbers("by solutions").meaning("the number of optimal ones"),
    ]);
    let row = |hardness: &Hardness| {
        let runs = study.results.sets[hardness.set].runs[hardness.variant].len();
        let cell = |(instances, correlation)| {
            Cell::number(correlation, |it| format!("{}{it:.2}", if instances < runs { "*" } else { "" }))
        };
        let names = [study.set_name(hardness.set), study.label(hardness.variant)].map(Cell::text);
        names.into_iter().chain(hardness.features.map(cell)).collect()
    };
    let known = Vec::from_iter(
        all.iter().filter(|it| it.features.iter().any(|(_, correlation)| correlation.is_some())),
    );
    let title = format!("What makes {}s hard", study.noun());
    let mut table =
        Table::new("hardness", &title, columns, known.iter().copied().take(MOST_ROWS).map(row).collect());
    table.notes.push(format!("Each figure is a rank correlation with {}.", study.metric.definition()));
    table.explain_marks(&[('*', "Of the finished runs only, which are the easier ones.")]);
    table.note_cut(MOST_ROWS, known.len(), "rows; hardness.csv has all");
    Table { is_grouped: true, ..table }
}
