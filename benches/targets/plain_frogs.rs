//! A plain recursive enumerator of `3 3 --gaps 2`, as a baseline.

use std::io::{BufWriter, Result, Write};

type Row = [i8; 8];

fn walk(row: &mut Row, path: &mut Vec<i8>, found: &mut u64, out: &mut impl Write) -> Result<()> {
    if row.map(i8::signum) == [1, 1, 1, 0, 0, -1, -1, -1] {
        *found += 1;
        // A spreadsheet would take a cell that starts with a minus for a formula.
        let guard = if path[0] < 0 { "'" } else { "" };
        write!(out, "3,3,2,any,1 2,forward,{found},{},{guard}{}", path.len(), path[0])?;
        path[1..].iter().try_for_each(|piece| write!(out, " {piece}"))?;
        return writeln!(out, ",,");
    }
    for from in 0..row.len() {
        let piece = row[from];
        let ahead = [1, 2].map(|step| from.wrapping_add_signed(-step * isize::from(piece.signum())));
        if let Some(to) = ahead.into_iter().find(|&to| piece != 0 && row.get(to) == Some(&0)) {
            row.swap(from, to);
            path.push(piece);
            walk(row, path, found, out)?;
            path.pop();
            row.swap(from, to);
        }
    }
    Ok(())
}

/// Writes the rows of `frog_paths.csv`.
pub fn enumerate(out: impl Write) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    writeln!(out, "left,right,gaps,rule,steps,direction,index,length,moves,picture,goal")?;
    walk(&mut [-3, -2, -1, 0, 0, 1, 2, 3], &mut Vec::new(), &mut 0, &mut out)?;
    out.flush()
}
