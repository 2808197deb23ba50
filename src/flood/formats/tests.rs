//! One small board in many spellings, and texts that must not pass for a board.

use super::file::{BoardFile, parse_boards};
use super::format::Format;
use super::layout::ReadOptions;
use crate::flood::Board;

const UNSPACED: &str = "0121\n1120\n2011\n";
const SPACED: &str = "0 1 2 1\n1 1 2 0\n2 0 1 1\n";
const LIST: &str = "[[0, 1, 2, 1], [1, 1, 2, 0], [2, 0, 1, 1]]";
const TABLE_RULE: &str = "|---|:-:|--:|---|\n";
const TABLE: &str = "| 0 | 1 | 2 | 1 |\n| 1 | 1 | 2 | 0 |\n| 2 | 0 | 1 | 1 |\n";

fn board() -> Board {
    Board::new(4, &[0, 1, 2, 1, 1, 1, 2, 0, 2, 0, 1, 1]).unwrap()
}

/// Expects `count` copies of the board, with the same symbols.
#[track_caller]
fn assert_reads(count: usize, texts: &[&str]) {
    for text in texts {
        assert_eq!(parse_boards(text).map_err(|error| error.to_string()), Ok(vec![board(); count]), "{text}");
    }
}

#[track_caller]
fn assert_refuses(cause: &str, texts: &[&str]) {
    for text in texts {
        let message = parse_boards(text).expect_err(text).to_string();
        assert!(message.starts_with("line ") && message.contains(cause), "{text}: {message}");
    }
}

/// Expects a refusal that `--format grid` overrules.
#[track_caller]
fn assert_doubts(cause: &str, texts: &[&str]) {
    assert_refuses(cause, texts);
    assert_refuses("--format grid", texts);
    for &text in texts {
        let options = ReadOptions { format: Some(Format::Grid), ..ReadOptions::default() };
        assert!(BoardFile::parse(text.into(), options).is_ok(), "{text}");
    }
}

#[test]
fn nested_lists_are_grids() {
    assert_reads(
        1,
        &[
            LIST,
            &LIST.replace('[', "[\n").replace(", ", ",\n").replace(']', "\n]"),
            &LIST.replace('[', "(").replace(']', ")"),
            &format!("Level one\nboard = np.array({LIST})"),
            &format!("{{\"board\": {LIST}}}"),
            "array([[0, 1, 2, 1],\n       [1, 1, 2, 0],\n       [2, 0, 1, 1]], dtype=int8)",
            "[[0 1\n  2 1]\n [1 1\n  2 0]\n [2 0\n  1 1]]",
            "[['0' '1' '2' '1']\n ['1' '1' '2' '0']\n ['2' '0' '1' '1']]",
            "int board[3][4] = {{0,1,2,1},\n{1,1,2,0},\n{2,0,1,1}};",
            "[0, 1, 2, 1]\n[1, 1, 2, 0]\n[2, 0, 1, 1]",
        ],
    );
    assert_reads(2, &[&format!("[{LIST}, {LIST}]"), &format!("{LIST}\n{LIST}")]);
    assert_reads(
        1,
        &[
            "[\"0121\", \"1120\", \"2011\"]",
            "{\"palette\": [\"red\", \"teal\"], \"board\": \"0121\\n1120\\n2011\", \"start\": [0, 0]}",
            "{\"cells\": \"012111202011\", \"size\": {\"width\": 4, \"height\": 3}}",
            "{\"width\": 4, \"levels\": [{\"cells\": [0,1,2,1,1,1,2,0,2,0,1,1]}]}",
            "B = [0 1 2 1; 1 1 2 0; 2 0 1 1];",
        ],
    );
    assert_refuses("--origin", &[&format!("{{\"grid\": {LIST}, \"start\": [1, 1]}}")]);
    assert_refuses("key=NAME", &[&format!("{{\"easy\": {LIST}, \"hard\": {LIST}}}")]);
    assert_refuses("given as 4x3", &[&format!("{{\"grid\": {LIST}, \"rows\": 4, \"cols\": 3}}")]);
    assert_doubts("flat list", &["[0, 1, 2, 1]", "[\"gold\", \"teal\", \"grey\", \"pink\"]"]);
    assert_doubts("whole board", &[&format!("[{0}, {0}]", format!("{:?}", [0, 1, 2, 2, 1].repeat(5)))]);
    assert_refuses("whole row", &["[]", "[[0 1 ... 1]\n [1 0 ... 1]]"]);
    assert_refuses("the first has 2", &["[[0, 1], [1]]"]);
    assert_refuses("closed", &["[[0, 1], [1, 0]"]);
    assert_doubts("pixels", &["[[[255, 0, 0], [0, 255, 0]], [[255, 0, 0], [255, 0, 0]]]"]);
}

