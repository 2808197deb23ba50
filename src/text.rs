//! Text: reading users' files, replacing our own, and spelling numbers.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use encoding_rs_io::DecodeReaderBytes;
use sha2::{Digest, Sha256};

use crate::Result;
use crate::error::{AtPath, refuse};

/// The most bytes in a file that is read whole.
pub(crate) const MAX_FILE_BYTES: u64 = 128 << 20;

/// A file, or standard input for `-`.
fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if is_standard_input(path) {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path).given(path)?)
    })
}

pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as messages name it.
pub(crate) fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// The whole text of a file of at most `limit` bytes, in UTF-8 or with a byte-order mark.
pub(crate) fn read(path: &Path, limit: u64) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?.take(limit + 1).read_to_end(&mut bytes).given(path)?;
    let name = name_of(path);
    if bytes.len() as u64 > limit {
        refuse!("{name}: the file is past the limit of {} MiB", limit >> 20);
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(at) = text.find('\0').or_else(|| text.find('\u{fffd}').filter(|_| is_malformed)) {
        let line = 1 + text[..at].matches('\n').count();
        refuse!(
            "{name}: line {line}: this is not UTF-8 text; save the file as plain text or CSV in the UTF-8 encoding"
        );
    }
    Ok(text.into_owned())
}

/// A file of any size as a stream of UTF-8.
pub(crate) fn stream(path: &Path) -> Result<impl BufRead + use<>> {
    Ok(BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(open(path)?)))
}

/// Writes a file so that a reader, or a crash, meets either the old content or the new.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let mut file = AtomicWriteFile::open(path).at(path)?;
    file.write_all(content).and_then(|()| file.commit()).at(path)
}

pub(crate) fn sha256(text: &str) -> String {
    hex(&Sha256::digest(text))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// `1 board`, `2 boards`.
pub(crate) fn counted(number: impl ToString, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        assert_eq!(
            [0, 999, 1000, 123_456, 1_234_567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }
}
