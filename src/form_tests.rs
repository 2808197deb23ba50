//! Seeded property tests of the readers: random instances in random forms read as themselves, or are refused.

use crate::Registry;
use crate::flood::{Board, parse_boards};
use crate::lab::Options;
use crate::random::Random;

type Grid = Vec<Vec<String>>;

fn pick<'a>(random: &mut Random, choices: &[&'a str]) -> &'a str {
    choices[random.below(choices.len())]
}

fn joined(grid: &Grid, [before, between, after]: [&str; 3], row_end: &str) -> String {
    Vec::from_iter(grid.iter().map(|row| format!("{before}{}{after}", row.join(between)))).join(row_end)
}

fn as_json(grid: &Grid) -> Grid {
    let value = |cell: &String| if cell.parse::<u8>().is_ok() { cell.clone() } else { format!("{cell:?}") };
    grid.iter().map(|row| row.iter().map(value).collect()).collect()
}

/// The rows as a spreadsheet or a data frame saves them, perhaps with an empty row among them.
fn sheet(grid: &Grid, random: &mut Random) -> String {
    let (separator, mut rows, cols) = (pick(random, &[",", ";", "\t"]), grid.clone(), grid[0].len());
    let [has_header, has_index, has_gap] = [3, 4, 4].map(|odds| random.below(odds) == 0);
    if has_index {
        rows.iter_mut().zip(0..).for_each(|(row, index)| row.insert(0, index.to_string()));
    }
    // Two squares, one above the other, are two instances by any rule.
    if has_gap && rows.len() > 1 && rows.len() != 2 * cols {
        rows.insert(1 + random.below(rows.len() - 1), vec![String::new(); cols]);
    }
    if has_header {
        rows.insert(
            0,
            has_index.then(String::new).into_iter().chain((0..cols).map(|name| name.to_string())).collect(),
        );
    }
    joined(&rows, ["", separator, ""], "\n")
}

/// One object, with its keys in any order.
fn object(cells: String, (rows, cols): (usize, usize), random: &mut Random) -> String {
    let mut entries = vec![
        format!("\"{}\": {cells}", pick(random, &["cells", "board", "data"])),
        pick(
            random,
            &[
                "\"name\": \"Set #4 (3 of 9)\"",
                "\"tags\": [\"easy\", \"small\"]",
                "\"stats\": {\"nodes\": 12}",
            ],
        )
        .into(),
        pick(random, &["\"source\": \"https://example.org/a\"", "\"goal\": null", "\"moves\": [1, 2, 3, 4]"])
            .into(),
    ];
    match random.below(4) {
        0 => entries.extend([format!("\"rows\": {rows}"), format!("\"cols\": {cols}")]),
        1 => entries.extend([format!("\"width\": {cols}"), format!("\"height\": {rows}")]),
        2 => entries.push(format!("\"shape\": [{rows}, {cols}]")),
        _ => {}
    }
    random.shuffle(&mut entries);
    let object = format!("{{{}}}", entries.join(pick(random, &[", ", ",\n  "])));
    pick(random, &["@", "[@]", "{\"meta\": {\"seed\": 1}, \"levels\": [@]}"]).replace('@', &object)
}

/// One grid in any of the forms that people keep it in.
fn written(grid: &Grid, random: &mut Random) -> String {
    let (size, json) = ((grid.len(), grid[0].len()), as_json(grid));
    let close = if grid.iter().flatten().all(|cell| cell.chars().count() == 1) { "" } else { " " };
    let (nested, bar) = (format!("[{}]", joined(&json, ["[", ", ", "]"], ",\n")), "─".repeat(size.1));
    let text = match random.below(12) {
        0 => joined(grid, ["", pick(random, &[close, " "]), ""], "\n"),
        1..=3 => sheet(grid, random),
        4 => format!("┌{bar}┐\n{}\n└{bar}┘", joined(grid, [pick(random, &["│", "│ "]), close, "│"], "\n")),
        5 => format!("+---+\n{}\n+---+", joined(grid, ["| ", " | ", " |"], "\n+---+\n")),
        6 => pick(random, &["@", "board = @", "np.array(@, dtype=int8)"])
            .replace('@', &nested.replace('"', "'")),
        7 => format!("[{}]", joined(&json, ["", ", ", ""], ", ")),
        8 => return object(nested, size, random),
        9 => return object(format!("[{}]", joined(&json, ["", ", ", ""], ",\n")), size, random),
        10 => return object(format!("[{}]", joined(grid, ["\"", close, "\""], ", ")), size, random),
        _ => joined(grid, ["", close, ""], pick(random, &["/", "_", "; "])),
    };
    let title = pick(random, &["", "", "Practice for week three\n", "# saved by hand\n", "\n\n"]);
    format!("{title}{text}{}", pick(random, &["", "\n", "\n\n"])).replace('\n', pick(random, &["\n", "\r\n"]))
}

