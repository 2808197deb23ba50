//! The instances of the files that are verified.

use crate::calls::instance_name;
use crate::experiment::files::OpenFile;
use crate::lab::Instance;

/// Each after its name.
pub(super) fn named_instances<'a>(
    noun: &'a str,
    files: &'a [OpenFile],
) -> impl Iterator<Item = (String, Box<dyn Instance>)> + Send + 'a {
    files.iter().flat_map(move |file| {
        let names = (1..).map(move |number| instance_name(noun, &file.path, number, files.len()));
        names.zip(file.content.instances())
    })
}
