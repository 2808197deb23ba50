//! Seeded property tests of the readers: damaged input never panics them, and never makes the
//! checker accept a false claim.

use std::fs;
use std::path::Path;

use crate::Registry;
use crate::experiment::Plan;
use crate::flood::{parse_boards, read_boards, verify_proof};
use crate::lab::Options;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const PIECES: &[&str] = &[
    "",
    "",
    "0",
    "1",
    "2",
    "7",
    "f",
    " ",
    "\n",
    "\r",
    "\n\n",
    ",",
    ";",
    "\t",
    "\"",
    "# ",
    "x",
    "[",
    "]",
    "}",
    "=",
    ":",
    "-1",
    "99999999999999999999",
    "é",
    "👩‍🔬",
];

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Copies of `text`, each with a few spans replaced by a piece or by another span of it.
fn mutants(text: &str, count: u64) -> impl Iterator<Item = String> {
    (0..count).map(|seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut below = |end: usize| random.next_u32() as usize % end;
        let mut chars = Vec::from_iter(text.chars());
        for _ in 0..=below(3) {
            let [target, source] = [3, 40].map(|longest| {
                let start = below(chars.len() + 1);
                start..chars.len().min(start + below(longest))
            });
            let piece = if below(4) == 0 {
                chars[source].to_vec()
            } else {
                PIECES[below(PIECES.len())].chars().collect()
            };
            chars.splice(target, piece);
        }
        chars.into_iter().collect()
    })
}

#[test]
fn a_damaged_board_file_is_refused_or_gives_whole_boards() {
    let (mut read, mut refused) = (0, 0);
    for entry in ["formats", "misread"].into_iter().flat_map(|folder| fixture(folder).read_dir().unwrap()) {
        let text = String::from_utf8_lossy(&fs::read(entry.unwrap().path()).unwrap()).into_owned();
        for mutant in mutants(&text, 400) {
            let Ok(boards) = parse_boards(&mutant).inspect_err(|_| refused += 1) else { continue };
            read += 1;
            for board in boards {
                let every_color = Vec::from_iter(0..board.symbols().len() as u8);
                assert!(board.is_solved_by(&every_color.repeat(board.rows() + board.cols())), "{mutant:?}");
            }
        }
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}

/// `IDALAB_MUTANTS` raises their number, which makes this a fuzzer.
#[test]
fn a_damaged_list_is_refused_or_gives_instances_that_read_back() {
    let count = std::env::var("IDALAB_MUTANTS").map_or(150, |count| count.parse().unwrap());
    let (registry, mut read, mut refused) = (Registry::default(), 0, 0);
    let goal = |name| ("tiles", Options::default().with("goal", name));
    let readers = [goal("blank-first"), goal("blank-last"), goal("next"), ("pancakes", Options::default())];
    for entry in
        ["permutations", "misread"].into_iter().flat_map(|folder| fixture(folder).read_dir().unwrap())
    {
        for mutant in mutants(&fs::read_to_string(entry.unwrap().path()).unwrap(), count) {
            for (domain, options) in &readers {
                let lab = registry.lab(domain).unwrap().supply.clone();
                let Ok(file) = lab.read(mutant.clone(), options).inspect_err(|_| refused += 1) else {
                    continue;
                };
                read += 1;
                for instance in file.instances() {
                    let again = lab.read(instance.text().unwrap(), options).unwrap();
                    let hashes = Vec::from_iter(again.instances().map(|it| it.fingerprint()));
                    assert_eq!(hashes, [instance.fingerprint()], "{mutant:?}");
                }
            }
        }
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}

#[test]
fn a_damaged_proof_never_proves_more_than_is_true() {
    let boards = read_boards(fixture("format-1/boards.txt")).unwrap();
    let proof = fs::read_to_string(fixture("format-1/boards.proof")).unwrap();
    let truth = verify_proof(&boards, proof.as_bytes()).unwrap();
    let accepted = Vec::from_iter(
        mutants(&proof, 3000).filter_map(|mutant| verify_proof(&boards, mutant.as_bytes()).ok()),
    );
    assert!((1..1500).contains(&accepted.len()), "{}", accepted.len());
    for (claim, truth) in accepted.iter().flat_map(|claims| claims.iter().zip(&truth)) {
        assert!(claim.lower_bound <= truth.length && claim.length >= truth.length);
    }
}

#[test]
fn a_damaged_plan_is_read_or_refused_with_its_line() {
    let (plan, registry) = (fs::read_to_string(fixture("format-1/plan.toml")).unwrap(), Registry::default());
    for mutant in mutants(&plan, 3000) {
        if let Err(error) = Plan::parse(&mutant, &registry) {
            assert!(error.to_string().starts_with("line "), "{error}");
        }
    }
}
