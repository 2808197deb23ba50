//! Text and tables for LaTeX.

use unicode_normalization::UnicodeNormalization;

use super::table::{Cell, Column, Table};

/// A name longer than this is broken before its options.
const LONGEST_LINE: usize = 19;
/// About this many characters of a table fit across a column, counting one between its cells.
const COLUMN_CHARACTERS: usize = 58;

/// Users' text as LaTeX prints it. A character that the document's fonts lack shows as its code.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    for character in text.nfc() {
        // Pairs such as `--` and `?\`` would become other signs.
        if "-`',!?".contains(previous) && "-`',".contains(character) {
            escaped += "{}";
        }
        previous = character;
        match character {
            '_' | '%' | '&' | '#' | '$' | '{' | '}' => escaped.extend(['\\', character]),
            // After a line break these would be read as its options.
            '[' | ']' | '*' => escaped.extend(['{', character, '}']),
            '\\' => escaped += r"\textbackslash{}",
            '~' => escaped += r"\textasciitilde{}",
            '^' => escaped += r"\textasciicircum{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '"' => escaped += "{\\string\"}",
            '–' => escaped += r"\textendash{}",
            '…' => escaped += r"\dots{}",
            '≥' => escaped += r"$\geq$",
            '≤' => escaped += r"$\leq$",
            '≈' => escaped += r"$\approx$",
            '†' => escaped += r"\dag{}",
            '‡' => escaped += r"\ddag{}",
            '§' => escaped += r"\S{}",
            'µ' => escaped += r"$\mu$",
            ' '..='}' | 'À'..='ÿ' => escaped.push(character),
            _ if character.is_control() => escaped.push(' '),
            // LaTeX names a command after each character that it can print.
            _ => {
                escaped += &format!(
                    r"{{\ifcsname u8:\detokenize{{{character}}}\endcsname {character}\else[U+{:04X}]\fi}}",
                    u32::from(character)
                );
            }
        }
    }
    escaped
}

/// A number of ours, such as `~3.1e9` or `*12.5`.
fn number(cell: &Cell) -> String {
    let digits = cell.text.trim_start_matches(Cell::MARKS);
    let mark = escape(&cell.text[..cell.text.len() - digits.len()]).replace(r"\textasciitilde{}", r"$\sim$");
    let text = match digits.split_once('e').filter(|_| digits.parse::<f64>().is_ok()) {
        Some((mantissa, power)) => format!(r"${mantissa}{{\cdot}}10^{{{power}}}$"),
        None if digits == Cell::UNKNOWN => "--".into(),
        None => escape(digits),
    };
    if cell.is_strong { format!(r"{mark}\textbf{{{text}}}") } else { mark + &text }
}

fn broken(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for (place, part) in text.split('+').enumerate() {
        let part = if place == 0 { part.into() } else { format!("+{part}") };
        let line = lines.last_mut().expect("there is a first line");
        if place > 0 && line.chars().count() + part.chars().count() > LONGEST_LINE {
            lines.push(part);
        } else {
            *line += &part;
        }
    }
    lines
}

/// How many lines a row of the table takes.
pub(crate) fn lines_of(table: &Table, row: &[Cell]) -> usize {
    let names = row.iter().zip(&table.columns).filter(|(_, column)| column.holds_names);
    names.map(|(cell, _)| broken(&cell.text).len()).max().unwrap_or(1)
}

/// A name, on several lines if it is long. `anchor` is the line that stands level with its row.
fn name(text: &str, anchor: char) -> String {
    match &Vec::from_iter(broken(text).iter().map(|line| escape(line)))[..] {
        [line] => line.clone(),
        lines => format!(r"\begin{{tabular}}[{anchor}]{{@{{}}l@{{}}}}{}\end{{tabular}}", lines.join(r"\\")),
    }
}

/// In characters, with its titles level or else without them.
fn width(table: &Table, with_titles: bool) -> usize {
    let longest_line = |text: &str| broken(text).iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let column_width = |(place, column): (usize, &Column)| {
        let cells = table.rows.iter().map(|row| longest_line(&row[place].text));
        1 + cells.chain(with_titles.then(|| longest_line(&column.title))).max().unwrap_or(0)
    };
    table.columns.iter().enumerate().skip(usize::from(table.is_grouped)).map(column_width).sum()
}

/// A booktabs table. Each group gets a heading. If it is too wide, its titles turn on their side
/// where that helps much, and then it shrinks.
pub(crate) fn table(table: &Table) -> String {
    let first = usize::from(table.is_grouped);
    let columns = &table.columns[first..];
    let is_turned = width(table, true) > COLUMN_CHARACTERS && width(table, false) + 10 < width(table, true);
    let has_room = width(table, !is_turned) + columns.len() <= COLUMN_CHARACTERS;
    let title = |column: &Column| match column.holds_names {
        false if is_turned => format!(r"\rotatebox{{90}}{{{}}}", name(&column.title, 'c')),
        _ => name(&column.title, 'b'),
    };
    let row = |cells: &[Cell]| {
        let cell = |(cell, column): (&Cell, &Column)| {
            if column.holds_names { name(&cell.text, 't') } else { number(cell) }
        };
        Vec::from_iter(cells[first..].iter().zip(columns).map(cell)).join(" & ") + r" \\"
    };

    let alignments =
        String::from_iter(columns.iter().map(|column| if column.holds_names { 'l' } else { 'r' }));
    let mut lines = vec![
        format!(r"{{\footnotesize\setlength{{\tabcolsep}}{{{}pt}}%", if has_room { 4.5 } else { 2.5 }),
        r"\resizebox{\ifdim\width>\columnwidth\columnwidth\else\width\fi}{!}{%".into(),
        format!(r"\begin{{tabular}}{{@{{}}{alignments}@{{}}}}"),
        r"\toprule".into(),
        Vec::from_iter(columns.iter().map(title)).join(" & ") + r" \\",
    ];
    for (place, cells) in table.rows.iter().enumerate() {
        if place == 0 || table.starts_group(place) {
            lines.push(r"\midrule".into());
        }
        if table.starts_group(place) {
            let heading = escape(&cells[0].text);
            lines.push(format!(r"\multicolumn{{{}}}{{@{{}}l}}{{\textit{{{heading}}}}} \\", columns.len()));
        }
        lines.push(row(cells));
    }
    if let Some(total) = &table.total {
        lines.extend([r"\midrule".into(), row(total)]);
    }
    lines.join("\n") + "\n\\bottomrule\n\\end{tabular}}}%\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text() {
        assert_eq!(escape(r"a_%&#${}\input"), r"a\_\%\&\#\$\{\}\textbackslash{}input");
        assert_eq!(escape("[--e\u{301}^^5c\n"), r"{[}-{}-é\textasciicircum{}\textasciicircum{}5c ");
        assert_eq!(escape("日"), r"{\ifcsname u8:\detokenize{日}\endcsname 日\else[U+65E5]\fi}");
    }

    #[test]
    fn numbers_are_set_as_numbers() {
        let spelled = ["~3.1e9", "*1,200", "-", "baseline"].map(|text| number(&Cell::text(text)));
        assert_eq!(spelled, [r"$\sim$$3.1{\cdot}10^{9}$", "{*}1,200", "--", "baseline"]);
    }
}
