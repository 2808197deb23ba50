//! SHA-256, by which stored files name their boards.

use std::io::BufRead;
use std::sync::LazyLock;

use sha2::{Digest, Sha256};

pub(crate) fn sha256(content: impl AsRef<[u8]>) -> String {
    hex(&Sha256::digest(content))
}

pub(crate) fn sha256_of_file(path: &std::path::Path) -> std::io::Result<String> {
    let (mut file, mut hash) = (std::io::BufReader::new(std::fs::File::open(path)?), Sha256::new());
    while let block @ [_, ..] = file.fill_buf()? {
        hash.update(block);
        let length = block.len();
        file.consume(length);
    }
    Ok(hex(&hash.finalize()))
}

/// The hash of this program's file. Where that cannot be read, it is one that no other process has.
pub(crate) fn of_this_program() -> String {
    static HASH: LazyLock<String> = LazyLock::new(|| {
        // Unlike the program's path, this still leads to what is running after it has been built again.
        let file =
            if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() };
        let hash = file.and_then(|path| sha256_of_file(&path));
        hash.unwrap_or_else(|_| sha256(format!("{:?}", std::time::SystemTime::now())))
    });
    HASH.clone()
}

/// Text as part of a random stream's key.
pub(crate) fn word_of(text: &str) -> u64 {
    Sha256::digest(text)[..8].iter().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
