//! Cells as numbers.

/// A whole number in digits alone. One too large to hold becomes one that every limit refuses.
pub(crate) fn number(word: &str) -> Option<usize> {
    (!word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| word.parse().unwrap_or(usize::MAX))
}

/// A number with a point or a sign. Without either, `12e3` is a run of hexadecimal digits.
pub(crate) fn float(word: &str) -> Option<f64> {
    word.contains(['.', '+', '-']).then(|| word.parse().ok())?
}

/// Only a small one, since a large one is a run of digits that a spreadsheet has rounded.
pub(crate) fn whole_float(word: &str) -> Option<usize> {
    const LARGEST: f64 = 1e5;
    let value = float(word)?;
    (value.fract() == 0.0 && value.is_sign_positive() && value < LARGEST).then_some(value as usize)
}

/// The number of `4` or `4.0`.
pub(super) fn whole(word: &str) -> Option<usize> {
    number(word).or_else(|| whole_float(word))
}

/// The two numbers of `3x4`.
pub(crate) fn shape(word: &str) -> Option<(usize, usize)> {
    let (rows, cols) = word.split_once(['x', 'X', '×'])?;
    number(rows.trim()).zip(number(cols.trim()))
}

/// Whether the cells run like `3 4 5`, `A B C` or `col1 col2 col3`.
pub(crate) fn counts_up(cells: &[impl AsRef<str>]) -> bool {
    let place = |cell: &str| {
        let digits = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
        whole(digits).or_else(|| cell.chars().last().map(|letter| letter as usize))
    };
    let follows = |before: &str, after: &str| place(before).map(|n| n.saturating_add(1)) == place(after);
    cells.windows(2).all(|pair| follows(pair[0].as_ref(), pair[1].as_ref()))
}
