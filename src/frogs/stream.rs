//! Writes solutions in order on many threads, in memory that does not grow with the output.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex};

use super::layers::check_clock;
use super::notation::{Move, Pieces};
use super::paths::Paths;
use super::puzzle::{Leap, MAX_CELLS, Notation};
use super::rows::{picture_fields, puzzle_fields};
use crate::in_order::InOrder;
use crate::search::ways::GOAL;
use crate::search::{Clock, Threads};
use crate::{Error, Result};

/// About how much text a thread makes at a time.
const BATCH_BYTES: u64 = 1 << 19;
/// How many batches may wait for an earlier one before their threads wait too.
const MOST_EARLY: usize = 16;
/// Room for the longest move, ` -63b`.
const SPELLING: usize = 8;

/// A solution and its text, which changes only from the move where the next solution differs.
struct Cursor<'a> {
    paths: &'a Paths,
    /// Each edge taken, and the length of the text before it.
    route: Vec<(u32, u32)>,
    pieces: Pieces,
    text: Vec<u8>,
    names_pieces: bool,
    /// The text of every move, with a space before it, and its length. It is found by its piece and its direction,
    /// or else by its two cells.
    spellings: Vec<([u8; SPELLING], usize)>,
}

impl<'a> Cursor<'a> {
    fn new(paths: &'a Paths) -> Self {
        let (grid, notation) = (paths.puzzle.grid, paths.puzzle.notation());
        let (pieces, names_pieces) = (Pieces::at_start(&paths.puzzle), notation == Notation::Pieces);
        let spell = |index: usize| {
            let [from, to] = [index / MAX_CELLS, index % MAX_CELLS].map(|cell| grid.number(cell as u8));
            let text = format!(
                " {}",
                Move { piece: (index / 2) as i8, backward: index % 2 == 1, from, to, notation }
            );
            (std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0)), text.len())
        };
        let spellings =
            (0..if names_pieces { 512 } else { paths.puzzle.cells() * MAX_CELLS }).map(spell).collect();
        // Large blocks keep these clear of the cache lines that other threads read.
        Self {
            paths,
            route: Vec::with_capacity(1024),
            pieces,
            text: Vec::with_capacity(4096),
            names_pieces,
            spellings,
        }
    }

    fn seek(&mut self, index: u64) {
        while self.pop().is_some() {}
        for edge in self.paths.ways.route(&index.into()).unwrap_or_default() {
            self.push(edge);
        }
    }

    /// Every node reaches the goal, so no step is wasted on a dead end.
    fn advance(&mut self) {
        while let Some(edge) = self.pop() {
            if !self.paths.ways.edges[edge as usize].is_last {
                let mut node = self.push(edge + 1);
                while node != GOAL {
                    node = self.push(self.paths.ways.first_edge[node as usize]);
                }
                return;
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, index: u32) -> u32 {
        let (edge, before) = (self.paths.ways.edges[index as usize], self.text.len());
        let Leap { from, to, .. } = edge.step;
        let (spelling, length) = &self.spellings[if self.names_pieces {
            let piece = self.pieces.shift(from, to);
            usize::from(piece as u8) * 2 + usize::from((piece < 0) != (from < to))
        } else {
            usize::from(from) * MAX_CELLS + usize::from(to)
        }];
        // A copy of fixed size is one instruction.
        self.text.extend_from_slice(spelling);
        self.text.truncate(before + length);
        self.route.push((index, before as u32));
        edge.target
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let (edge, before) = self.route.pop()?;
        let Leap { from, to, .. } = self.paths.ways.edges[edge as usize].step;
        self.pieces.shift(to, from);
        self.text.truncate(before as usize);
        Some(edge)
    }

    fn write(&self, csv: Option<&[String; 2]>, number: u64, out: &mut Vec<u8>) {
        if let Some([prefix, _]) = csv {
            out.extend_from_slice(prefix.as_bytes());
            for field in [number, self.route.len() as u64] {
                out.push(b',');
                out.extend_from_slice(itoa::Buffer::new().format(field).as_bytes());
            }
            out.push(b',');
            // As in `as_text`, so that a spreadsheet takes no move of a left piece for a formula.
            if self.text.starts_with(b" -") {
                out.push(b'\'');
            }
        }
        out.extend_from_slice(self.text.get(1..).unwrap_or_default());
        match csv {
            None => out.push(b'\n'),
            // A copy of fixed size is far quicker.
            Some([_, pictures]) if pictures == "," => out.extend_from_slice(b",,\n"),
            Some([_, pictures]) => {
                [b",", pictures.as_bytes(), b"\n"].iter().for_each(|it| out.extend_from_slice(it))
            }
        }
    }
}

/// Takes some lines of text, and hears how many.
pub(crate) type Sink<'a> = dyn FnMut(&[u8], u64) -> Result<()> + Send + 'a;

/// Hands batches to the sink in order, whichever thread finishes first.
struct Queue<'a, 'b> {
    /// The text of each, and its number of lines.
    batches: InOrder<(Vec<u8>, u64)>,
    spare: Vec<Vec<u8>>,
    sink: &'a mut Sink<'b>,
    error: Option<Error>,
}

impl Queue<'_, '_> {
    fn add(&mut self, batch: u64, text: Vec<u8>, lines: u64, clock: &Clock) {
        self.batches.insert(batch, (text, lines));
        while self.error.is_none()
            && let Some((mut text, lines)) = self.batches.pop()
        {
            self.error = check_clock(clock).and_then(|()| (self.sink)(&text, lines)).err();
            text.clear();
            self.spare.push(text);
        }
    }
}

impl Paths {
    /// Gives `sink` the first `count` solutions, which must exist, one a line. As CSV they
    /// are the rows of `frog_paths.csv`.
    pub(crate) fn stream(
        &self,
        count: u64,
        is_csv: bool,
        clock: Clock,
        threads: &Threads,
        sink: &mut Sink,
    ) -> Result<()> {
        let csv = is_csv.then(|| [puzzle_fields(&self.puzzle), picture_fields(&self.puzzle)]);
        let line_bytes = 40 + 4 * self.shortest().map_or(0, |moves| moves.len() as u64);
        let per_batch = BATCH_BYTES / line_bytes;
        let next_batch = AtomicU64::new(0);
        let queue = Mutex::new(Queue { batches: InOrder::default(), spare: Vec::new(), sink, error: None });
        let moved_on = Condvar::new();
        threads.share(&|recruit| {
            recruit();
            let (mut cursor, mut text) = (Cursor::new(self), Vec::new());
            loop {
                let batch = next_batch.fetch_add(1, Relaxed);
                let first = batch.saturating_mul(per_batch);
                if first >= count {
                    return;
                }
                let lines = per_batch.min(count - first);
                cursor.seek(first);
                for number in first + 1..=first + lines {
                    cursor.write(csv.as_ref(), number, &mut text);
                    cursor.advance();
                }
                let mut queue = queue.lock().expect("no writer panicked");
                queue.add(batch, text, lines, &clock);
                moved_on.notify_all();
                let is_crowded =
                    |queue: &mut Queue| queue.batches.waiting() >= MOST_EARLY && queue.error.is_none();
                let mut queue = moved_on.wait_while(queue, is_crowded).expect("no writer panicked");
                if queue.error.is_some() {
                    return;
                }
                text = queue.spare.pop().unwrap_or_default();
            }
        });
        queue.into_inner().expect("no writer panicked").error.map_or(Ok(()), Err)
    }
}
