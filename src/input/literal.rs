//! Lists as Python, NumPy, MATLAB, Rust and C write them, turned into JSON on the same lines.

use serde_json::Value;
use serde_json::value::RawValue;

use crate::Result;
use crate::error::refuse;

pub(crate) const OPENING: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSING: [char; 3] = [']', ')', '}'];
/// Deeper brackets are no file of instances.
pub(super) const DEEPEST: usize = 16;

/// Takes the list with which `rest` starts. Items that all have keys make an object.
pub(super) fn take_as_json(rest: &mut &str, depth: usize) -> Result<String> {
    let opening = &rest[..1];
    if depth > DEEPEST {
        refuse!("these brackets are nested past the limit of {DEEPEST}");
    }
    *rest = &rest[1..];
    // Each item has the line ends that came before it.
    let (mut items, mut line_ends, mut key) = (Vec::<(Option<String>, String)>::new(), String::new(), None);
    let mut awaits_item = true;
    loop {
        let Some(first) = rest.chars().next() else { refuse!("this `{opening}` is never closed") };
        let item = match first {
            _ if rest.starts_with("# ") || rest.starts_with("//") => {
                *rest = rest.trim_start_matches(|c| c != '\n');
                continue;
            }
            _ if OPENING.contains(&first) => take_as_json(rest, depth + 1)?,
            ',' if awaits_item => "\"\"".into(),
            _ if first.is_whitespace() || ",:=])}".contains(first) => {
                *rest = &rest[first.len_utf8()..];
                match first {
                    '\n' => line_ends.push('\n'),
                    ',' => awaits_item = true,
                    ':' | '=' => key = items.pop().map(|(_, name)| name),
                    _ if CLOSING.contains(&first) => break,
                    _ => {}
                }
                continue;
            }
            _ => match take_word(rest, first) {
                // The name of a function, as in `array([1, 2])`.
                word if rest.starts_with(OPENING) && word.starts_with(char::is_alphabetic) => continue,
                word => as_scalar(word),
            },
        };
        items.push((key.take(), std::mem::take(&mut line_ends) + &item));
        awaits_item = false;
    }
    let is_object = items.iter().all(|(key, _)| key.is_some());
    let items = items.into_iter().map(|(key, value)| {
        let Some(key) = key else { return value };
        let name = key.trim_start();
        let entry =
            format!("{}{}:{value}", &key[..key.len() - name.len()], Value::from(name.trim_matches('"')));
        if is_object { entry } else { format!("{{{entry}}}") }
    });
    let items = Vec::from_iter(items).join(",") + &line_ends;
    Ok(if is_object { format!("{{{items}}}") } else { format!("[{items}]") })
}

/// A string with its quotes, a `;`, or else as far as the next space or mark.
fn take_word<'a>(rest: &mut &'a str, first: char) -> &'a str {
    let end = match first {
        '"' | '\'' => {
            rest[1..].find([first, '\n']).map(|at| at + 1 + usize::from(rest[1 + at..].starts_with(first)))
        }
        ';' => Some(1),
        _ => rest.find(|c: char| c.is_whitespace() || ",;:=[](){}".contains(c)),
    };
    let word;
    (word, *rest) = rest.split_at(end.unwrap_or(rest.len()));
    word
}

fn as_scalar(word: &str) -> String {
    let is_json = serde_json::from_str::<&RawValue>(word).is_ok();
    if is_json { word.into() } else { Value::from(word.trim_matches(['"', '\''])).to_string() }
}
