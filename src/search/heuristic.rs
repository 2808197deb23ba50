//! What the search asks of a heuristic.

/// An estimate of the cost from a position to the goal. Any `Fn(&State) -> u32` is one.
pub trait Heuristic<State>: Sync {
    /// The estimate for an unsolved position. The search raises 0 to 1.
    fn estimate(&self, state: &State) -> u32;

    /// The same value as [`estimate`](Self::estimate) gives for `child`. Override this where it is
    /// quicker to update the estimate of the parent, one move before.
    #[inline(always)]
    fn estimate_after(&self, _parent: &State, _parent_estimate: u32, child: &State) -> u32 {
        self.estimate(child)
    }

    /// Writes the estimate of each of many unsolved positions. Override this, and
    /// [`prefers_batches`](Self::prefers_batches), where a call costs more than a position does.
    ///
    /// The values need not be whole. Beam, greedy and weighted A* rank by them as they are, and
    /// everything else by what [`round_up`] makes of them, which [`estimate`](Self::estimate) must give too.
    fn estimate_all(&self, states: &[State], estimates: &mut [f64]) {
        for (state, estimate) in states.iter().zip(estimates) {
            *estimate = self.estimate(state).into();
        }
    }

    /// Whether an algorithm that has many positions at hand should call [`estimate_all`](Self::estimate_all).
    fn prefers_batches(&self) -> bool {
        false
    }

    /// Whether it has broken off a call that outlasted the [time limit](crate::lab::Setup::time_limit), and
    /// answered anything since. Its run then counts as stopped by that limit, and has no counts.
    fn has_given_up(&self) -> bool {
        false
    }
}

/// The whole estimate that a real one stands for. Costs are whole, so a bound may be rounded up, unless
/// it passes a whole number only by the error of single precision.
///
/// ```
/// assert_eq!([2.0, 2.000_001, 2.01].map(idalab::search::round_up), [2, 2, 3]);
/// ```
#[inline]
pub fn round_up(estimate: f64) -> u32 {
    let whole = estimate as u32;
    if f64::from(whole) == estimate {
        return whole;
    }
    let tolerance = (1e-5 * estimate).clamp(1e-5, 0.25);
    whole.saturating_add(u32::from(estimate - f64::from(whole) > tolerance))
}

/// A heuristic's value before it is rounded. No search tells apart values past the largest cost.
pub(crate) fn unrounded<State>(heuristic: &(impl Heuristic<State> + ?Sized), state: &State) -> f64 {
    let mut estimate = [0.0];
    heuristic.estimate_all(std::slice::from_ref(state), &mut estimate);
    estimate[0].max(0.0).min(u32::MAX.into())
}

impl<State, F: Fn(&State) -> u32 + Sync> Heuristic<State> for F {
    #[inline(always)]
    fn estimate(&self, state: &State) -> u32 {
        self(state)
    }
}

/// A heuristic that passes a small value from parent to child, such as its places in some tables.
///
/// Depth-first passes keep that value with each node on their path. Algorithms that store many
/// nodes do not, and estimate each afresh.
pub trait Carrying<State>: Sync {
    /// It is copied at every node.
    type Carried: Copy + Default + Send + Sync;

    /// The estimate for an unsolved position, and the value to keep with it.
    fn estimate(&self, state: &State) -> (u32, Self::Carried);

    /// The same as [`estimate`](Self::estimate) gives for `child`, from what it gave one move before.
    fn estimate_after(
        &self,
        parent: &State,
        parent_estimate: u32,
        carried: &Self::Carried,
        child: &State,
    ) -> (u32, Self::Carried);
}

impl<State, C: Carrying<State>> Carrying<State> for &C {
    type Carried = C::Carried;

    #[inline(always)]
    fn estimate(&self, state: &State) -> (u32, C::Carried) {
        C::estimate(self, state)
    }

    #[inline(always)]
    fn estimate_after(
        &self,
        parent: &State,
        before: u32,
        carried: &C::Carried,
        child: &State,
    ) -> (u32, C::Carried) {
        C::estimate_after(self, parent, before, carried, child)
    }
}

/// A heuristic as one that carries nothing.
pub(super) struct Unladen<'a, H: ?Sized>(pub &'a H);

impl<H: ?Sized> Clone for Unladen<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: ?Sized> Copy for Unladen<'_, H> {}

impl<State, H: Heuristic<State> + ?Sized> Carrying<State> for Unladen<'_, H> {
    type Carried = ();

    #[inline(always)]
    fn estimate(&self, state: &State) -> (u32, ()) {
        (self.0.estimate(state), ())
    }

    #[inline(always)]
    fn estimate_after(&self, parent: &State, before: u32, (): &(), child: &State) -> (u32, ()) {
        (self.0.estimate_after(parent, before, child), ())
    }
}

/// A carrying heuristic as one that estimates every position afresh.
pub(crate) struct Afresh<C>(pub C);

impl<State, C: Carrying<State>> Heuristic<State> for Afresh<C> {
    fn estimate(&self, state: &State) -> u32 {
        self.0.estimate(state).0
    }
}

/// `max(…)`: the largest of several heuristics.
pub(crate) struct Largest<H: ?Sized>(pub Vec<Box<H>>);

impl<State, H: Heuristic<State> + ?Sized> Heuristic<State> for Largest<H> {
    fn estimate(&self, state: &State) -> u32 {
        self.0.iter().map(|part| part.estimate(state)).max().unwrap_or(0)
    }

    fn estimate_all(&self, states: &[State], estimates: &mut [f64]) {
        let mut of_part = vec![0.0; states.len()];
        estimates.fill(0.0);
        for part in &self.0 {
            part.estimate_all(states, &mut of_part);
            estimates
                .iter_mut()
                .zip(&of_part)
                .for_each(|(largest, &estimate)| *largest = estimate.max(*largest));
        }
    }

    fn prefers_batches(&self) -> bool {
        self.0.iter().any(|part| part.prefers_batches())
    }

    fn has_given_up(&self) -> bool {
        self.0.iter().any(|part| part.has_given_up())
    }
}