#[test]
fn markdown_tables_are_grids() {
    assert_reads(
        1,
        &[
            &TABLE.replacen('\n', &format!("\n{TABLE_RULE}"), 1),
            &format!("| A | B | C | D |\n{TABLE_RULE}{TABLE}"),
            &format!("## Board\n\n| | | | |\n{TABLE_RULE}{TABLE}"),
            &TABLE.replace('\n', "\n+---+---+---+---+\n"),
        ],
    );
    assert_doubts("labels", &[&format!("| 0 | 1 | 2 | 3 |\n{TABLE_RULE}{TABLE}")]);
    assert_refuses("rule", &["a|-|a\n-|-|-\na|a|-"]);
}

#[test]
fn a_size_or_a_count_may_stand_above_the_rows() {
    for rows in [UNSPACED, SPACED] {
        for header in ["3 4", "4 3", "3x4", "3 4 3", "3 4\n0 0", "1", "3", "1\n3 4", "#note\n3 4 3\n#cells"] {
            assert_reads(1, &[&format!("{header}\n{rows}")]);
        }
        assert_reads(2, &[&format!("2\n3 4\n{rows}3 4\n{rows}0 0"), &format!("2\n{rows}\n{rows}")]);
        assert_refuses("announces 3 boards", &[&format!("3\n3 4\n{rows}3 4\n{rows}")]);
        assert_refuses("line 5", &[&format!("3 4\n{rows}{rows}"), &format!("3 4 3\n{rows}{rows}")]);
    }
    for text in ["1\n2\n01\n10", "1\n0110", "2\n01\n10\n0"] {
        assert_eq!(parse_boards(text).unwrap(), [Board::new(2, &[0, 1, 1, 0]).unwrap()], "{text}");
    }
    assert_refuses("swap", &[&format!("4 3 3\n{SPACED}")]);
    assert_refuses("ends before", &["3x3\n012\n112"]);
    assert_refuses("could be", &["2 2\n0 1\n1 0"]);
}

#[test]
fn games_are_read_from_links_and_saves() {
    let save = "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :5:Flood\n\
        PARAMS  :7:9x9c6m5\nCPARAMS :7:4x3c3m5\nDESC    :14:012111202011,9\nMOVE    :2:M1\n";
    assert_reads(
        1,
        &[
            save,
            "https://example.org/flood.html#4x3:012111202011,9",
            "<https://example.org/flood.html#4x3%3A012111202011%2C9>",
        ],
    );
    assert_reads(2, &[&save.repeat(2)]);
    assert_refuses("not of Flood", &[&save.replace("5:Flood", "3:Net")]);
    assert_refuses("DESC", &[&save.replace("DESC", "SEED")]);
    assert_refuses("WxH:cells", &["12x12c6m5"]);
}

#[test]
fn spellings_of_one_colour_are_one_colour() {
    assert_reads(
        1,
        &[
            "0.0,1,02,1\n1.0,01,2.00,-0.0\n2,0,1.,1e+00",
            "0;1,0;2;1\n1;1;2,0;0\n2;0;1;1",
            "01\u{200b}21\n11\u{2060}2\u{ad}0\n\u{200e}2011\u{200d}",
            "0 1 ２ 1\n1 1 2 0\n2\u{a0}0 1 1",
            "\"0\",\"1\", \"2\",\"1\"\n1,1,2,\"0\",\"\"\n\"2,0,1,1\"",
        ],
    );
}

