//! What the keys of an object say, in JSON or in a program's source.

use super::header::names_answer;
use super::words::{all_words, is_list, names_goal};

const SHAPES: [&str; 3] = ["size", "shape", "reshape"];
const ROWS: [&str; 2] = ["rows", "height"];
const COLUMNS: [&str; 3] = ["cols", "columns", "width"];

pub(super) fn names_shape(key: &str) -> bool {
    SHAPES.iter().any(|known| key.trim_start_matches('.').eq_ignore_ascii_case(known))
}

/// Whether a list under this key stands beside an instance, and is none itself.
pub(super) fn is_aside(key: &str) -> bool {
    names_shape(key) || names_answer(key)
}

/// Whether an object may have a list under this key beside that of its instance.
pub(super) fn is_known(key: &str) -> bool {
    is_aside(key) || names_goal(key)
}

/// Such as `2x3`, from `"rows": 2, "cols": 3`.
pub(super) fn shape_in(fields: &str) -> Option<String> {
    let words = Vec::from_iter(all_words(fields));
    let value = |keys: &[&str]| {
        let is_key = |word: &str| keys.iter().any(|key| word.eq_ignore_ascii_case(key));
        words.windows(2).find(|pair| is_key(pair[0]))?[1].parse::<usize>().ok()
    };
    Some(format!("{}x{}", value(&ROWS)?, value(&COLUMNS)?))
}

/// The strings that hold a whole list each, as in `"state": "142305678"`, after their keys if they have any.
pub(super) fn lists_in_strings(fields: &str) -> Vec<(Option<&str>, &str)> {
    let parts = Vec::from_iter(fields.split('"'));
    let key_of = |place: usize| (place > 2 && parts[place - 1].trim() == ":").then(|| parts[place - 2]);
    let strings = (1..parts.len()).step_by(2).map(|place| (key_of(place), parts[place]));
    strings.filter(|&(key, string)| is_list(string) && !key.is_some_and(is_aside)).collect()
}