fn cases() -> u64 {
    std::env::var("IDALAB_SEEDS").map_or(4000, |count| count.parse().unwrap())
}

#[test]
fn a_board_in_any_form_is_itself_or_is_refused() {
    let palettes =
        ["0 1 2 3 4 5", "1 2 3 4 5 6", "B G O P R Y", "blue gold grey pink red teal", "▲ ● ♠ ♣ ♥ ♦"];
    let (mut random, mut read) = (Random::new([31, 0, 0, 0]), 0);
    for case in 0..cases() {
        let (rows, cols, colors) = (4 + random.below(5), 4 + random.below(5), 3 + random.below(4));
        let (board, palette) =
            (Board::random(rows, cols, colors, 31, case).unwrap(), pick(&mut random, &palettes));
        let symbol = |&color: &u8| palette.split(' ').nth(color.into()).unwrap().to_owned();
        let text = written(
            &board.cells().chunks(cols).map(|row| row.iter().map(symbol).collect()).collect(),
            &mut random,
        );
        let Ok(boards) = parse_boards(&text) else { continue };
        let found = Vec::from_iter(boards.iter().map(|it| (it.cols(), it.cells())));
        assert_eq!(found, [(cols, board.cells())], "{text}");
        read += 1;
    }
    assert!(read > cases() / 2, "{read}");
}

#[test]
fn a_list_in_any_form_is_itself_or_is_refused() {
    let (registry, mut random, mut read) = (Registry::default(), Random::new([31, 1, 0, 0]), 0);
    for case in 1..=cases() {
        let (domain, size, goal) = match random.below(3) {
            0 => ("pancakes", pick(&mut random, &["5", "7", "12"]), "smallest-first"),
            _ => ("tiles", pick(&mut random, &["3x3", "3x3", "4x4", "2x3", "3x4", "5x5"]), "blank-last"),
        };
        let (lab, options) =
            (registry.lab(domain).unwrap().supply.clone(), Options::default().with("goal", goal));
        let instance = (lab.random(&options.clone().with("size", size), 31).unwrap().make)(case).unwrap();
        let (plain, blank) =
            (instance.for_solver(None).unwrap().text, pick(&mut random, &["0", "0", "x", "_", "#", "G"]));
        let cells = plain.split_whitespace().filter(|word| !word.ends_with(':'));
        let cells = Vec::from_iter(
            cells.map(|cell| if cell == "0" && domain == "tiles" { blank } else { cell }.to_owned()),
        );
        let cols = size.rsplit('x').next().unwrap().parse().unwrap();
        let grid = Grid::from_iter(cells.chunks(cols).map(<[_]>::to_vec));
        let text = match domain {
            "tiles" => written(&grid, &mut random),
            _ => {
                let forms = [
                    "@",
                    "@\n0",
                    "Input: stack = [@]\nOutput: [2,3,1]",
                    "no,stack,flips\n0,\"@\",4",
                    "7: @ # easy",
                    "{\"id\": 3, \"stack\": [@]}",
                ];
                pick(&mut random, &forms).replace('@', &cells.join(pick(&mut random, &[" ", ",", ", "])))
            }
        };
        let Ok(file) = lab.read(text.clone(), &options) else { continue };
        assert_eq!(
            Vec::from_iter(file.instances().map(|it| it.fingerprint())),
            [instance.fingerprint()],
            "{text}"
        );
        read += 1;
    }
    assert!(read > cases() * 2 / 3, "{read}");
}
