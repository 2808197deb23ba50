//! The command line, run as a user runs it.

mod formats;
mod frogs;
mod plans;
mod report;
mod resume;
mod sandbox;
mod shards;
mod solutions;
mod solve;
mod stored;
mod sweep;
mod verify;
