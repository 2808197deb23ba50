//! Text files: reading those of users, and replacing our own.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytes;

use crate::Result;
use crate::disk::Draft;
use crate::error::{AtPath, refuse};

/// The most bytes in a file that is read whole.
pub(crate) const MAX_FILE_BYTES: u64 = 128 << 20;

/// A file, or standard input for `-`.
fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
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
    // The replacement character shows that some conversion has lost a letter.
    read_without(path, limit, &['\0', '\u{fffd}'])
}

/// [`read`] for a plan or a manifest. A sweep puts the replacement character into those itself, where a
/// file's name is no text.
pub(crate) fn read_own(path: &Path, limit: u64) -> Result<String> {
    read_without(path, limit, &['\0'])
}

fn read_without(path: &Path, limit: u64, forbidden: &[char]) -> Result<String> {
    let mut bytes = Vec::new();
    stream(path)?.take(limit + 1).read_to_end(&mut bytes).given(path)?;
    let name = name_of(path);
    if bytes.len() as u64 > limit {
        refuse!("{name}: the file is past the limit of {} MiB", limit >> 20);
    }
    let (at, bytes) = match String::from_utf8(bytes) {
        Err(error) => (error.utf8_error().valid_up_to(), error.into_bytes()),
        Ok(text) => match forbidden.iter().find_map(|&character| text.find(character)) {
            Some(at) => (at, text.into_bytes()),
            None => return Ok(text),
        },
    };
    let line = 1 + memchr::memchr_iter(b'\n', &bytes[..at]).count();
    refuse!(
        "{name}: line {line}: this is not UTF-8 text; save it in that encoding, or save a workbook as \"CSV UTF-8\""
    )
}

/// The text with `\n` for every kind of line end. Converting line ends twice leaves `\r\r\n`.
pub(crate) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// A file of any size as a stream of UTF-8.
pub(crate) fn stream(path: &Path) -> Result<impl BufRead + use<>> {
    Ok(BufReader::with_capacity(1 << 16, DecodeReaderBytes::new(open(path)?)))
}

/// Writes a file so that a reader, or a crash, meets either the old content or the new.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<()> {
    Draft::of(path, content)?.commit().at(path)
}
