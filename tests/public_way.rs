//! The built-in tiles and pancakes, compiled here as a crate of their own. So they use nothing private.

// These stand where the modules look for them, at the root of their crate.
use idalab::{Error, Result, lab, search};

#[path = "../src/pancakes/mod.rs"]
pub mod pancakes;
#[path = "../src/tiles/mod.rs"]
pub mod tiles;

#[test]
fn copies_of_the_built_in_domains_lack_only_names_of_their_own() {
    let mut registry = idalab::Registry::default();
    let refusals = [registry.add_domain(tiles::lab()), registry.add_domain(pancakes::lab())];
    for (refusal, name) in refusals.into_iter().zip(["tiles", "pancakes"]) {
        assert!(
            matches!(refusal, Err(Error::Input(cause)) if cause.contains(&format!("such as `my-{name}`")))
        );
    }
}
