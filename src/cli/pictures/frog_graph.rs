//! The positions of a small frog puzzle as a graph, in SVG or in Graphviz's DOT.

use super::{layout, terminal};
use crate::frogs::graph::{Graph, Role, Vertex};
use crate::report::draw::canvas::Canvas;

/// More than this cannot be read on a page.
pub const MOST_POSITIONS: u64 = 500;
/// In pixels.
const UNIT: f64 = 3.6;
const SPACE_BESIDE: f64 = 12.0;
const LAYER_HEIGHT: f64 = 34.0;
const MARGIN: f64 = 14.0;
const LEGEND_WIDTH: f64 = 450.0;

struct Style {
    color: &'static str,
    thickness: f64,
    /// Tells dead ends apart without colour.
    dashes: &'static str,
}

fn style(role: Role) -> Style {
    match role {
        Role::Solution => Style { color: "#117733", thickness: 2.4, dashes: "none" },
        Role::DeadEnd => Style { color: "#aa2233", thickness: 1.4, dashes: "3 2" },
        Role::Other => Style { color: "#aaaaaa", thickness: 1.0, dashes: "none" },
    }
}

fn edge_style(is_on_solution: bool) -> Style {
    style(if is_on_solution { Role::Solution } else { Role::Other })
}

fn frame(canvas: &mut Canvas, (x, y): (f64, f64), (width, height): (f64, f64), role: Role) {
    const PADDING: f64 = 2.5;
    let Style { color, thickness, dashes } = style(role);
    let (x, y, width, height) = (x - PADDING, y - PADDING, width + 2.0 * PADDING, height + 2.0 * PADDING);
    canvas.element(format_args!(
        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="3" fill="white" stroke="{color}" stroke-width="{thickness}" stroke-dasharray="{dashes}"/>"#
    ));
}

pub fn svg(Graph { vertices, edges }: &Graph, title: &str) -> String {
    let depths = Vec::from_iter(vertices.iter().map(|vertex| vertex.depth));
    let places = layout::places(&depths, &Vec::from_iter(edges.iter().map(|edge| (edge.from, edge.to))));
    let (width, height) = (
        vertices[0].picture.width() as f64 * UNIT,
        (vertices[0].picture.rows.len() * vertices[0].picture.row_height) as f64 * UNIT,
    );
    let graph_width = places.iter().copied().fold(0.0, f64::max) * (width + SPACE_BESIDE) + width;
    let left = MARGIN + (LEGEND_WIDTH - graph_width).max(0.0) / 2.0;
    let corner = |vertex: usize| {
        (left + places[vertex] * (width + SPACE_BESIDE), MARGIN + depths[vertex] as f64 * LAYER_HEIGHT)
    };

    let mut canvas = Canvas::default();
    let (solution_edges, others): (Vec<_>, Vec<_>) = edges.iter().partition(|edge| edge.is_on_solution);
    for edge in others.into_iter().chain(solution_edges) {
        let (Style { color, thickness, .. }, (from, to)) =
            (edge_style(edge.is_on_solution), (corner(edge.from), corner(edge.to)));
        let (x1, y1, x2, y2) = (from.0 + width / 2.0, from.1 + height, to.0 + width / 2.0, to.1);
        // A move within one layer swings below it.
        let (y2, bend) = if from.1 == to.1 { (y1, y1 + LAYER_HEIGHT / 2.0) } else { (y2, (y1 + y2) / 2.0) };
        canvas.element(format_args!(
            r#"<path d="M{x1:.1} {y1:.1}C{x1:.1} {bend:.1} {x2:.1} {bend:.1} {x2:.1} {y2:.1}" fill="none" stroke="{color}" stroke-width="{thickness}"/>"#
        ));
    }
    for (place, Vertex { picture, role, .. }) in vertices.iter().enumerate() {
        frame(&mut canvas, corner(place), (width, height), *role);
        canvas.picture(picture, corner(place), UNIT);
    }
    let legend_top = MARGIN + (1 + depths.iter().max().unwrap_or(&0)) as f64 * LAYER_HEIGHT;
    let legend_left = MARGIN + (graph_width - LEGEND_WIDTH).max(0.0) / 2.0;
    let entries =
        [(Role::Solution, "on a solution"), (Role::DeadEnd, "dead end"), (Role::Other, "other position")];
    for ((role, meaning), column) in entries.into_iter().zip(0..) {
        let x = legend_left + f64::from(column) * LEGEND_WIDTH / 3.0;
        let count = vertices.iter().filter(|vertex| vertex.role == role).count();
        frame(&mut canvas, (x, legend_top), (14.0, height), role);
        canvas.text((x + 24.0, legend_top + height / 2.0), 12.0, "start", &format!("{meaning} ({count})"));
    }
    canvas.finish(title, graph_width.max(LEGEND_WIDTH) + 2.0 * MARGIN, legend_top + height + MARGIN)
}

pub fn dot(Graph { vertices, edges }: &Graph, title: &str, is_undirected: bool) -> String {
    let mut text =
        format!("digraph frogs {{\n  label=\"{title}: solutions are bold, and dead ends dashed\"\n");
    text += "  node [shape=box, fontname=monospace, height=0.3]\n";
    if is_undirected {
        text += "  edge [dir=none]\n";
    }
    for (place, Vertex { picture, role, .. }) in vertices.iter().enumerate() {
        let (Style { color, thickness, .. }, label) =
            (style(*role), terminal::text(picture, false).trim_end().replace(' ', "").replace('\n', r"\n"));
        let line = if *role == Role::DeadEnd { "dashed" } else { "solid" };
        text += &format!(
            "  {place} [label=\"{label}\", color=\"{color}\", penwidth={thickness}, style={line}]\n"
        );
    }
    for edge in edges {
        let Style { color, thickness, .. } = edge_style(edge.is_on_solution);
        text += &format!("  {} -> {} [color=\"{color}\", penwidth={thickness}]\n", edge.from, edge.to);
    }
    text + "}\n"
}
