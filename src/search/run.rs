//! One run's counts, limits and iterations, which every algorithm keeps in the same way.

use std::time::Instant;

use super::limits::{SURELY_GRANTED, would_be_granted};
use super::{Counts, Crew, Domain, Iteration, NodeOf, Outcome, Pacer, Space, Status};

/// The moves of a solution, or why there are none. A [`Run`] that meets a limit gives the error to
/// pass on. An algorithm's own are [`Status::Unsolvable`] and [`Status::DeadEnd`].
pub type Found<M> = Result<Vec<M>, Status>;

/// Other work, such as beams, that takes its turn after each pass that fails. It gets the lower bound and that
/// pass's expansions, and returns whether to stop.
type Interlude<'a> = dyn FnMut(u32, u64) -> bool + 'a;

/// How an iteration ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Closing {
    /// It was exhaustive, and held no solution.
    Completed,
    /// The algorithm had its answer.
    Answered,
    /// A limit or a budget stopped it, at a point where only its expansions are the same on any threads.
    CutShort,
}

struct OpenIteration {
    bound: u32,
    counts: Counts,
    started: Instant,
}

/// Counts an [`Algorithm`](super::Algorithm)'s nodes, keeps its limits and records its iterations.
pub struct Run<'a> {
    pub(crate) crew: &'a Crew<'a>,
    interlude: Option<&'a mut Interlude<'a>>,
    iterations: Vec<Iteration>,
    open: Option<OpenIteration>,
    /// The expansions left under the node limit.
    allowance: u64,
    /// The memory that the system is known to give.
    granted: u64,
    lower_bound: u32,
    threads: usize,
    counters: Vec<(&'static str, u64)>,
    pacer: Pacer,
}

impl<'a> Run<'a> {
    pub(crate) fn new(crew: &'a Crew<'a>) -> Self {
        Self {
            crew,
            interlude: None,
            iterations: Vec::new(),
            open: None,
            allowance: crew.clock.limits.nodes.unwrap_or(u64::MAX),
            granted: SURELY_GRANTED,
            lower_bound: 0,
            threads: crew.threads.reserved(),
            counters: Vec::new(),
            pacer: Pacer::new(),
        }
    }

    pub(crate) fn with_interlude(self, interlude: &'a mut Interlude<'a>) -> Self {
        Self { interlude: Some(interlude), ..self }
    }

    /// Counts one expansion, and shows `visit` each child with its estimate.
    ///
    /// # Errors
    /// The limit that the run has met. Then nothing was expanded.
    #[inline]
    pub fn expand<D: Domain>(
        &mut self,
        space: &Space<D>,
        parent: &NodeOf<D>,
        mut visit: impl FnMut(NodeOf<D>),
    ) -> Result<(), Status> {
        self.expand_all(space, std::slice::from_ref(parent), |_, child| visit(child))
    }

    /// [`expand`](Self::expand) for several nodes. A heuristic that prefers batches gets all their
    /// children in one call. `visit` also hears the place of each child's parent.
    ///
    /// # Errors
    /// The limit that the run has met. Then some children have not been shown.
    #[inline]
    pub fn expand_all<D: Domain>(
        &mut self,
        space: &Space<D>,
        parents: &[NodeOf<D>],
        mut visit: impl FnMut(usize, NodeOf<D>),
    ) -> Result<(), Status> {
        self.expand_ranked(space, parents, |parent, child, _| visit(parent, child))
    }

    /// [`expand_all`](Self::expand_all), where `visit` also hears the heuristic's real value, if the child's
    /// estimate was rounded up from it.
    ///
    /// # Errors
    /// The limit that the run has met. Then some children have not been shown.
    #[inline]
    pub fn expand_ranked<D: Domain>(
        &mut self,
        space: &Space<D>,
        parents: &[NodeOf<D>],
        mut visit: impl FnMut(usize, NodeOf<D>, Option<f64>),
    ) -> Result<(), Status> {
        let mut generated = 0;
        let mut visit = |parent, child, real| {
            generated += 1;
            visit(parent, child, real);
        };
        if space.prefers_batches() {
            parents.iter().try_for_each(|_| self.claim_expansion())?;
            space.children_together(parents, &mut visit);
        } else {
            for (place, parent) in parents.iter().enumerate() {
                self.claim_expansion()?;
                space.children(parent, &mut |child| visit(place, child, None));
            }
        }
        self.open().counts.generated += generated;
        Ok(())
    }

    #[inline]
    fn claim_expansion(&mut self) -> Result<(), Status> {
        if self.pacer.is_due()
            && let Some(status) = self.crew.clock.stop()
        {
            return Err(status);
        }
        self.allowance = self.allowance.checked_sub(1).ok_or(Status::NodeLimit)?;
        self.open().counts.expanded += 1;
        Ok(())
    }

