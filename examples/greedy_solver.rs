//! Another program for a plan's `[[solvers]]`: it plays Flood-It greedily, and shares no code with idalab.
//! `data/plans/outside.toml` runs it.
//!
//! It gets a `compact` board as a file, and prints `moves: …` and perhaps `expanded: N` and `generated: N`.

/// The cells that are flooded once `color` has been played.
fn play(board: &[char], flooded: &[bool], color: char) -> Vec<bool> {
    let (side, mut flooded) = (board.len().isqrt(), flooded.to_vec());
    let mut pending = Vec::from_iter((0..board.len()).filter(|&cell| flooded[cell]));
    while let Some(cell) = pending.pop() {
        let (left, right) = (cell - usize::from(cell % side > 0), cell + usize::from(cell % side + 1 < side));
        for beside in [cell.wrapping_sub(side), left, right, cell + side] {
            if board.get(beside) == Some(&color) && !flooded[beside] {
                flooded[beside] = true;
                pending.push(beside);
            }
        }
    }
    flooded
}

fn main() -> std::io::Result<()> {
    let path = std::env::args().nth(1).ok_or(std::io::Error::other("usage: greedy_solver FILE"))?;
    let board = Vec::from_iter(std::fs::read_to_string(path)?.trim().chars());
    let colors = std::collections::BTreeSet::from_iter(board.iter().copied());
    let mut flooded = play(&board, &Vec::from_iter((0..board.len()).map(|cell| cell == 0)), board[0]);
    let mut moves = String::new();
    while flooded.contains(&false) {
        let children = colors.iter().map(|&color| (color, play(&board, &flooded, color)));
        let largest =
            children.max_by_key(|(_, child)| child.iter().filter(|&&is_flooded| is_flooded).count());
        let Some((color, child)) = largest else { break };
        moves.push(color);
        flooded = child;
    }
    let expanded = moves.chars().count();
    println!("moves: {moves}\nexpanded: {expanded}\ngenerated: {}", expanded * colors.len());
    Ok(())
}
