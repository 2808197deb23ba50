//! The built-in tiles and pancakes, compiled here as a crate of their own. So they use nothing private.

use idalab::experiment::{Plan, Settings, sweep};
// These stand where the modules look for them, at the root of their crate.
use idalab::{Error, Result, lab, search};

#[path = "../src/pancakes/mod.rs"]
pub mod pancakes;
#[path = "../src/tiles/mod.rs"]
pub mod tiles;

#[test]
fn copies_of_the_built_in_domains_give_their_rows() -> Result<()> {
    let (built_in, mut copied) = (idalab::Registry::default(), idalab::Registry::default());
    copied.add_domain(tiles::lab())?;
    copied.add_domain(pancakes::lab())?;
    for (domain, size) in [("tiles", 3), ("pancakes", 9)] {
        let plan =
            format!("domain = '{domain}'\nvariants = ['best', 'zero+beam=9']\n[[sets]]\nsize = {size}");
        let rows = |registry| {
            let folder = tempfile::tempdir().unwrap();
            sweep(&Plan::parse(&plan, registry).unwrap(), &folder, &Settings::default()).unwrap();
            let runs = std::fs::read_to_string(folder.path().join("runs.csv")).unwrap();
            Vec::from_iter(runs.lines().map(|row| Vec::from_iter(row.split(',').take(16)).join(",")))
        };
        assert_eq!((rows(&copied).len(), rows(&copied)), (41, rows(&built_in)));
    }
    Ok(())
}
