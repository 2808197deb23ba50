//! Splits one row into cells.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

/// By precedence, since a file split by semicolons may hold decimal commas.
pub(crate) const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// Enough for the largest board with a header and an optimum. Longer rows are cut here, and are
/// still too long for any board.
pub(crate) const MOST_CELLS: usize = (1 << 14) + 8;

pub(crate) type Word<'a> = Cow<'a, str>;

thread_local! {
    /// A reader for each separator. Building one takes far longer than splitting a row.
    static READERS: RefCell<FxHashMap<char, Reader<Cursor<String>>>> = RefCell::default();
}

/// The words of a row, split at the separator that it uses or else at spaces.
pub(crate) fn words(row: &str) -> Vec<Word<'_>> {
    match SEPARATORS.into_iter().find(|&separator| row.contains(separator)) {
        Some(separator) => fields(row, separator),
        None if row.contains('"') => fields(row, ' '),
        None => row.split_whitespace().take(MOST_CELLS).map(Word::from).collect(),
    }
}

/// A row as one CSV record. Spaces as separators part no empty fields.
pub(crate) fn fields(row: &str, separator: char) -> Vec<Word<'static>> {
    // Room for the most cells at their longest, so that a huge row costs little to refuse.
    const MOST_BYTES: usize = MOST_CELLS * 128;
    let end = (MOST_BYTES..row.len()).find(|&at| row.is_char_boundary(at)).unwrap_or(row.len());
    let mut record = StringRecord::with_capacity(end, end / 2 + 1);
    READERS.with_borrow_mut(|readers| {
        let reader = readers.entry(separator).or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder
                .delimiter(separator as u8)
                .has_headers(false)
                .flexible(true)
                .from_reader(Cursor::default())
        });
        *reader.get_mut().get_mut() =
            if separator == ' ' { row[..end].replace(char::is_whitespace, " ") } else { row[..end].into() };
        reader.seek_raw(SeekFrom::Start(0), Position::new()).expect("text in memory can be rewound");
        reader.read_record(&mut record).expect("UTF-8 split at ASCII is UTF-8");
    });
    // CSV keeps the quotes of `a, "b"`, which come after a space.
    let bare = |field: &str| field.trim_matches(|c: char| c.is_whitespace() || c == '"').to_owned().into();
    let mut fields: Vec<Word> = record
        .iter()
        .filter(|field| separator != ' ' || !field.is_empty())
        .take(MOST_CELLS)
        .map(bare)
        .collect();
    if end < row.len() {
        fields.resize(MOST_CELLS, Word::default());
    }
    fields
}

/// Characters as a reader sees them, so that an emoji of several code points is one.
pub(crate) fn characters(text: &str) -> Vec<&str> {
    if text.is_ascii() {
        (0..text.len().min(MOST_CELLS)).map(|at| &text[at..=at]).collect()
    } else {
        text.graphemes(true).take(MOST_CELLS).collect()
    }
}
