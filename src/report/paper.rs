//! `paper/*.tex`: each table and figure in a file of its own, and `main.tex`, which shows them all.

use super::draw::chart::Figure;
use super::draw::pgf;
use super::draw::table::Table;
use super::draw::tex::{self, escape};
use crate::Result;
use crate::error::refuse;
use crate::experiment::folder::ReportFiles;
use crate::words::{unknown, with_code};

const STAMP: &str =
    "% Written by idalab report, which may replace or remove this file unless you change it.\n";
/// How the names of the tables' files start.
const TABLE_KIND: &str = "table-";
/// A table with more lines than this would not fit in a column, and goes on in another file.
const MOST_LINES: usize = 44;

const PREAMBLE: &str = r"\documentclass[twocolumn]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[textwidth=6.85in, columnsep=0.25in, textheight=9.4in]{geometry}
\usepackage{float}
% The tables and figures need these three.
\usepackage{booktabs}
\usepackage{graphicx}
\usepackage{pgfplots}
\pgfplotsset{compat=1.16}
\raggedbottom
\sloppy
\begin{document}
";

/// A table or a figure.
struct Exhibit {
    name: String,
    environment: &'static str,
    caption: String,
    body: String,
}

pub(crate) struct Paper<'a> {
    pub title: String,
    pub paragraphs: Vec<String>,
    pub tables: Vec<&'a Table>,
    pub figures: &'a [Figure],
}

impl Paper<'_> {
    /// `only` names the tables and figures to write, or the start of their names. None means all.
    pub fn add_to(&self, files: &mut ReportFiles, only: &[String]) -> Result<()> {
        let mut add =
            |name: &str, body: &str| files.add(&format!("paper/{name}.tex"), [STAMP, body].concat());
        let mut exhibits = Vec::from_iter(self.tables.iter().copied().flat_map(table_exhibits));
        exhibits.extend(self.figures.iter().map(|figure| Exhibit {
            name: figure.name.clone(),
            environment: "figure",
            caption: format!("{}. {}", figure.chart.title, figure.caption),
            body: pgf::draw(&figure.chart),
        }));

        let is_called = |exhibit: &Exhibit, typed: &String| {
            let start = format!("{}-", typed.trim().to_lowercase().trim_end_matches(".tex"));
            [&exhibit.name, exhibit.name.trim_start_matches(TABLE_KIND)]
                .iter()
                .any(|name| format!("{name}-").starts_with(&start))
        };
        if let Some(typed) = only.iter().find(|typed| !exhibits.iter().any(|it| is_called(it, typed))) {
            let names = Vec::from_iter(exhibits.iter().map(|it| it.name.as_str()));
            refuse!(
                "--only: {} (there are {})",
                unknown("table or figure", typed, names.iter().copied()),
                names.join(", ")
            );
        }
        exhibits.retain(|exhibit| only.is_empty() || only.iter().any(|typed| is_called(exhibit, typed)));

        let mut main = format!("{PREAMBLE}\\section*{{\\raggedright {}}}\n", prose(&self.title));
        for paragraph in &self.paragraphs {
            main += &format!("{{\\raggedright {}\\par}}\\medskip\n\n", prose(paragraph));
        }
        for Exhibit { name, environment, caption, body } in &exhibits {
            let (path, caption) = (add(name, body), prose(caption));
            let file = path.trim_start_matches("paper/");
            main += &format!(
                "\\begin{{{environment}}}[H]\n\\centering\n\\input{{{file}}}\n\\caption[]{{\\footnotesize {caption}}}\n\\end{{{environment}}}\n\n"
            );
        }
        main += "\\end{document}\n";
        add("main", &main);
        Ok(())
    }
}

/// Running text, in which a variant's name may break before an option.
fn prose(text: &str) -> String {
    with_code(text, escape, |code| format!(r"\texttt{{{code}}}")).replace('+', r"\allowbreak+")
}

/// A table without its details, in as many parts as it needs.
fn table_exhibits(whole: &Table) -> Vec<Exhibit> {
    let mut table = whole.clone();
    table.keep_columns(|_, column| !column.is_detail);
    let mut parts = vec![Vec::new()];
    let mut lines = 0;
    for (place, row) in table.rows.iter().enumerate() {
        // A group has a heading, and a part is better ended between two groups.
        let height = tex::lines_of(&table, row) + 2 * usize::from(table.starts_group(place));
        let room = if table.starts_group(place) { MOST_LINES * 3 / 4 } else { MOST_LINES };
        if lines + height > room {
            parts.push(Vec::new());
            lines = 0;
        }
        lines += height;
        parts.last_mut().expect("there is a first part").push(row.clone());
    }
    let (count, total) = (parts.len(), table.total.take());
    let exhibit = |(rows, number)| {
        table.rows = rows;
        table.total = total.clone().filter(|_| number == count);
        let (ending, caption) = match number {
            1 => {
                (String::new(), format!("{}. {} {}", table.title, table.definitions(), table.notes.join(" ")))
            }
            _ => (format!("-{number}"), format!("{}, continued.", table.title)),
        };
        Exhibit {
            name: format!("{TABLE_KIND}{}{ending}", table.name),
            environment: "table",
            caption,
            body: tex::table(&table),
        }
    };
    parts.into_iter().zip(1..).map(exhibit).collect()
}
