//! Declares the columns of a CSV file once, for its writer, its reader and its row type.

use std::fmt::Write;

use num_bigint::BigUint;

use super::sheet::Field;
use crate::lab::RunStatus;
use crate::words::{as_text, from_text};
use crate::{Result, values};

/// A field of a row, for a language that does not know the row's type.
#[doc(hidden)]
pub enum Value {
    Unknown,
    Whole(BigUint),
    Real(f64),
    Text(String),
}

/// The type of a column.
pub(super) trait Cell: Sized {
    fn value(&self) -> Value;
    fn write(&self, text: &mut String);

    fn read(field: Field) -> Result<Self>;
}

/// What is unknown is empty, and so is a column that an older file lacks.
impl<T: Cell> Cell for Option<T> {
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Unknown, T::value)
    }

    fn write(&self, text: &mut String) {
        self.iter().for_each(|value| value.write(text));
    }

    fn read(field: Field) -> Result<Self> {
        (!field.text.is_empty()).then(|| T::read(field)).transpose()
    }
}

impl Cell for String {
    fn value(&self) -> Value {
        if self.is_empty() { Value::Unknown } else { Value::Text(self.clone()) }
    }

    fn write(&self, text: &mut String) {
        text.push_str(&as_text(self));
    }

    fn read(field: Field) -> Result<Self> {
        Ok(from_text(field.text).into())
    }
}

macro_rules! whole_cells {
    ($($whole:ty),*) => {$(
        impl Cell for $whole {
            fn value(&self) -> Value {
                Value::Whole((*self).into())
            }

            fn write(&self, text: &mut String) {
                text.push_str(itoa::Buffer::new().format(*self));
            }

            fn read(field: Field) -> Result<Self> {
                field.whole()
            }
        }
    )*};
}
whole_cells!(u32, u64, usize);

/// It is written as a time, to the nanosecond.
impl Cell for f64 {
    fn value(&self) -> Value {
        Value::Real(*self)
    }

    fn write(&self, text: &mut String) {
        let _ = write!(text, "{self:.9}");
    }

    fn read(field: Field) -> Result<Self> {
        field.amount()
    }
}

impl Cell for BigUint {
    fn value(&self) -> Value {
        Value::Whole(self.clone())
    }

    fn write(&self, text: &mut String) {
        let _ = write!(text, "{self}");
    }

    fn read(field: Field) -> Result<Self> {
        field.whole()
    }
}

impl Cell for bool {
    fn value(&self) -> Value {
        Value::Whole((*self).into())
    }

    fn write(&self, text: &mut String) {
        text.push_str(if *self { "true" } else { "false" });
    }

    fn read(field: Field) -> Result<Self> {
        values::boolean(field.text).map_err(|_| field.bad("true or false"))
    }
}

impl Cell for RunStatus {
    fn value(&self) -> Value {
        Value::Text(self.name().into())
    }

    fn write(&self, text: &mut String) {
        text.push_str(self.name());
    }

    fn read(field: Field) -> Result<Self> {
        Self::named(field.text)
            .ok_or_else(|| field.bad(&format!("one of {}", Self::STORED.map(Self::name).join(", "))))
    }
}

/// Makes a struct with a public field for each column, in the file's order.
///
/// `name: Type = value` says how `of` computes the column from its parameters. It may go on with
/// `=> function` to be written otherwise than its [`Cell`] type would be.
macro_rules! columns {
    (
        $(#[$about:meta])*
        $row:ident of($($parameter:ident: $parameter_type:ty),*) {
            $($(#[$meaning:meta])* $name:ident: $type:ty = $value:expr $(=> $writer:path)?,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $row {
            $($(#[$meaning])* pub $name: $type,)*
        }

        impl $row {
            pub(crate) const COLUMNS: &[&str] = &[$(stringify!($name)),*];
            pub(crate) const HEADER: &str = concat!($(",", stringify!($name)),*).split_at(1).1;

            pub(crate) fn of($($parameter: $parameter_type),*) -> Self {
                Self { $($name: $value),* }
            }

            pub(crate) fn read(row: &Row) -> Result<Self> {
                let mut fields = row.fields();
                Ok(Self { $($name: Cell::read(fields.next(stringify!($name)))?),* })
            }

            /// Each column's name and value.
            #[doc(hidden)]
            pub fn values(&self) -> Vec<(&'static str, Value)> {
                vec![$((stringify!($name), Cell::value(&self.$name))),*]
            }

            pub(crate) fn write(&self, lines: &mut Lines) {
                $(lines.field(|text| ($($writer,)? <$type as Cell>::write,).0(&self.$name, text));)*
                lines.end();
            }
        }
    };
}
pub(super) use columns;

/// Rows of one file, as CSV in memory.
pub(crate) struct Lines {
    writer: csv::Writer<Vec<u8>>,
    field: String,
}

impl Lines {
    /// The text of the rows that `write` writes.
    pub fn of(write: impl FnOnce(&mut Self)) -> Vec<u8> {
        let writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
        let mut lines = Self { writer, field: String::with_capacity(64) };
        write(&mut lines);
        lines.writer.into_inner().expect("memory can be written to")
    }

    pub(super) fn field(&mut self, write: impl FnOnce(&mut String)) {
        self.field.clear();
        write(&mut self.field);
        self.writer.write_field(&self.field).expect("memory can be written to");
    }

    pub(super) fn end(&mut self) {
        self.writer.write_record(None::<&[u8]>).expect("memory can be written to");
    }
}
