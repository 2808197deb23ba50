//! The grammar of lists, through tiles and pancakes.

use crate::sandbox::{Sandbox, assert_has};

const TILES: &str = "solve list --domain tiles --goal blank-first --output lengths";
const PAIRS: &str = "solve list --domain tiles --goal next --output lengths";
const PANCAKES: &str = "solve list --domain pancakes --output lengths";

#[test]
fn every_form_of_two_positions_gives_their_optima() {
    let here = Sandbox::new();
    for text in [
        "1 4 2 3 0 5 6 7 8\n3 1 2 6 4 5 7 0 8",
        "142305678\n3126457x8",
        "1423#5678\n3126457#8",
        "142_3b5_678\n312_645_7_8",
        "1 4 2 / 3 G 5 / 6 7 8\n3126457 8",
        "  1  4  2\n  3     5\n  6  7  8\n\n312\n645\n7 8",
        "id,0,1,2,3,4,5,6,7,8\n1,1,4,2,3,0,5,6,7,8\n2,3,1,2,6,4,5,7,0,8",
        "{\"easy\": {\"tiles\": \"142305678\"}, \"hard\": {\"blank\": [2, 1], \"tiles\": \"312645708\"}}",
        "2\n1 4 2 3 _ 5 6 7 8\n3 1 2 6 4 5 7 _ 8",
        "3\n1 4 2\n3 0 5\n6 7 8\n3\n3 1 2\n6 4 5\n7 0 8\n0",
        "3 3\n1 4 2\n3 0 5\n6 7 8\n\n3 1 2\n6 4 5\n7 0 8",
        "8 puzzles for week 2\n1. 1 4 2 3 0 5 6 7 8 // easy\n2. 3 1 2 6 4 5 7 0 8 # harder",
        "Puzzle 1:\n1 4 2\n3 0 5\n6 7 8\nPuzzle 2:\n3 1 2\n6 4 5\n7 0 8",
        "1;4;2\n3;;5\n6;7;8\n;;\n3;1;2\n6;4;5\n7;;8",
        "| 1 | 4 | 2 |\n|---|---|---|\n| 3 |   | 5 |\n| 6 | 7 | 8 |\n\n| 3 | 1 | 2 |\n| 6 | 4 | 5 |\n| 7 |   | 8 |",
        "id,tiles,optimum\n1,\"1,4,2,3,0,5,6,7,8\",2\n2,\"3,1,2,6,4,5,7,0,8\",3",
        "Target depth 3 (at most\n1, 4, 2,3,0,5,6,7,8\n% 1 0 2 3\n#TODO!\n/* 1 0 2 3 */\n312/645/708",
        "Puzzle 1\n1 4 2\n3 -1 5\n6 7 8\nPuzzle 2\n3 1 2\n6 4 5\n7 nil 8",
        "3 3\n1 4 2\n3 0 5\n6 7 8\n3 3\n3 1 2\n6 4 5\n7 0 8\n0 0",
        "a,b,c,d,e,f,g,h,i\n1,4,2,3,0,5,6,7,8\n3,1,2,6,4,5,7,0,8",
        "id,c1,c2,c3,c4,c5,c6,c7,c8,c9,depth\n1,1,4,2,3,0,5,6,7,8,2\n2,3,1,2,6,4,5,7,0,8,3",
        "easy: 142305678\n\nhard 312645708",
        "array([1,4,2,3,0,5,6,7,8], dtype=int8)\narray([3,1,2,6,4,5,7,0,8])",
        "a,b,c,d,e,f,g,h,i,j,tiles\nx,x,x,x,x,x,x,x,x,no,\"1 4 2 3 0 5 6 7 8\"\nx,x,x,x,x,x,x,x,x,no,\"3 1 2 6 4 5 7 0 8\"",
        "   0  1  2  3  4  5  6  7  8\n0  1  4  2  3  0  5  6  7  8\n1  3  1  2  6  4  5  7  0  8",
        "|   | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n|--:|--:|\n| 0 | 1 | 4 | 2 | 3 | 0 | 5 | 6 | 7 | 8 |\n| 1 | 3 | 1 | 2 | 6 | 4 | 5 | 7 | 0 | 8 |",
        "[\"142305678\", \"312645708\"]",
        "[{\"id\": 1, \"state\": \"142305678\"}, {\"state\": \"3 1 2 6 4 5 7 0 8\", \"moves\": \"7 6 3\"}]",
        "1 4 2 3 0 5 6 7 8\nmoves: 4 1\n3 1 2 6 4 5 7 0 8\nmoves: 7 6 3",
        "state,depth\n142305678,2\n312645708,3",
        "int a[9] = {1,4,2,3,0,5,6,7,8};\nlet b: [u8; 9] = [3,1,2,6,4,5,7,0,8];",
        "a = np.array([1,4,2,3,0,5,6,7,8]).reshape(3, 3)\nb = ['312', '645', '708']",
        "1,1 4 2 3 0 5 6 7 8,2\n2,3 1 2 6 4 5 7 0 8,3",
        "a = ((1, 4, 2), (3, 0, 5), (6, 7, 8))\nb = [[3, 1, 2],\n     [6, 4, 5],\n     [7, None, 8]]",
        "int cases[2][9] = {\n  {1,4,2,3,0,5,6,7,8},\n  {3,1,2,6,4,5,7,0,8},\n};",
        "[[[1 4 2]\n  [3 0 5]\n  [6 7 8]]\n\n [[3 1 2]\n  [6 4 5]\n  [7 0 8]]]",
        "{\"id\": 1, \"start\": [1,4,2,3,0,5,6,7,8], \"moves\": [4,1]}\n{\"id\": 2, \"start\": [3,1,2,6,4,5,7,null,8]}",
        "{\n \"name\": \"two\",\n \"puzzles\": [\n  [\n   1,\n   4,\n 2,3,0,5,6,7,8],\n  [3,1,2,6,4,5,7,0,8]\n ]\n}",
    ] {
        here.write("list", text);
        assert_eq!(here.run(TILES), "2\n3\n", "{text}");
    }
}

