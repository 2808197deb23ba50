//! Imports point one way, between modules and between files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module imports only those of earlier rows. The modules of the first row are plumbing.
const LAYERS: [&[&str]; 11] = [
    &["error", "digest", "disk", "grid", "in_order", "random", "sorting", "text", "values", "words"],
    &["bits", "input", "search"],
    &["lab"],
    &["flood", "tiles", "pancakes", "frogs"],
    &["registry"],
    &["experiment"],
    &["report"],
    &["diagnose"],
    &["calls"],
    &["extreme"],
    &["cli"],
];
/// A call into `diagnose`, which the manual shows under `flood`.
const FRONT_END: [&str; 2] = ["flood", "admissible"];

/// Such as `["flood", "learn", "task"]`, perhaps with the name of an item after it.
type Name = Vec<String>;

/// For each file, all that it names in `use`.
struct Imports(BTreeMap<Name, Vec<Name>>);

/// The paths in a tree such as `a::{b, c::{d, e}}`.
fn paths_in(tree: &str) -> Vec<Name> {
    let (mut paths, mut path, mut open) = (Vec::new(), Name::new(), Vec::new());
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let words =
            piece.trim_end_matches(['{', '}', ',']).split(" as ").next().unwrap().split("::").map(str::trim);
        let length = path.len();
        path.extend(words.filter(|word| !word.is_empty()).map(String::from));
        if piece.ends_with('{') {
            open.push(path.len());
            continue;
        }
        paths.extend((path.len() > length).then(|| path.clone()));
        open.pop_if(|_| piece.ends_with('}'));
        path.truncate(open.last().copied().unwrap_or(0));
    }
    paths
}

impl Imports {
    fn read(&mut self, folder: &Path, module: &[String]) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            // Each system has its own `family`.
            let stem = stem.trim_end_matches("_linux");
            let name = [module, &[stem.into()][..usize::from(stem != "mod" && stem != "lib")]].concat();
            if stem.ends_with("tests") || stem == "main" {
            } else if path.is_dir() {
                self.read(&path, &name);
            } else if path.extension().unwrap() == "rs" {
                let text = std::fs::read_to_string(&path).unwrap();
                let starts = ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "];
                let trees = starts.iter().flat_map(|start| text.split(start).skip(1));
                self.0
                    .insert(name, trees.flat_map(|rest| paths_in(rest.split(';').next().unwrap())).collect());
            }
        }
    }

    /// The file that defines what `path` means in `file`, through any re-exports.
    fn home(&self, file: &Name, path: &Name) -> Option<Name> {
        let mut whole = file.clone();
        for word in path {
            match &**word {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                "self" => {}
                _ => whole.push(word.clone()),
            }
        }
        let length = (0..=whole.len()).rfind(|&length| self.0.contains_key(&whole[..length]))?;
        let module = whole[..length].to_vec();
        let passed_on = self.0[&module].iter().find(|used| used.last() == whole.get(length));
        (module != *file).then(|| passed_on.and_then(|used| self.home(&module, used)).unwrap_or(module))
    }

    fn of(&self, file: &Name) -> impl Iterator<Item = Name> {
        self.0[file].iter().filter_map(move |path| self.home(file, path)).filter(move |home| home != file)
    }
}

fn imports() -> Imports {
    let mut imports = Imports(BTreeMap::new());
    imports.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    imports
}

#[test]
fn a_module_imports_only_those_below_it() {
    let (imports, mut count) = (imports(), 0);
    let layer =
        |file: &Name| LAYERS.iter().position(|row| row.contains(&&*file[0])).expect("every module has a row");
    for file in imports.0.keys().filter(|file| !file.is_empty() && **file != FRONT_END) {
        for used in imports.of(file).filter(|used| used[0] != file[0]) {
            assert!(layer(&used) < layer(file).max(1), "{file:?} imports {used:?}");
            count += 1;
        }
    }
    assert!(count > 500);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let mut left =
        BTreeMap::from_iter(imports.0.keys().map(|file| (file.clone(), Vec::from_iter(imports.of(file)))));
    loop {
        let (files, used) = (
            BTreeSet::from_iter(left.keys().cloned()),
            BTreeSet::from_iter(left.values().flatten().cloned()),
        );
        left.retain(|file, own| used.contains(file) && own.iter().any(|it| files.contains(it)));
        if left.len() == files.len() {
            break;
        }
    }
    assert!(left.is_empty(), "{:?}", left.keys());
}