#[test]
fn colours_keep_the_ranks_and_symbols_that_stored_proofs_hold() {
    let symbols = |text| parse_boards(text).unwrap()[0].symbols().join(" ");
    assert_eq!(symbols("2.0 10.0\n1.0 2.0"), "1.0 10.0 2.0");
    assert_eq!(symbols("02,10,01\n01,02,10"), "01 02 10");
    assert_eq!(symbols("00e000 000000\n000000 00e000"), "000000 00e000");
}

#[test]
fn a_frame_and_the_labels_of_a_data_frame_are_no_cells() {
    assert_reads(
        1,
        &[
            "┌────┐\n>0121│\n│1120│\n│2011│\n└────┘",
            "╔═╦═╦═╦═╗\n║0║1║2║1║\n╠═╬═╬═╬═╣\n║1║1║2║0║\n║2║0║1║1║\n╚═╩═╩═╩═╝",
            ",0,1,2,3\n0,0,1,2,1\n1,1,1,2,0\n2,2,0,1,1",
            "   0  1  2  3\n0  0  1  2  1\n1  1  1  2  0\n2  2  0  1  1",
        ],
    );
}

#[test]
fn a_size_folds_cells_that_show_no_rows() {
    for text in ["012111202011", "[0,1,2,1,1,1,2,0,2,0,1,1]", "0,1,2,1\n,,,\n1,1,2,0\n2,0,1,1"] {
        let options = ReadOptions { shape: Some((3, 4)), ..ReadOptions::default() };
        assert!(parse_boards(text).is_err());
        assert!(BoardFile::parse(text.into(), options).unwrap().entries().map(|it| it.board).eq([board()]));
    }
}

#[test]
fn a_strip_is_a_board_once_its_format_is_named() {
    for (strip, cells) in [
        ("3 4 1 10 2", 5),
        ("01210", 5),
        ("rgbrgb", 6),
        ("red green blue", 3),
        ("0a1b2", 5),
        ("000080 ff0000", 2),
    ] {
        assert_doubts("single row", &[strip]);
        let board = &parse_boards(&format!("# format: grid\n{strip}")).unwrap()[0];
        assert_eq!((board.rows(), board.cols()), (1, cells));
    }
}

#[test]
fn a_small_board_may_have_a_row_of_new_letters() {
    assert_eq!(parse_boards("R;B;B;B\nP;O;G;P").unwrap()[0].symbols(), ["B", "G", "O", "P", "R"]);
}

#[test]
fn other_text_is_no_board() {
    assert_doubts(
        "an ID",
        &[
            "https://example.org/a/b",
            "https://example.org/a\nhttps://example.org/b",
            "https://example.org/fifteen.html#2x2:1,2,3,0",
            "Game ID: 4x3:012111202011,9",
            "012/112/201",
            "0:1:2\n1:1:2",
            "4;4;4422422441442133\n4;4;4422422441442132",
            "0,1,NaN\n1,1,0",
        ],
    );
    assert_refuses("--format compact", &["550e8400-e29b-41d4-a716-446655440000"]);
    assert_doubts(
        "several rows",
        &["012,112,201", "rgb gbr brg", "r g b; g b r", "2,0;1,0", &"0 1 2 ".repeat(12)],
    );
    assert_doubts("text", &["No board was found", "name,age\nbob,31\nann,40", "0.53 0.12\n0.77 0.91"]);
    assert_doubts("header", &[&format!("3 4 2 N\n{SPACED}"), &format!("4 3 2 9\n{SPACED}")]);
    assert_doubts("last column", &["red,blue,Notes\nblue,red,seen\nred,red,seen\nblue,red,seen"]);
    assert_doubts("punctuation", &["red,blue,red\nblue,red.,blue"]);
    assert_doubts("rule", &["0121\n----\n1120"]);
    assert_doubts("single row", &[&format!("{UNSPACED}\n===\n\n{UNSPACED}")]);
    assert_doubts("colour `#`", &["# . o\n. o o\no . ."]);
}
