//! Criterion benchmarks of the library, for judging one change: `cargo bench --bench kernels`.

use criterion::{Criterion, criterion_group, criterion_main};
use idalab::flood::{Board, parse_boards, solve};
use idalab::frogs::{Puzzle, count, shortest};
use idalab::search::{Limits, Threads};

fn boards(side: usize, colors: usize) -> Vec<Board> {
    (1..=20).map(|number| Board::random(side, side, colors, 1, number).unwrap()).collect()
}

fn flood(criterion: &mut Criterion) {
    let (limits, threads) = (Limits::default(), Threads::new(1));
    for (name, side, colors) in [
        ("untouched", 8, 6),
        ("colors", 8, 6),
        ("deadlines", 10, 6),
        ("layers", 12, 6),
        ("layers+order+sleep+table", 14, 6),
        ("best", 14, 6),
        ("best", 10, 15),
        ("best", 24, 4),
        ("best", 20, 6),
    ] {
        let (variant, boards) = (name.parse().unwrap(), boards(side, colors));
        let expanded = |board| solve(board, &variant, &limits, &threads).unwrap().outcome.expanded();
        criterion.bench_function(&format!("{name} {side}x{side}c{colors}"), |bencher| {
            bencher.iter(|| boards.iter().map(expanded).sum::<u64>());
        });
    }
    let text = String::from_iter(boards(24, 6).iter().map(|board| format!("{board}\n")));
    criterion.bench_function("parse 24x24c6", |bencher| bencher.iter(|| parse_boards(&text).unwrap()));
}

fn frogs(criterion: &mut Criterion) {
    let (puzzle, limits, threads) = (Puzzle::new(6, 6, 2).unwrap(), Limits::default(), Threads::new(1));
    criterion
        .bench_function("frogs count", |bencher| bencher.iter(|| count(&puzzle, &limits, &threads).unwrap()));
    criterion.bench_function("frogs shortest", |bencher| {
        bencher.iter(|| shortest(&puzzle, &limits, &threads).unwrap())
    });
}

criterion_group!(benches, flood, frogs);
criterion_main!(benches);
