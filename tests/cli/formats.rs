use crate::sandbox::{Ran, Sandbox, assert_has, packaged};

const FORMATS: [&str; 6] = ["hdu", "compact", "grid", "sized", "origin", "tatham"];

#[test]
fn every_sample_gives_its_optima_or_its_refusal() {
    let here = Sandbox::new();
    here.copy(&packaged("tests/fixtures/formats"), ".");
    for row in here.rows("expected.csv") {
        let (file, options) = (&row["file"], &row["options"]);
        let command = format!("solve {file} {options} --output lengths");
        if row["lengths"].is_empty() {
            here.refuses(&command, &[file, &row["error_mentions"]]);
        } else {
            assert_eq!(here.run(&command).trim().replace('\n', " "), row["lengths"], "{file}");
        }
    }
}

/// Runs each command of a folder's `expected.csv`, and holds it to its outcome.
fn check_outcomes(folder: &str) {
    let here = Sandbox::new();
    here.copy(&packaged(folder), ".");
    for row in here.rows("expected.csv") {
        let ran = Ran::of(here.start(&row["arguments"]));
        let is_right = ran.status == Some(0) && ran.out.trim().replace('\n', " ") == row["lengths"];
        let is_refused = ran.status == Some(2) && ran.out.is_empty() && ran.err.contains(": line");
        let holds = match &*row["outcome"] {
            "lengths" => is_right,
            "refuse" => is_refused,
            "either" => is_right || is_refused,
            "valid" => ran.status == Some(0),
            "names-goal" => ran.err.contains("blank-first") && ran.err.contains("--goal"),
            other => panic!("unknown outcome {other}"),
        };
        assert!(holds, "{row:?}: {ran:#?}");
    }
}

#[test]
fn files_of_other_projects_are_read_or_refused() {
    check_outcomes("tests/fixtures/reported");
}

#[test]
fn files_of_tiles_and_pancakes_are_read_or_refused() {
    check_outcomes("tests/fixtures/permutations");
}

#[test]
fn files_that_invite_a_misreading_are_read_or_refused() {
    check_outcomes("tests/fixtures/misread");
}

#[test]
fn the_form_of_99problems_has_one_line_of_colours_from_1() {
    let here = Sandbox::new();
    let generate = |format: &str| here.run(&format!("generate --size 3x4 --colors 12 --format {format}"));
    let sized = generate("sized");
    let rows = &Vec::from_iter(sized.lines())[1..4];
    let cells = rows.iter().flat_map(|row| row.split(' ')).map(|cell| cell.parse::<u8>().unwrap() + 1);
    let cells = Vec::from_iter(cells.map(|cell| cell.to_string())).join(" ");
    assert_eq!(generate("99problems"), format!("3 4 12\n{cells}\n0\n"));
    assert_has(&here.expect(0, "generate --format 99problems --boards 2").err, "holds one board");
}

#[test]
fn game_ids_that_the_game_rejects_come_with_a_warning() {
    let here = Sandbox::new();
    let warning = |options: &str| here.expect(0, &format!("generate --format tatham {options}")).err;
    assert_has(&warning("--colors 2"), "3 to 10 colours, not 2");
    assert_has(&warning("--colors 11"), "3 to 10 colours, not 11");
    assert_has(&warning("--size 1"), "two cells");
    assert_eq!(warning("--colors 3") + &warning("--colors 10 --size 1x2"), "");
}

#[test]
fn generated_files_read_back_as_the_boards_of_the_seed() {
    let here = Sandbox::new();
    for (rows, cols, colors, count) in [
        (1, 1, 1, 1),
        (2, 2, 3, 4),
        (3, 3, 9, 2),
        (6, 6, 4, 36),
        (9, 9, 64, 2),
        (1, 9, 12, 3),
        (7, 1, 30, 2),
        (4, 2, 2, 1),
        (2, 3, 3, 5),
        (36, 36, 3, 1),
    ] {
        let expected = Vec::from_iter(
            (1..=count).map(|number| idalab::flood::Board::random(rows, cols, colors, 5, number).unwrap()),
        );
        for format in FORMATS {
            let command = format!(
                "generate --size {rows}x{cols} --colors {colors} --boards {count} --seed 5 --format {format}"
            );
            if rows != cols && ["hdu", "compact"].contains(&format) {
                here.refuses(&command, &["square"]);
                continue;
            }
            let boards = idalab::flood::parse_boards(&here.run(&command))
                .unwrap_or_else(|error| panic!("{command}: {error}"));
            let shape = |board: &idalab::flood::Board| (board.cols(), board.cells().to_vec(), board.origin());
            assert!(boards.iter().map(shape).eq(expected.iter().map(shape)), "{command}");
        }
    }
}

