//! The crate's one error type.

use std::io;
use std::path::{Path, PathBuf};

/// What can go wrong. The message names the file and line, or the setting, at fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, plan, variant or setting that cannot be used.
    #[error("{0}")]
    Input(String),
    /// A result that failed its check.
    #[error("{0}")]
    Check(String),
    /// A file that could not be read or written.
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// Work that needs more memory than it was given.
    #[error("{0}")]
    MemoryLimit(String),
    /// Work that needs more time than it was given.
    #[error("{0}")]
    TimeLimit(String),
    /// The cancel flag of [`Limits`](crate::search::Limits) was set.
    #[error("interrupted")]
    Interrupted,
}

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns [`Error::Input`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Input(format!($($message)*)))
    };
}
pub(crate) use refuse;

impl Error {
    /// Says where bad input or a failed check came from.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Check(message) => Self::Check(format!("{place}: {message}")),
            other => other,
        }
    }
}

/// Attaches a path to an I/O error.
pub(crate) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T>;

    /// For a file that the user named, which is bad input if it cannot be read.
    fn given(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<io::Error>> AtPath<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|source| Error::Io { path: path.to_owned(), source: source.into() })
    }

    fn given(self, path: &Path) -> Result<T> {
        self.at(path).map_err(|error| Error::Input(error.to_string()))
    }
}
