//! The values that a plan and the command line share, read from text in one place.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;

use crate::error::refuse;
use crate::flood::check_kind;
use crate::words::quote;
use crate::{Error, Result};

/// More boards in a set than this is a slip of the finger.
const MOST_BOARDS: u64 = 1_000_000_000;

/// Rows and columns, written `12x16`, or `8` for a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size(pub usize, pub usize);

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let (Ok(rows), Ok(cols)) = (rows.trim().parse(), cols.trim().parse()) else {
            refuse!("a size is a side such as 8, or rows by columns such as 12x16, not {}", quote(text));
        };
        check_kind(rows, cols, 1).map(|()| Self(rows, cols))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

/// A whole number, which may be written `1_000_000` or `1e6`.
pub(crate) fn whole<T: TryFrom<u64>>(text: &str) -> Result<T> {
    let plain = text.trim().replace('_', "");
    let exact_float = || plain.parse::<f64>().ok().filter(|n| (0.0..9e15).contains(n) && n.fract() == 0.0);
    let number = plain.parse().ok().or_else(|| exact_float().map(|number| number as u64));
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| Error::Input(format!("expected a whole number, not {}", quote(text))))
}

pub(crate) fn colors(text: &str) -> Result<usize> {
    let colors = whole(text)?;
    check_kind(1, 1, colors).map(|()| colors)
}

pub(crate) fn boards(text: &str) -> Result<u64> {
    match whole(text)? {
        boards @ 1..=MOST_BOARDS => Ok(boards),
        _ => refuse!("a set has from 1 to {MOST_BOARDS} boards"),
    }
}

/// `30s`, `5min`, or a number of seconds.
pub(crate) fn duration(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // Only a lone `M` differs by case: it means months, which nobody means here.
    match seconds.or_else(|| humantime::parse_duration(&text.to_lowercase()).ok()) {
        Some(duration) => Ok(duration),
        None => refuse!("expected a time such as 30s, 500ms or 2h, not {}", quote(text)),
    }
}

/// `256MiB`, `2GB`, or a number of bytes.
pub(crate) fn bytes(text: &str) -> Result<u64> {
    match text.trim().parse::<ByteSize>() {
        // A plan holds integers of 63 bits.
        Ok(size) => Ok(size.as_u64().min(i64::MAX as u64)),
        Err(_) => refuse!("expected an amount of memory such as 256MiB or 2GB, not {}", quote(text)),
    }
}

/// A limit, or `none`.
pub(crate) fn or_none<T>(parse: fn(&str) -> Result<T>) -> impl Fn(&str) -> Result<Option<T>> + Clone {
    move |text| (!text.trim().eq_ignore_ascii_case("none")).then(|| parse(text)).transpose()
}

pub(crate) fn boolean(text: &str) -> Result<bool> {
    text.to_lowercase()
        .parse()
        .map_err(|_| Error::Input(format!("expected true or false, not {}", quote(text))))
}

/// Share `index`, from 0, of `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shard {
    pub count: u64,
    pub index: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { count: 1, index: 0 };
    pub const MOST: u64 = 100_000;
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (whole(index), whole(count))) {
            Some((Ok(index), Ok(count))) if index < count && count <= Self::MOST => Ok(Self { index, count }),
            _ => refuse!(
                "a shard is I/N, with I from 0 to N-1 and N at most {}, not {}",
                Self::MOST,
                quote(text)
            ),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
