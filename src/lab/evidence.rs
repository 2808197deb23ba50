//! What a domain offers for checking answers: files of solutions, and certificates.

use std::io::BufRead;

use super::{Instance, Variant};
use crate::{Error, Result};

/// Gives all the instances in question, as often as it is asked.
pub(crate) type Instances<'a> = dyn Fn() -> Box<dyn Iterator<Item = Box<dyn Instance>> + 'a> + 'a;

/// A solution that holds.
#[derive(Clone, Copy)]
pub(crate) struct Replayed {
    pub length: usize,
    pub cost: u32,
}

/// What a file of solutions is worth.
#[derive(Default)]
pub(crate) struct Replays {
    /// For each instance, its solution or what is wrong with it.
    pub verdicts: Vec<Result<Replayed, String>>,
    /// The line of the first solution that no instance asked for.
    pub spare_line: Option<usize>,
    /// Any other fault of the file as a whole.
    pub fault: Option<String>,
    /// What would make more of them hold.
    pub advice: Option<String>,
}

/// Plays one solution from each line of a tidy text.
pub(super) fn replay_lines(text: &str, instances: &Instances) -> Replays {
    // An instance that is solved at the start has an empty line, or none.
    let is_solved = |instance: &dyn Instance| instance.replay("").is_ok();
    let needed = instances().filter(|instance| !is_solved(&**instance)).count();
    let has_moves =
        |line: &str| line.contains(|c: char| c.is_alphanumeric() || c == '?') && !line.starts_with('#');
    let lines = text.lines().zip(1..).filter(|(line, _)| has_moves(line));
    let spare = lines.clone().count().saturating_sub(needed);
    let is_title = |line: &str| line.trim_start_matches(['"', ' ']).starts_with(char::is_alphabetic);
    let title_lines = lines.clone().take(spare).take_while(|(line, _)| is_title(line)).count();
    let mut lines = lines.skip(title_lines);

    let replay = |instance: Box<dyn Instance>| {
        let solution = match if is_solved(&*instance) { Some(("", 0)) } else { lines.next() } {
            Some((moves, line)) if moves.trim() != "?" => {
                instance.replay(moves).map_err(|error| error.within(format!("line {line}")))
            }
            _ => Err(Error::Check("there is no solution for it".into())),
        };
        solution.map(|it| Replayed { length: it.length, cost: it.cost }).map_err(|fault| fault.to_string())
    };
    let verdicts = instances().map(replay).collect();
    Replays { verdicts, spare_line: lines.next().map(|(_, line)| line), ..Replays::default() }
}

/// What a certificate shows about one instance.
pub(crate) struct Certified {
    pub length: usize,
    pub lower_bound: usize,
}

/// Checks one instance's part of a file of certificates, on any thread.
pub(crate) type Check = Box<dyn FnOnce(&dyn Instance) -> Result<Certified> + Send>;

/// The ability to prove an optimum to someone who does not trust the search.
pub(crate) trait Certificates {
    /// The first line of a file of them.
    fn header(&self) -> &'static str;

    /// Refuses a variant that cannot write them.
    fn check_variant(&self, variant: &Variant) -> Result<()>;

    fn open(&self, source: Box<dyn BufRead + Send>) -> Result<Box<dyn CertificateFile>>;
}

pub(crate) trait CertificateFile: Send {
    /// Reads the next instance's part.
    fn next_check(&mut self) -> Check;

    /// Fails if the file goes on after the last instance.
    fn finish(self: Box<Self>) -> Result<()>;
}
