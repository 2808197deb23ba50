//! Progress bars for work that the library reports.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressState};

use super::{Session, console};
use crate::lab::Watcher;

pub(super) struct Progress {
    bars: Mutex<Bars>,
    /// That of the command, since any thread may report.
    session: Option<Session>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { bars: Mutex::default(), session: Session::current() }
    }
}

#[derive(Default)]
struct Bars {
    runs: Option<(ProgressBar, Arc<Mutex<Forecast>>)>,
    preparation: Option<ProgressBar>,
}

/// The time left, from each set's own pace. Sets differ by orders of magnitude, so nothing is known of
/// one that has not begun.
struct Forecast {
    sets: Vec<SetPace>,
    last_step: Instant,
}

struct SetPace {
    done: u64,
    left: u64,
    spent: Duration,
}

impl Forecast {
    fn step(&mut self, set: usize, now: Instant) {
        let pace = &mut self.sets[set];
        (pace.done, pace.left) = (pace.done + 1, pace.left - 1);
        pace.spent += now - std::mem::replace(&mut self.last_step, now);
    }

    fn time_left(&self, now: Instant) -> String {
        let begun = self.sets.iter().filter(|pace| pace.done > 0);
        let known: Duration = begun.map(|pace| pace.spent.mul_f64(pace.left as f64 / pace.done as f64)).sum();
        let has_unknown = self.sets.iter().any(|pace| pace.done == 0 && pace.left > 0);
        // A run that has outlasted the forecast has shown it to be wrong.
        match known.checked_sub(now - self.last_step).filter(|left| left.as_secs() > 0) {
            None => "?".into(),
            Some(left) if has_unknown => format!("over {:#}", HumanDuration(left)),
            Some(left) => format!("{:#}", HumanDuration(left)),
        }
    }
}

impl Progress {
    fn bars(&self) -> MutexGuard<'_, Bars> {
        self.bars.lock().expect("no watcher panicked")
    }
}

impl Watcher for Progress {
    fn note(&self, message: &str) {
        if let Some(session) = &self.session {
            return session.note(message.into());
        }
        let bars = self.bars();
        match bars.preparation.as_ref().or(bars.runs.as_ref().map(|(bar, _)| bar)) {
            Some(bar) => bar.suspend(|| console::note(message)),
            None => console::note(message),
        }
    }

    fn prepare(&self, what: &str, done: u64, total: u64) {
        let mut bars = self.bars();
        if done >= total {
            bars.preparation = None;
            return;
        }
        let bar = bars.preparation.get_or_insert_with(|| {
            Session::serving(self.session.as_ref(), || console::progress(Some(total), "entries"))
        });
        bar.set_message(what.to_owned());
        bar.set_position(done);
    }

    fn start(&self, steps: &'static str, left: &[u64]) {
        // The bar before goes first, or the two would draw over each other.
        self.bars().runs = None;
        let sets = left.iter().map(|&left| SetPace { done: 0, left, spent: Duration::ZERO }).collect();
        let forecast = Arc::new(Mutex::new(Forecast { sets, last_step: Instant::now() }));
        let (bar, shown) = (console::progress(Some(left.iter().sum()), steps), forecast.clone());
        bar.set_style(bar.style().with_key(
            "eta",
            move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&shown.lock().expect("no watcher panicked").time_left(Instant::now()));
            },
        ));
        self.bars().runs = Some((bar, forecast));
    }

    fn step(&self, set: usize) {
        if let Some((bar, forecast)) = &self.bars().runs {
            forecast.lock().expect("no watcher panicked").step(set, Instant::now());
            bar.inc(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_easy_first_set_does_not_promise_a_quick_end() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let sets = [2, 11].map(|left| SetPace { done: 0, left, spent: Duration::ZERO }).into();
        let mut forecast = Forecast { sets, last_step: start };
        forecast.step(0, after(3));
        assert_eq!(forecast.time_left(after(3)), "over 3s");
        forecast.step(0, after(4));
        assert_eq!(forecast.time_left(after(4)), "?");
        forecast.step(1, after(9));
        assert_eq!([forecast.time_left(after(9)), forecast.time_left(after(99))], ["50s", "?"]);
    }
}
