//! The values that a plan and the command line share, read from text in one place.

use std::time::Duration;

use bytesize::ByteSize;
use serde::{Serialize, Serializer};

use crate::error::refuse;
use crate::words::quote;
use crate::{Error, Result};

/// More than these are a slip of the finger.
const MOST_BOARDS: u64 = 1_000_000_000;
const MOST_REPEATS: usize = 1000;
const MOST_THREADS: usize = 1024;

/// A whole number, which may be written `1_000_000` or `1e6`.
pub fn whole<T: TryFrom<u64>>(text: &str) -> Result<T> {
    let plain = text.trim().replace('_', "");
    let exact_float = || plain.parse::<f64>().ok().filter(|n| (0.0..9e15).contains(n) && n.fract() == 0.0);
    let number = plain.parse().ok().or_else(|| exact_float().map(|number| number as u64));
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| Error::Input(format!("expected a whole number, not {}", quote(text))))
}

/// How often each run is timed.
pub fn repeats(text: &str) -> Result<usize> {
    match whole(text)? {
        repeats @ 1..=MOST_REPEATS => Ok(repeats),
        _ => refuse!("a run is timed from 1 to {MOST_REPEATS} times"),
    }
}

/// A number of threads.
pub fn threads(text: &str) -> Result<usize> {
    match whole(text) {
        Ok(count @ 1..=MOST_THREADS) => Ok(count),
        _ => refuse!("expected a number of threads from 1 to {MOST_THREADS}, not {}", quote(text)),
    }
}

/// A number of instances, or the number of one.
pub fn boards(text: &str) -> Result<u64> {
    match whole(text)? {
        boards @ 1..=MOST_BOARDS => Ok(boards),
        _ => refuse!("a set has from 1 to {MOST_BOARDS} boards"),
    }
}

/// How many instances to try.
pub fn tries(text: &str) -> Result<u64> {
    match whole(text)? {
        0 => refuse!("it takes at least one try"),
        tries => Ok(tries),
    }
}

/// `30s`, `5min`, or a number of seconds.
pub fn duration(text: &str) -> Result<Duration> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    // Only a lone `M` differs by case: it means months, which nobody means here.
    match seconds.or_else(|| humantime::parse_duration(&text.to_lowercase()).ok()) {
        Some(duration) => Ok(duration),
        None => refuse!("expected a time such as 30s, 500ms or 2h, not {}", quote(text)),
    }
}

/// `256MiB`, `2GB`, or a number of bytes.
pub fn bytes(text: &str) -> Result<u64> {
    match text.trim().parse::<ByteSize>() {
        // A plan holds integers of 63 bits.
        Ok(size) => Ok(size.as_u64().min(i64::MAX as u64)),
        Err(_) => refuse!("expected an amount of memory such as 256MiB or 2GB, not {}", quote(text)),
    }
}

/// A limit, or `none`.
pub fn or_none<T>(parse: fn(&str) -> Result<T>) -> impl Fn(&str) -> Result<Option<T>> + Clone {
    move |text| (!text.trim().eq_ignore_ascii_case("none")).then(|| parse(text)).transpose()
}

pub(crate) fn boolean(text: &str) -> Result<bool> {
    text.to_lowercase()
        .parse()
        .map_err(|_| Error::Input(format!("expected true or false, not {}", quote(text))))
}

/// A number as a plan's TOML holds it: as text, if it does not fit 63 bits.
pub(crate) struct Whole(pub u64);

impl Serialize for Whole {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0) {
            Ok(number) => serializer.serialize_i64(number),
            Err(_) => serializer.collect_str(&self.0),
        }
    }
}
