//! What a key, a label or the name of a column says about what it holds.

const CELLS: &str = "cells tiles board boards grid grids rows state states stack stacks pancakes puzzle puzzles level \
    levels permutation position positions instance instances matrix field input";
const ANSWERS: &str = "answer answers cost depth explanation flips length moves optimal optimum output path result solution \
    solutions steps";
const LABELS: &str = "case id index label name no number";
const SIZES: &str = "dimensions dims reshape shape side size";
/// A name is that of a goal if one of these begins a word of it.
const GOAL_STEMS: [&str; 2] = ["goal", "target"];
/// So it is with one of these as a whole word, except in a title, where it may mean anything.
const GOAL_WORDS: &str = "final end solved dest destination desired finish to";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Cells,
    Goal,
    /// How an instance is solved.
    Answer,
    Label,
    Size,
    Other,
}

impl Role {
    pub fn of(name: &str) -> Self {
        let parts = name_parts(name);
        let has = |words: &str| parts.iter().any(|part| words.split(' ').any(|word| word == part));
        match parts.len() {
            0 => Self::Other,
            // `depth 12` and `20 moves` label an instance.
            _ if has("output") || has(ANSWERS) && !name.contains(char::is_numeric) => Self::Answer,
            _ if has(SIZES) => Self::Size,
            ..=3 if has_goal_stem(&parts) => Self::Goal,
            ..=2 if has(GOAL_WORDS) => Self::Goal,
            _ if has(LABELS) => Self::Label,
            _ if has(CELLS) || names_start(name) => Self::Cells,
            _ => Self::Other,
        }
    }
}

/// The words of a name in lower case, as in `goalState`, `goal_state` or `Goal state (3x3)`.
pub(crate) fn name_parts(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars().take(200) {
        let starts_word = c.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(starts_word.then_some(' ').into_iter().chain([c]));
    }
    spaced.split(|c: char| !c.is_alphabetic()).filter(|part| part.len() > 1).map(str::to_lowercase).collect()
}

fn has_goal_stem(parts: &[String]) -> bool {
    parts.iter().any(|part| GOAL_STEMS.iter().any(|stem| part.starts_with(stem)))
}

/// For a title or a comment, which may also just speak of a goal, as in `Target depth 6`.
pub(crate) fn only_names_goal(text: &str) -> bool {
    let parts = name_parts(text);
    parts.len() <= 2
        && has_goal_stem(&parts)
        && !text.split([' ', ':']).any(|word| word.parse::<f64>().is_ok())
}

pub(crate) fn names_start(text: &str) -> bool {
    name_parts(text).iter().any(|part| part.starts_with("start") || part.starts_with("init"))
}

/// A name without its number, which is what `Puzzle 1` and `Puzzle 2` share.
pub(crate) fn stem(name: &str) -> String {
    name.replace(char::is_numeric, "")
}
