//! What a reader has passed over, for the note on the file.

use std::fmt;

use crate::words::{counted, quote};

/// No note grows with its file.
const MOST_REMARKS: usize = 12;

/// Each rule once, in words such as `below a count`.
#[derive(Clone, Default)]
pub(crate) struct Skipped(Vec<String>);

impl Skipped {
    pub fn add(&mut self, remark: &str) {
        if self.0.len() <= MOST_REMARKS && !self.0.iter().any(|known| known == remark) {
            self.0.push(remark.into());
        }
    }

    pub fn titles(&mut self, lines: usize) {
        if lines > 0 {
            self.add(&format!("below {}", counted(lines, "title line")));
        }
    }

    /// What goes by a name, such as a key or a column.
    pub fn named(&mut self, name: &str) {
        self.add(&format!("without {}", quote(name)));
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().take(MOST_REMARKS).try_for_each(|remark| write!(f, ", {remark}"))?;
        f.write_str(if self.0.len() > MOST_REMARKS { ", …" } else { "" })
    }
}
