//! Text files: reading those of users, and replacing our own.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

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
    let (mut source, mut text, name) = (stream(path)?.take(limit + 1), String::new(), name_of(path));
    match source.read_to_string(&mut text) {
        _ if source.limit() == 0 => refuse!("{name}: the file is past the limit of {} MiB", limit >> 20),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            refuse!(
                "{name}: this is not UTF-8 text; save it in that encoding, or save a workbook as \"CSV UTF-8\""
            )
        }
        read => read.given(path).map(|_| text),
    }
}

/// A file of any size as a stream of UTF-8.
pub(crate) fn stream(path: &Path) -> Result<impl BufRead + use<>> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(path)?);
    Ok(BufReader::with_capacity(1 << 16, decoded))
}

/// Writes a file so that a reader, or a crash, meets either the old content or the new.
pub(crate) fn replace(path: &Path, content: &[u8]) -> Result<()> {
    Draft::of(path, content)?.commit().at(path)
}
