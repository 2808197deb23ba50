//! The Flood-It boards of open files.

use std::any::Any;

use crate::cli::instances::instance_name;
use crate::experiment::files::OpenFile;
use crate::flood::Board;
use crate::flood::formats::BoardFile;

pub(super) type Files = [OpenFile];

pub(super) fn named_boards(files: &Files) -> impl Iterator<Item = (String, Board)> + Send {
    files.iter().flat_map(move |file| {
        let boards =
            (&*file.content as &dyn Any).downcast_ref::<BoardFile>().expect("the domain is Flood-It");
        boards.entries().zip(1..).map(move |(entry, number)| {
            (instance_name("board", &file.path, number, files.len()), entry.board)
        })
    })
}
