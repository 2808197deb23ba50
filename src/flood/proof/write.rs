//! Writes one board's part of a proof file.

use std::fmt::Write;

use crate::bits::ones;
use crate::flood::learn::ProofLog;
use crate::flood::regions::Regions;
use crate::flood::{Answer, Board};

pub(crate) fn certificate(
    number: u64,
    board: &Board,
    regions: &Regions,
    answer: &Answer,
    log: ProofLog,
) -> String {
    let claim = if answer.optimal { "optimum" } else { "at-least" };
    let moves = board.spell(answer.outcome.moves.as_deref().unwrap_or_default(), " ");
    let mut text = format!("board {number} {}\nmoves {moves}", board.fingerprint());
    text.truncate(text.trim_end().len());
    let _ = writeln!(text, "\n{claim} {}", answer.outcome.lower_bound);

    let in_reading_order = regions.places_in_reading_order();
    for lemma in log.trim() {
        let mut digits = vec![0; regions.len().div_ceil(4)];
        for (index, &word) in lemma.words.iter().enumerate() {
            for place in ones(word).map(|bit| in_reading_order[index * 64 + bit]) {
                digits[place / 4] |= 8 >> (place % 4);
            }
        }
        let _ = write!(text, "nogood {} ", lemma.slack);
        text.extend(digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)));
        for premise in lemma.premises {
            let _ = write!(text, " {}", premise + 1);
        }
        text.push('\n');
    }
    text + "end\n"
}
