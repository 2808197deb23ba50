//! The choice between the readings of a file.

use super::List;
use super::count::Count;
use super::cursor::{Lists, ReadLists};
use super::reading::{Reading, Top};
use super::scan::Scanner;
use super::words::without_comment;
use crate::error::refuse;
use crate::input::{Line, number};
use crate::lab::{Census, Options, Puzzle};
use crate::{Error, Result};

/// The lists at the top of a file that say which readings could apply.
const SAMPLE: usize = 64;

/// The one reading under which the whole file holds.
pub(in crate::lab) fn choose<P: Puzzle>(
    text: &str,
    options: &Options,
    read: &ReadLists<P>,
) -> Result<(Reading, Census)> {
    let sample = Vec::from_iter(Scanner::new(text, options, false).map_while(Result::ok).take(SAMPLE));
    let (mut waiting, mut chosen) = (candidates(text, options, &sample), None::<(Reading, Census)>);
    // Where no reading holds, the one that got furthest is most likely the one that was meant.
    let mut furthest = None::<((u64, usize), Error)>;
    let texts = |reading| {
        let mut lists = Lists::new(text, options, reading);
        std::iter::from_fn(move || lists.next_instance(read)?.ok().map(|puzzle| puzzle.to_string()))
    };
    while let Some(reading) = waiting.pop() {
        // A size before each list may be chance, unless the file ends as a judge's does.
        let is_guess = reading.skipped > 0 && reading.top != Top::Header && options.get("skip").is_none();
        if is_guess && chosen.is_some() && !sample.last().is_some_and(List::is_zero) {
            continue;
        }
        let mut lists = Lists::new(text, options, reading);
        let fault = std::iter::from_fn(|| lists.next_instance(read)).find_map(Result::err);
        waiting.extend(
            (lists.has_met_extra && !reading.is_extra_last)
                .then_some(Reading { is_extra_last: true, ..reading }),
        );
        let progress = (lists.census.count, lists.lines.map_or(0, |(_, last)| last));
        match (fault, &chosen) {
            (Some(fault), _) if furthest.as_ref().is_none_or(|(most, _)| progress > *most) => {
                furthest = Some((progress, fault))
            }
            (None, None) if lists.census.count > 0 => {
                chosen = Some((reading, Census { skipped: lists.scanner.skipped, ..lists.census }))
            }
            (None, Some((first, _))) if !texts(*first).eq(texts(reading)) => {
                let (line, one, other) = (
                    sample.first().map_or(1, |list| list.line),
                    first.against(reading),
                    reading.against(*first),
                );
                refuse!("line {line}: the file has two readings, so choose one: {one}, or {other}");
            }
            _ => {}
        }
    }
    match (chosen, furthest) {
        (None, Some((_, fault))) => Err(fault),
        (chosen, _) => Ok(chosen.unwrap_or_default()),
    }
}

/// The plainest is the last.
fn candidates(text: &str, options: &Options, sample: &[List]) -> Vec<Reading> {
    let index_columns = match sample {
        [head, row, ..] if !head.is_nested => {
            Line::new(0, &head.text).index_columns(&Line::new(0, &row.text))
        }
        _ => None,
    };
    let numbers_columns = |head: &List| {
        let is_exported = !head.text.trim().contains(' ') && !head.is_nested;
        is_exported
            && head.filled().nth(1).is_some()
            && head.filled().zip(0..).all(|(cell, place)| number(cell) == Some(place))
    };
    // `1 2` is a stack of pancakes, and would be a pointless count.
    let is_count = |count: Count| !matches!(count.numbers[..], [0..=1, 0..=2] | [0..=2, 0..=1]);
    let tops = match (options.get("top"), sample) {
        (Some("instance"), _) => &[Top::Instance][..],
        (Some("count"), _) => &[Top::Count],
        (Some(_), _) => &[Top::Header],
        _ if index_columns.is_some() => &[Top::Header],
        (_, [head, _, ..]) if numbers_columns(head) => &[Top::Header, Top::Instance],
        (_, [head, _, ..]) if Count::of(head, true).is_some_and(is_count) => &[Top::Count, Top::Instance],
        _ => &[Top::Instance],
    };
    let is_open = |line: &str| without_comment(line, false) != without_comment(line, true);
    let hashes = match options.get("hash") {
        None if text.contains('#') && text.lines().any(is_open) => &[true, false][..],
        Some("cell") => &[true],
        _ => &[false],
    };
    let lists = || sample.iter().filter(|list| list.cells.len() > 1);
    let has_sizes = sample.len() > 1
        && lists().count() > 0
        && lists().all(|list| number(&list.cells[0]) == Some(list.trimmed().len() - 1));
    let mut readings = Vec::new();
    for is_sized in [true, false].into_iter().filter(|&is_sized| !is_sized || has_sizes) {
        for (&top, &is_hash_a_cell) in tops.iter().flat_map(|top| hashes.iter().map(move |hash| (top, hash)))
        {
            let shown = index_columns.filter(|_| top == Top::Header).unwrap_or(is_sized.into());
            let skipped = options.get("skip").and_then(number).unwrap_or(shown);
            readings.push(Reading { top, is_extra_last: false, skipped, is_hash_a_cell });
        }
    }
    readings
}
