//! IDA*'s tree for each bound, in SVG or in Graphviz's DOT. The trees grow from left to right.

use super::terminal;
use crate::lab::{Instance, Picture};
use crate::report::draw::canvas::Canvas;
use crate::search::trace::{Fate, Traced, TracedPass};
use crate::words::counted;

/// More than this, over all bounds, cannot be read.
pub const MOST_NODES: usize = 400;
/// In pixels.
const PICTURE_SIDE: f64 = 54.0;
const FONT: f64 = 11.0;
const CHARACTER_WIDTH: f64 = 6.6;
const PADDING: f64 = 4.0;
const GAP_ACROSS: f64 = 26.0;
const GAP_DOWN: f64 = 6.0;
const MARGIN: f64 = 14.0;
const HEADING_HEIGHT: f64 = 34.0;
const NARROWEST: f64 = 640.0;
const KEY: &str =
    "Bold: the solution. Dashed: cut, since f is above the bound. Dotted: made, but never reached.";

struct Style {
    color: &'static str,
    thickness: f64,
    dashes: &'static str,
    /// As Graphviz calls those dashes.
    line: &'static str,
}

fn style(fate: Fate) -> Style {
    match fate {
        Fate::OnSolution => Style { color: "#117733", thickness: 2.6, dashes: "none", line: "solid" },
        Fate::Expanded => Style { color: "#333333", thickness: 1.0, dashes: "none", line: "solid" },
        Fate::Cut => Style { color: "#aa2233", thickness: 1.0, dashes: "5 3", line: "dashed" },
        Fate::Waiting => Style { color: "#777777", thickness: 1.0, dashes: "1 3", line: "dotted" },
    }
}

pub struct SearchTree<'a> {
    instance: &'a dyn Instance,
    title: String,
    passes: Vec<TracedPass<String>>,
}

/// The moves since its parent, and its values.
fn lines_of(node: &Traced<String>, pass: &TracedPass<String>) -> [String; 2] {
    let before = node.parent.map_or(0, |parent| pass.nodes[parent].path.len());
    let moves = format!(
        "{}{}",
        if node.parent.is_some() { "move" } else { "start" },
        format!(" {}", node.path[before..].trim()).trim_end()
    );
    [moves, format!("g={} h={} f={}", node.cost, node.estimate, node.cost + node.estimate)]
}

fn heading(pass: &TracedPass<String>) -> String {
    let has_children =
        |place| pass.nodes.get(place + 1).is_some_and(|next: &Traced<String>| next.parent == Some(place));
    let expanded = (0..pass.nodes.len())
        .filter(|&place| pass.nodes[place].fate == Fate::Expanded || has_children(place));
    format!("Bound {}: {} expanded", pass.bound, counted(expanded.count(), "node"))
}

/// For each node its depth and its row. A node shares the row of its first child.
fn places(pass: &TracedPass<String>) -> Vec<[usize; 2]> {
    let mut places: Vec<[usize; 2]> = Vec::new();
    for (place, node) in pass.nodes.iter().enumerate() {
        places.push(node.parent.map_or([0, 0], |parent| {
            [places[parent][0] + 1, places[place - 1][1] + usize::from(parent + 1 != place)]
        }));
    }
    places
}

impl<'a> SearchTree<'a> {
    pub fn new(instance: &'a dyn Instance, variant: &str, passes: Vec<TracedPass<String>>) -> Self {
        Self { instance, title: format!("IDA* under {variant}"), passes }
    }

    fn picture(&self, node: &Traced<String>) -> Option<Picture> {
        self.instance.pictures(&node.path)?.pop()
    }

