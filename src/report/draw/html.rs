//! Builds a page that needs no other file. Every method takes plain text, and escapes it.

use unicode_width::UnicodeWidthStr;

use super::chart::Figure;
use super::svg::{self, escape};
use super::table::{Cell, Column, Table};
use crate::words::with_code;

pub(crate) struct Page {
    title: String,
    /// What comes before the list of contents.
    opening: String,
    sections: Vec<Section>,
}

struct Section {
    heading: String,
    body: String,
}

impl Page {
    pub fn new(title: &str) -> Self {
        Self { title: escape(title), opening: String::new(), sections: Vec::new() }
    }

    fn body(&mut self) -> &mut String {
        self.sections.last_mut().map_or(&mut self.opening, |section| &mut section.body)
    }

    fn add(&mut self, markup: String) {
        self.body().extend([&markup, "\n"]);
    }

    /// Starts a section. The list of contents goes before the first one.
    pub fn section(&mut self, heading: &str) {
        self.sections.push(Section { heading: escape(heading), body: String::new() });
    }

    pub fn paragraph(&mut self, text: &str) {
        self.add(format!("<p>{}</p>", prose(text)));
    }

    pub fn headline(&mut self, text: &str) {
        self.add(format!("<p class=\"headline\">{}</p>", prose(text)));
    }

    pub fn warning(&mut self, text: &str) {
        self.add(format!("<p class=\"warning\">{}</p>", prose(text)));
    }

    pub fn note(&mut self, text: &str) {
        self.add(format!("<p class=\"note\">{}</p>", prose(text)));
    }

    /// Text that shows once the reader asks for it.
    pub fn fold(&mut self, summary: &str, text: &str) {
        self.add(format!(
            "<details class=\"note\"><summary>{}</summary><p>{}</p></details>",
            escape(summary),
            prose(text)
        ));
    }

    /// `svg` is markup that a canvas has drawn.
    pub fn picture(&mut self, svg: &str) {
        self.add(format!("<div class=\"picture\">{svg}</div>"));
    }

    /// Sets a figure beside all that the page has so far, so that the first screen holds both.
    pub fn lead_with(&mut self, figure: Option<&Figure>) {
        let answer = std::mem::take(&mut self.opening);
        self.opening = format!("<div class=\"lead\"><div>\n{answer}</div>\n");
        self.figures(figure, usize::MAX);
        self.add("</div>".into());
    }

    pub fn listing(&mut self, text: &str) {
        self.add(format!("<pre>{}</pre>", escape(text)));
    }

    /// Sets figures side by side, where there is room, while they fit in `most_bytes`. A note
    /// names the files of the others.
    pub fn figures<'a>(&mut self, figures: impl IntoIterator<Item = &'a Figure>, most_bytes: usize) {
        let (mut shown, mut left_out) = (String::new(), Vec::new());
        for figure in figures {
            let (picture, file) = (svg::draw(&figure.chart), format!("plots/{}.svg", figure.name));
            if shown.len() + picture.len() > most_bytes {
                left_out.push(file);
                continue;
            }
            let (caption, file) = (prose(&figure.caption), escape(&file));
            shown += &format!(
                "<figure>\n{picture}<figcaption>{caption} <code>{file}</code></figcaption>\n</figure>\n"
            );
        }
        self.add(format!("<div class=\"figures\">\n{shown}</div>"));
        if !left_out.is_empty() {
            self.note(&format!("Not shown here: {}.", left_out.join(", ")));
        }
    }

    pub fn table(&mut self, table: &Table) {
        let row = |cells: &[Cell]| {
            let holds_names = table.columns.iter().map(|column| column.holds_names);
            String::from_iter(cells.iter().zip(holds_names).map(|(cell, is_name)| table_cell(cell, is_name)))
        };
        let mut markup = format!(
            "<div class=\"scroll\"><table style=\"--characters:{}\">\n<thead><tr>",
            characters_across(table)
        );
        for column in &table.columns {
            let class = if column.holds_names { " class=\"name\"" } else { "" };
            markup += &format!("<th{class}>{}</th>", breakable(&column.title));
        }
        markup += "</tr></thead>\n<tbody>\n";
        for (place, cells) in table.rows.iter().enumerate() {
            let class = if table.is_grouped && !table.starts_group(place) { " class=\"same\"" } else { "" };
            markup += &format!("<tr{class}>{}</tr>\n", row(cells));
        }
        markup += "</tbody>\n";
        if let Some(total) = &table.total {
            markup += &format!("<tfoot><tr>{}</tr></tfoot>\n", row(total));
        }
        self.add(markup + "</table></div>");
        table.notes.iter().for_each(|note| self.note(note));
        if table.columns.iter().any(|column| column.meaning.is_some()) {
            self.fold("What the columns mean", &table.definitions());
        }
    }

    pub fn finish(self) -> String {
        let Self { title, opening, sections } = self;
        let (mut contents, mut rest) = (String::new(), String::new());
        for (Section { heading, body }, number) in sections.into_iter().zip(1..) {
            contents += &format!("<li><a href=\"#part-{number}\">{heading}</a></li>\n");
            rest += &format!("<h2 id=\"part-{number}\">{heading}</h2>\n{body}");
        }
        if !contents.is_empty() {
            contents = format!("<nav><h2>Contents</h2>\n<ol>\n{contents}</ol></nav>\n");
        }
        let (style, script) = (include_str!("page.css"), include_str!("page.js"));
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title} · idalab</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
             <h1>{title}</h1>\n{opening}{contents}{rest}<script>\n{script}</script>\n</body>\n</html>\n"
        )
    }
}

/// Running text, in which backticks enclose code.
fn prose(text: &str) -> String {
    with_code(text, escape, |code| format!("<code>{code}</code>"))
}

/// How wide a table is if its titles are broken into words, by which the type is chosen for print.
fn characters_across(table: &Table) -> usize {
    const GAP: usize = 2;
    let width = |(place, column): (usize, &Column)| {
        let cells = table.rows.iter().chain(&table.total).map(|row| row[place].text.as_str());
        GAP + cells.chain(column.title.split([' ', '+'])).map(UnicodeWidthStr::width).max().unwrap_or(0)
    };
    table.columns.iter().enumerate().map(width).sum()
}

/// A long variant may wrap before each option.
fn breakable(text: &str) -> String {
    escape(text).replace('+', "<wbr>+")
}

fn table_cell(cell: &Cell, is_name: bool) -> String {
    let text = if is_name { breakable(&cell.text) } else { escape(&cell.text) };
    let text = if cell.is_strong { format!("<strong>{text}</strong>") } else { text };
    // The script reads a plain number from the text itself.
    let is_plain = cell.text.replace(',', "").parse::<f64>().is_ok();
    match cell.value {
        _ if is_name => format!("<td class=\"name\">{text}</td>"),
        Some(value) if !is_plain => format!("<td data-value=\"{value:.4e}\">{text}</td>"),
        _ => format!("<td>{text}</td>"),
    }
}