#[test]
fn files_saved_again_give_the_same_boards() {
    let here = Sandbox::new();
    let utf16 =
        |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for format in FORMATS {
        let clean = here.run(&format!("generate --size 7 --colors 5 --boards 3 --format {format}"));
        let sheet = |separator: &str| {
            clean.lines().map(|line| line.replace(' ', separator) + separator + "\r\n").collect::<String>()
        };
        here.write("boards", &clean);
        let expected = here.run("solve boards --output moves --threads 1");
        for saved in [
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into(),
            format!("\u{feff}{}", clean.trim_end()).into(),
            format!("\n\n{clean}\n\n").into(),
            format!("Boards for week three\n{clean}").into(),
            format!("```text\n{clean}```\n").into(),
            sheet(",").into(),
            sheet(";").into(),
            utf16(&sheet("\t")),
        ] {
            here.write("boards", &saved);
            assert_eq!(
                here.run("solve boards --output moves --threads 1"),
                expected,
                "{}",
                String::from_utf8_lossy(&saved)
            );
        }
    }
}

#[test]
fn words_ignore_letter_case_and_single_letters_do_not() {
    let here = Sandbox::new();
    here.write("words", "Red,red,BLUE\nRED,blue,Blue\n");
    here.write("letters", "rRb\nRbB\n");
    assert_eq!(here.run("solve words letters --output moves"), "BLUE\nRbB\n");
    here.write("accents", "grün,gru\u{308}n\nrot,rot\n");
    assert_has(&here.expect(0, "solve accents").err, "2 colours, origin 0,0; the colours are grün rot");
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    let here = Sandbox::new();
    for (content, cause) in [
        (&b"A,B,C,D\n1,2,1,2\n2,2,1,1\n1,1,2,2\n"[..], "labels"),
        (b"0 1 2\n\n1 1 2\n\n2 2 1\n", "empty row"),
        (b"0,1,2,0\n,,,\n1,1,2,0\n2,2,1,0\n", "empty row"),
        (b"A,B\nred,blue\nblue,green\n", "labels"),
        (b"1,r,b\n2,b,g\n3,g,r\n", "labels"),
        (b"0,1,2\n1,1,2\n2,1,1\n1,2,2\n", "--option top=header"),
        (b"0,2,2\n1,1,2\n2,1,1\n3,2,2\n", "--option skip=1"),
        (b"#####\n#aba#\n#bab#\n#####\n", "frame"),
        (b"green,red,green\nred,gren,green\n", "a letter"),
        (b"r,,b\nb,r,r\n", "column 2 is empty"),
        (b"Level\n01201\n12012\n20120\n", "caption"),
        (b"Puzzle 7 of 9\n0 1 0 1\n1 1 0 0\n", "caption"),
        (b"012\n120\n201\nend\n", "caption"),
        (b"1.02E+09\n1.11E+09\n", "rounded"),
        ("gr\u{fffd}n,rot\nrot,gr\u{fffd}n\n".as_bytes(), "lost a letter"),
        (b"[0, 1]\n[1, 1\n", "brackets"),
        (b"2\n0 1\n1 1\n0\n2\n", "after the closing 0"),
    ] {
        here.write("board", content);
        here.refuses("solve board", &["board: line", cause]);
    }
    here.write("board", b"gr\xfcn,rot\nrot,rot\n");
    here.refuses("solve board", &["board: this is not UTF-8"]);
}

#[test]
fn a_named_format_skips_no_board_as_a_title() {
    let here = Sandbox::new();
    here.write("boards", "# Format: one board a line\nabcbcacab\n0123123023013012\n");
    assert_eq!(here.run("solve boards --format compact --output lengths"), "4\n6\n");
    here.write("boards", "#format: grid\n0120\n");
    assert_eq!(here.run("solve boards --output lengths"), "3\n");
}

#[test]
fn a_bad_file_among_good_ones_is_found_before_any_search() {
    let here = Sandbox::new();
    here.write("set/a", "01\n10\n");
    here.write("set/b", "01\n101\n");
    here.refuses("solve set", &["b: line 2"]);
    here.refuses("sweep --input set --out results", &["b: line 2"]);
    here.refuses("solve absent", &["absent"]);
    assert!(!here.path("results").exists());
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let here = Sandbox::new();
    std::fs::File::create(here.path("huge")).unwrap().set_len(1 << 30).unwrap();
    here.refuses("solve huge", &["128 MiB"]);
}

#[test]
fn the_example_boards_are_solved() {
    let ran = Sandbox::new().expect(0, &format!("solve '{}'", packaged("data/boards").display()));
    for format in FORMATS {
        assert_has(&ran.err, &format!("{format} format"));
    }
}