    /// The width of one of a picture's columns, and the size of a node's box.
    fn measures(&self) -> (f64, [f64; 2]) {
        let lines =
            self.passes.iter().flat_map(|pass| pass.nodes.iter().flat_map(|node| lines_of(node, pass)));
        let text_width = lines.map(|line| line.chars().count()).max().unwrap_or(0) as f64 * CHARACTER_WIDTH;
        let pictures = Vec::from_iter(
            self.passes.iter().flat_map(|pass| &pass.nodes).filter_map(|node| self.picture(node)),
        );
        let columns = pictures.iter().map(Picture::width).max().unwrap_or(0) as f64;
        let rows =
            pictures.iter().map(|picture| picture.rows.len() * picture.row_height).max().unwrap_or(0) as f64;
        let unit = (PICTURE_SIDE / rows).min(2.0 * PICTURE_SIDE / columns).clamp(1.0, 5.0);
        (unit, [columns * unit + text_width + 3.0 * PADDING, (rows * unit).max(2.4 * FONT) + 2.0 * PADDING])
    }

    pub fn svg(&self) -> String {
        let (mut canvas, (unit, [width, height])) = (Canvas::default(), self.measures());
        canvas.text((MARGIN, MARGIN), 15.0, "start", &self.title);
        canvas.text((MARGIN, MARGIN + 20.0), 12.0, "start", KEY);
        let (mut top, mut right) = (MARGIN + HEADING_HEIGHT, NARROWEST);
        for pass in &self.passes {
            canvas.text((MARGIN, top + HEADING_HEIGHT / 2.0), 14.0, "start", &heading(pass));
            let corner = |[depth, row]: [usize; 2]| {
                (
                    MARGIN + depth as f64 * (width + GAP_ACROSS),
                    top + HEADING_HEIGHT + row as f64 * (height + GAP_DOWN),
                )
            };
            let corners = Vec::from_iter(places(pass).into_iter().map(corner));
            for (node, &(x, y)) in pass.nodes.iter().zip(&corners) {
                let Style { color, thickness, dashes, .. } = style(node.fate);
                let stroke = format!(
                    r#"fill="none" stroke="{color}" stroke-width="{thickness}" stroke-dasharray="{dashes}""#
                );
                if let Some((from_x, from_y)) = node.parent.map(|parent| corners[parent]) {
                    let (start, from, to, turn) =
                        (from_x + width, from_y + height / 2.0, y + height / 2.0, x - GAP_ACROSS / 2.0);
                    canvas.element(format_args!(
                        r#"<path d="M{start:.1} {from:.1}H{turn:.1}V{to:.1}H{x:.1}" {stroke}/>"#
                    ));
                }
                canvas.element(format_args!(
                    r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="4" {stroke}/>"#
                ));
                let picture = self.picture(node);
                picture.iter().for_each(|picture| canvas.picture(picture, (x + PADDING, y + PADDING), unit));
                let text_x = x + 2.0 * PADDING + picture.map_or(0.0, |picture| picture.width() as f64 * unit);
                for (line, offset) in lines_of(node, pass).iter().zip([-0.6, 0.6]) {
                    canvas.text((text_x, y + height / 2.0 + offset * FONT), FONT, "start", line);
                }
                (top, right) = (top.max(y + height), right.max(x + width));
            }
        }
        canvas.finish(&self.title, right + MARGIN, top + MARGIN)
    }

    pub fn dot(&self) -> String {
        let quoted = |text: &str| {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\l"))
        };
        let mut text = format!(
            "digraph tree {{\n  rankdir=LR\n  ordering=out\n  label={}\n",
            quoted(&format!("{}. {KEY}", self.title))
        );
        text += "  node [shape=box, fontname=monospace]\n";
        for (number, pass) in self.passes.iter().enumerate() {
            text += &format!("  subgraph cluster_{number} {{\n    label={}\n", quoted(&heading(pass)));
            for (place, node) in pass.nodes.iter().enumerate() {
                let (Style { color, thickness, line, .. }, [moves, values]) =
                    (style(node.fate), lines_of(node, pass));
                let look = format!("color=\"{color}\", penwidth={thickness}, style={line}");
                let picture =
                    self.picture(node).map(|picture| terminal::text(&picture, false)).unwrap_or_default();
                text += &format!(
                    "    n{number}_{place} [label={}, {look}]\n",
                    quoted(&format!("{moves}\n{picture}{values}\n"))
                );
                text.extend(
                    node.parent
                        .map(|parent| format!("    n{number}_{parent} -> n{number}_{place} [{look}]\n")),
                );
            }
            text += "  }\n";
        }
        text + "}\n"
    }
}