    /// Says that the algorithm now holds this much memory in all.
    ///
    /// # Errors
    /// [`Status::MemoryLimit`], if that is more than it may, or the system would not give it as much again.
    #[inline]
    pub fn hold(&mut self, bytes: u64) -> Result<(), Status> {
        if bytes > self.crew.clock.limits.memory {
            return Err(Status::MemoryLimit);
        }
        if bytes > self.crew.meter.peak_bytes() {
            if bytes > self.granted {
                self.ask_system(bytes)?;
            }
            self.crew.meter.hold(bytes);
        }
        Ok(())
    }

    /// An allocation that fails would abort the process, so this tries for the room to grow first.
    #[cold]
    fn ask_system(&mut self, held: u64) -> Result<(), Status> {
        self.granted = held + held / 4;
        if would_be_granted(held) { Ok(()) } else { Err(Status::MemoryLimit) }
    }

    /// Says that the search has come to nodes of this value. If that is above the current iteration's
    /// bound, the iteration is completed and the next begins. Without this call a run is one iteration.
    #[inline]
    pub fn reach(&mut self, bound: u32) {
        if self.open.as_ref().is_none_or(|open| bound > open.bound) {
            self.close(Closing::Completed);
            self.open = Some(OpenIteration { bound, counts: Counts::default(), started: Instant::now() });
        }
    }

    /// Says that no solution costs less than this, provided that the heuristic is admissible.
    #[inline]
    pub fn prove(&mut self, cost: u32) {
        self.lower_bound = self.lower_bound.max(cost);
    }

    /// The most that has been [proved](Self::prove). It begins as the value of the start.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// The expansions so far.
    pub fn expanded(&self) -> u64 {
        self.crew.clock.limits.nodes.unwrap_or(u64::MAX) - self.allowance
    }

    /// Adds to a counter of the algorithm's own, which goes to `counters.csv`. Add 0 at the start, or
    /// a run that counts nothing has no value at all.
    #[inline]
    pub fn count(&mut self, counter: &'static str, amount: u64) {
        match self.counters.iter_mut().find(|(name, _)| *name == counter) {
            Some((_, total)) => *total = total.saturating_add(amount),
            None => self.counters.push((counter, amount)),
        }
    }

    #[inline]
    fn open(&mut self) -> &mut OpenIteration {
        let bound = self.lower_bound;
        self.open.get_or_insert_with(|| OpenIteration {
            bound,
            counts: Counts::default(),
            started: Instant::now(),
        })
    }

    fn close(&mut self, closing: Closing) {
        let Some(OpenIteration { bound, counts, started }) = self.open.take() else { return };
        self.iterations.push(Iteration {
            bound,
            completed: closing == Closing::Completed,
            expanded: counts.expanded,
            generated: (closing != Closing::CutShort).then_some(counts.generated),
            seconds: started.elapsed().as_secs_f64(),
        });
    }

    /// The expansions left under the node limit.
    pub(crate) fn allowance(&self) -> u64 {
        self.allowance
    }

    /// Records a whole iteration that counted for itself, within the [allowance](Self::allowance).
    pub(crate) fn add_iteration(&mut self, bound: u32, counts: Counts, started: Instant, closing: Closing) {
        self.close(Closing::Answered);
        self.allowance -= counts.expanded;
        self.open = Some(OpenIteration { bound, counts, started });
        self.close(closing);
    }

    pub(crate) fn last_expansions(&self) -> u64 {
        self.iterations.last().map_or(0, |iteration| iteration.expanded)
    }

    pub(crate) fn use_threads(&mut self, count: usize) {
        self.threads = self.threads.max(count);
    }

    /// Gives the interlude its turn after an iteration that has failed.
    pub(crate) fn pause(&mut self) -> Result<(), Status> {
        let expanded = self.last_expansions();
        let must_stop =
            self.interlude.as_mut().is_some_and(|interlude| interlude(self.lower_bound, expanded));
        if must_stop { Err(Status::Cancelled) } else { Ok(()) }
    }

    /// Lets `algorithm` search a space from the value of its start.
    pub(crate) fn search<D: Domain>(
        mut self,
        space: &Space<D>,
        algorithm: impl FnOnce(&mut Self) -> Found<D::Move>,
    ) -> Outcome<D::Move> {
        self.prove(space.root().value());
        let found = algorithm(&mut self);
        self.finish(found)
    }

    pub(crate) fn finish<M>(mut self, found: Found<M>) -> Outcome<M> {
        let status = match found {
            Ok(_) => Status::Solved,
            // An algorithm that says so without moves has only given up.
            Err(Status::Solved) => Status::DeadEnd,
            Err(status) => status,
        };
        if self.iterations.is_empty() {
            self.open();
        }
        self.close(match status {
            Status::Unsolvable => Closing::Completed,
            Status::Solved | Status::DeadEnd => Closing::Answered,
            _ => Closing::CutShort,
        });
        Outcome {
            status,
            moves: found.ok(),
            lower_bound: self.lower_bound,
            iterations: self.iterations,
            counters: self.counters,
            threads: self.threads,
            seconds: self.crew.clock.elapsed().as_secs_f64(),
        }
    }
}