#[test]
fn a_file_with_two_readings_is_refused_until_an_option_decides() {
    let here = Sandbox::new();
    let both_ends = "1 0 2 3 1";
    for (command, text, choices) in [
        (TILES, "0,1,2,3,4,5,6,7,8\n1,4,2,3,0,5,6,7,8", [("top=instance", "0\n2\n"), ("top=header", "2\n")]),
        (TILES, "#12345678\n142305678", [("hash=comment", "2\n"), ("hash=cell", "0\n2\n")]),
        (PANCAKES, "3 1 0 2\n0", [("skip=0", "3\n"), ("skip=1", "1\n")]),
        (PANCAKES, "1\n3 1 4 2", [("top=instance", "0\n4\n"), ("top=count", "4\n")]),
        (&format!("{PANCAKES} --size 4"), both_ends, [("skip=0", "1\n"), ("skip=1", "3\n")]),
    ] {
        here.write("list", text);
        here.refuses(command, &["list: line", "two readings", choices[0].0, choices[1].0]);
        for (option, lengths) in choices {
            assert_eq!(here.run(&format!("{command} --option {option}")), lengths, "{text} {option}");
        }
    }
}

#[test]
fn options_read_further_columns_places_and_any_sizes() {
    let here = Sandbox::new();
    here.write("list", "7 1 4 2 3 0 5 6 7 8 2 130\n");
    here.refuses(TILES, &["skip="]);
    assert_eq!(here.run(&format!("{TILES} --option skip=1")), "2\n");
    here.write("list", "4 0 2 3 1 5 6 7 8\n");
    assert_eq!(here.run(&format!("{TILES} --option list=places")), "2\n");
    here.write("list", "2 1 5\n");
    here.refuses(PANCAKES, &["sizes=any"]);
    assert_eq!(here.run(&format!("{PANCAKES} --option sizes=any")), "1\n");
    here.write("list", "20.5 10 30\n");
    assert_eq!(here.run(PANCAKES), "1\n");
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    let here = Sandbox::new();
    for (command, text, cause) in [
        (TILES, "3\n1 4 2 3 0 5 6 7 8\n4\n3 1 2 6 4 5 7 0 8", "does not fit"),
        (TILES, "5\n1 4 2 3 0 5 6 7 8\n3 1 2 6 4 5 7 0 8", "2 instances"),
        (TILES, "start = [1,4,2,3,0,5,6,7,8]\ngoal = [3,1,2,6,4,5,7,0,8]", "--goal next"),
        (TILES, "[[1,4,2],[3,0,5],[6,7,8]", "never closed"),
        (TILES, "1,4,2,3,0,5,6,7,8\n#N/A,1,2,6,4,5,7,0,8", "#N/A"),
        (TILES, "{\"a\": [1,4,2,3,0,5,6,7,8], \"weights\": [3,1,2,6,4,5,7,0,8]}", "both hold lists"),
        (TILES, "1 4 2 3 0 5 6 7 8\ngoalState = [3,1,2,6,4,5,7,0,8]", "names a goal"),
        (TILES, "1 4 2 3 0 5 6 7 8\n# goal\n3 1 2 6 4 5 7 0 8", "names a goal"),
        (TILES, "From:\n1 4 2 3 0 5 6 7 8\nTo:\n3 1 2 6 4 5 7 0 8", "names a goal"),
        (TILES, "{\"start\": [1,4,2,3,0,5,6,7,8], \"goal\": \"snail\"}", "must hold a list"),
        (TILES, "/*\n1 0 2 3\n*/\n1 4 2 3 0 5 6 7 8", "/* */"),
        (TILES, "Goal: 123456780\n123456708", "names a goal"),
        (TILES, "# Goal\n1 4 2 3 0 5 6 7 8\n# Start\n3 1 2 6 4 5 7 0 8", "names a goal"),
        (
            TILES,
            "{\"rows\": 2, \"cols\": 8, \"tiles\": [1,0,2,3,4,5,6,7,8,9,10,11,12,13,14,15]}",
            "from 2 to 5",
        ),
        (&format!("{TILES} --size 3x2"), "A = [1 4 2; 3 0 5];", "rows say 2x3"),
        (&format!("{TILES} --size 3x2"), "142/305", "rows say 2x3"),
        (PAIRS, "goal,start\n\"0 1 2 3\",\"1 0 2 3\"", "goal before the start"),
        (PAIRS, "goal = 0 1 2 3\na = 1 0 2 3\nb = 1 3 2 0\nc = 2 1 0 3", "neither of these"),
        (TILES, "c4,c3,c2,c1\n3,2,0,1", "out of order"),
        (TILES, "1,4,2\n\n3,0,5\n6,7,8", "empty lines"),
        (PANCAKES, "p1,p10,p2,p3,p4,p5,p6,p7,p8,p9\n1,10,2,3,4,5,6,7,8,9", "out of order"),
        (PANCAKES, "stack,flips\n3124,2", "sizes=any"),
        (PANCAKES, "2 10\n3 1 2 4 5 6 7 8 9 10", "1 instance"),
        (PANCAKES, "2,5;1,8;3,25", "decimals"),
        (PANCAKES, "3 1 2 45 6 7 8 9 10 11 12", "sizes=any"),
        (PANCAKES, "3,1,2,4\n3,1,2,#SPILL!,", "#SPILL!"),
        (PANCAKES, "3,1,2,4\n,1,3,2", "empty"),
        (PANCAKES, "3 30 18 51", "number or its length"),
        (PANCAKES, "3,1,,4,2", "empty"),
        (PANCAKES, "6\n2 6 3 1 4 3", "equal sizes"),
        (PANCAKES, "5 -1 3 -4 2", "burnt"),
        (PANCAKES, "3 1 4 2\n3 1 4", "no 2"),
    ] {
        here.write("list", text);
        here.refuses(command, &["list: line", cause]);
    }
}

