//! Writes one board's part of a proof file.

use std::fmt::Write;

use crate::flood::learn::ProofLog;
use crate::flood::regions::Regions;
use crate::flood::{Answer, Board};

pub(crate) fn certificate(number: u64, board: &Board, answer: &Answer, log: ProofLog) -> String {
    let claim = if answer.optimal { "optimum" } else { "at-least" };
    let moves = board.spell(answer.outcome.moves.as_deref().unwrap_or_default(), " ");
    let mut text = format!("board {number} {}\nmoves {moves}", board.fingerprint());
    text.truncate(text.trim_end().len());
    let _ = writeln!(text, "\n{claim} {}", answer.outcome.lower_bound);

    let regions = Regions::new(board);
    let in_reading_order = regions.places_in_reading_order();
    let (mut digits, mut number) = (vec![0; regions.len().div_ceil(4)], itoa::Buffer::new());
    log.for_each_needed(|lemma| {
        digits.fill(0);
        lemma.for_each_region(|region| {
            let place = in_reading_order[region];
            digits[place / 4] |= 8 >> (place % 4);
        });
        digits.iter_mut().for_each(|digit| *digit = b"0123456789abcdef"[usize::from(*digit)]);
        text.extend([
            "nogood ",
            number.format(lemma.slack),
            " ",
            str::from_utf8(&digits).expect("it is ASCII"),
        ]);
        for premise in lemma.premises {
            text.extend([" ", number.format(premise + 1)]);
        }
        text.push('\n');
    });
    text + "end\n"
}
