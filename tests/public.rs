//! Published optima, from the folder that `IDALAB_PUBLIC_BOARDS` names. `docs/performance.md`
//! says where the sets come from. Run these with `cargo test --release --test public -- --ignored`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

fn public(name: &str) -> String {
    let folder =
        std::env::var_os("IDALAB_PUBLIC_BOARDS").expect("IDALAB_PUBLIC_BOARDS names the folder of sets");
    PathBuf::from(folder).join(name).display().to_string()
}

/// Standard output and standard error of a command that succeeds.
fn idalab(arguments: &[&str]) -> [String; 2] {
    let output = Command::new(env!("CARGO_BIN_EXE_idalab")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
#[ignore = "needs IDALAB_PUBLIC_BOARDS"]
fn best_gives_the_published_lengths() {
    for set in ["pc19", "floodtest", "b10c15", "b12c12", "b14c8", "b18c6", "b24c4", "b24c6"] {
        let (format, origin) = if set == "floodtest" { ("grid", "center") } else { ("compact", "corner") };
        let boards = public(&format!("{set}.txt"));
        let [lengths, _] =
            idalab(&["solve", &boards, "--format", format, "--origin", origin, "--output", "lengths"]);
        assert_eq!(lengths.lines().count(), 1000, "{set}");
        assert_eq!(lengths, fs::read_to_string(public(&format!("{set}.optimal"))).unwrap(), "{set}");
    }
}

#[test]
#[ignore = "needs IDALAB_PUBLIC_BOARDS"]
fn the_stated_optima_of_99problems_are_confirmed() {
    assert!(idalab(&["solve", &public("99problems")])[1].contains("99 confirmed, 0 wrong"));
}

#[test]
#[ignore = "needs IDALAB_PUBLIC_BOARDS"]
fn published_solutions_and_our_proofs_verify_for_pc19() {
    let (boards, file) = (public("pc19.txt"), tempfile::NamedTempFile::new().unwrap());
    let proof = file.path().to_str().unwrap();
    idalab(&["solve", &boards, "--proof", proof]);
    assert_eq!(
        idalab(&["verify", &boards, "--solutions", &public("pc19.solutions"), "--proof", proof])[0],
        "1000 of 1000 solutions are valid, total length 20086\nthe proof holds: 1000 of 1000 solutions are optimal, total length 20086\n"
    );
}
