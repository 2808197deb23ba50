//! What the grammar leaves open about a file, and the options that decide it.

use std::sync::Arc;

use crate::Result;
use crate::lab::Scope;
use crate::lab::options::Declared;
use crate::values::whole;

pub(in crate::lab) fn options() -> [Declared; 4] {
    let free = |key, read: fn(&str) -> Result<String>| Declared {
        read: Arc::new(read),
        ..Declared::among(key, &["auto"], Scope::Files)
    };
    [
        free(
            "skip",
            |text| if text == "auto" { Ok(text.into()) } else { Ok(whole::<u16>(text)?.to_string()) },
        ),
        free("key", |text| Ok(text.into())),
        Declared::among("top", &["auto", "instance", "count", "header"], Scope::Files),
        Declared::among("hash", &["auto", "comment", "cell"], Scope::Files),
    ]
}

/// What the first line below any title is.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Top {
    #[default]
    Instance,
    Count,
    /// The numbers of the columns, as pandas writes them.
    Header,
}

#[derive(Clone, Copy, Default)]
pub(in crate::lab) struct Reading {
    pub(super) top: Top,
    /// Whether a line's one number too many is the last, and not a label.
    pub(super) is_extra_last: bool,
    /// The columns before the cells.
    pub(super) skipped: usize,
    /// Whether `#` starts a comment only before words.
    pub(super) is_hash_a_cell: bool,
}

impl Reading {
    /// What tells it from `other`, with the option that chooses it.
    pub(super) fn against(self, other: Self) -> &'static str {
        match self {
            Self { top: Top::Instance, .. } if other.top != self.top => {
                "an instance on the first line (--option top=instance)"
            }
            Self { top: Top::Count, .. } if other.top != self.top => {
                "a count on the first line (--option top=count)"
            }
            _ if other.top != self.top => "a header that numbers the columns (--option top=header)",
            Self { is_hash_a_cell: true, .. } if !other.is_hash_a_cell => {
                "`#` as a cell (--option hash=cell)"
            }
            _ if other.is_hash_a_cell && !self.is_hash_a_cell => {
                "`#` as the start of a comment (--option hash=comment)"
            }
            _ if self.is_extra_last => "a further column after each instance (--option skip=0)",
            _ if self.skipped < other.skipped => "cells from the first column on (--option skip=0)",
            _ => "a label or a size before each instance (--option skip=1)",
        }
    }
}
