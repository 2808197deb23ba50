//! The command line, run as a user runs it.

mod formats;
mod frogs;
mod plans;
mod report;
mod report_domains;
mod report_folders;
mod report_plots;
mod resume;
mod rows;
mod sandbox;
mod shards;
mod solutions;
mod solve;
mod stored;
mod sweep;
mod verify;
