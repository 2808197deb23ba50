//! The command line, run as a user runs it.

mod algorithms;
mod diagnose;
mod domains;
mod estimates;
mod formats;
mod frogs;
mod outside;
mod pictures;
mod plans;
mod redo;
mod report;
mod report_domains;
mod report_folders;
mod report_plots;
mod reshape;
mod resume;
mod rows;
mod safety;
mod sandbox;
mod shards;
mod solutions;
mod solve;
mod stored;
mod sweep;
mod verify;