#[test]
fn columns_of_pancakes_are_not_taken_for_pancakes() {
    let here = Sandbox::new();
    for text in [
        "id,p1,p2,p3,p4\n0,3,1,4,2",
        "p1,p2,p3,p4,flips\n3,1,4,2,5",
        "[[3], [1], [4], [2]]",
        "3, 1,4,2",
        "7. 30.5 10.5 40.5 20.5",
        "id,top,upper,lower,bottom\n101,30,10,40,20",
        "30 10 40 20 -> 4",
        "stack: 3 1 4 2\nflips: 2 3 4 2",
        "Sample input\n3 1 4 2\nSample output\n2 3 1\n3 2 1",
        "Example 1:\nInput: arr = [3,1,4,2]\nOutput: [2,3,1]\nExplanation: flip two, then three",
        "4 3 1 4 2\n0",
        "0,3;1;4;2,5",
        "stack,moves\n\"[3,1,4,2]\",\"[2,3,4,1]\"",
        "name,level,author,source,stack\nfoo,easy,me,none,\"3 1 4 2\"",
    ] {
        here.write("list", text);
        assert_eq!(here.run(PANCAKES), "4\n", "{text}");
    }
}

#[test]
fn a_shape_may_be_stated_within_a_line_or_an_object() {
    let here = Sandbox::new();
    for text in [
        "A = [1 4 2; 3 0 5];",
        "142/305",
        "{\"shape\": [2, 3], \"tiles\": [1,4,2,3,0,5]}",
        "{\"width\": 3, \"height\": 2, \"tiles\": [1,4,2,3,0,5]}",
    ] {
        here.write("list", text);
        assert_eq!(here.run(TILES), "2\n", "{text}");
    }
}

#[test]
fn two_numbers_on_top_are_a_stack_if_they_count_up_and_else_a_count() {
    let here = Sandbox::new();
    here.write("list", "1 2\n2 1\n");
    assert_eq!(here.run(PANCAKES), "0\n1\n");
    here.write("list", "2 5\n3 1 4 2 5\n5 4 3 2 1");
    assert_eq!(here.run(PANCAKES), "4\n1\n");
}

#[test]
fn the_note_on_a_file_says_what_was_not_read_as_cells() {
    let here = Sandbox::new();
    here.write("list", "Week two\n1\n12 1 4 2 3 0 5 6 7 8\n");
    assert_has(&here.expect(0, TILES).err, "below 1 title line, below a count, after a label");
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    let here = Sandbox::new();
    for ending in [".0", ".00", "E+00", ".000000000000000000e+00"] {
        for (domain, text, length) in [
            ("tiles --goal blank-first", "1~,2~,5~\n3~,4~,0~\n6~,7~,8~", "3"),
            ("pancakes", "3~ 2~ 1~ 4~", "1"),
        ] {
            here.write("file", text.replace('~', ending));
            assert_eq!(
                here.run(&format!("solve file --domain {domain} --output lengths")).trim(),
                length,
                "{ending}"
            );
        }
    }
}
