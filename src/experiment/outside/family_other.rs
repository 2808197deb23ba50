//! Without `/proc`, a program's memory cannot be limited and its children cannot be found. So no
//! program is started.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

pub(super) enum Family {}

impl Family {
    pub fn start(_: &mut Command, _: &Path) -> io::Result<(Child, Self)> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "other programs can be run only on Linux"))
    }

    pub fn has_ended(&self, _: &mut Child) -> bool {
        match *self {}
    }

    pub fn measure(&mut self) -> u64 {
        match *self {}
    }

    pub fn peak_bytes(&self) -> Option<u64> {
        match *self {}
    }

    pub fn finish(&mut self, _: &mut Child) -> io::Result<(ExitStatus, Option<f64>)> {
        match *self {}
    }

    pub fn end(&mut self) {
        match *self {}
    }
}
