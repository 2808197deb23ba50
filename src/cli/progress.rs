//! Progress bars for the work of a command. They show on a terminal only.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::console;
use crate::lab::Watcher;

#[derive(Default)]
pub(super) struct Progress(Mutex<Bars>);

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
    fn step(&mut self, set: usize, count: u64, now: Instant) {
        let pace = &mut self.sets[set];
        (pace.done, pace.left) = (pace.done + count, pace.left.saturating_sub(count));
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
    /// Hides the bars while `print` writes.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let bars = self.bars();
        let bar = bars.preparation.clone().or_else(|| bars.runs.as_ref().map(|(bar, _)| bar.clone()));
        drop(bars);
        match bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Shows that `work` is going on, while it is.
    pub fn spin<T>(&self, what: &'static str, work: impl FnOnce() -> T) -> T {
        self.start(what, &[]);
        let result = work();
        self.end();
        result
    }

    pub fn end(&self) {
        *self.bars() = Bars::default();
    }

    fn bars(&self) -> MutexGuard<'_, Bars> {
        self.0.lock().expect("no watcher panicked")
    }
}

impl Watcher for Progress {
    fn note(&self, message: &str) {
        self.suspend(|| console::note(message));
    }

    fn prepare(&self, what: &str, done: u64, total: u64) {
        let mut bars = self.bars();
        if done >= total {
            bars.preparation = None;
            return;
        }
        let bar = bars.preparation.get_or_insert_with(|| bar(Some(total), "entries"));
        bar.set_message(what.to_owned());
        bar.set_position(done);
    }

    fn start(&self, steps: &'static str, left: &[u64]) {
        // The bar before goes first, or the two would draw over each other.
        self.bars().runs = None;
        let sets = left.iter().map(|&left| SetPace { done: 0, left, spent: Duration::ZERO }).collect();
        let forecast = Arc::new(Mutex::new(Forecast { sets, last_step: Instant::now() }));
        let (bar, shown) = (bar((!left.is_empty()).then(|| left.iter().sum()), steps), forecast.clone());
        bar.set_style(bar.style().with_key(
            "eta",
            move |_: &ProgressState, out: &mut dyn std::fmt::Write| {
                let _ = out.write_str(&shown.lock().expect("no watcher panicked").time_left(Instant::now()));
            },
        ));
        self.bars().runs = Some((bar, forecast));
    }

    fn step(&self, set: usize, count: u64) {
        if let Some((bar, forecast)) = self.bars().runs.as_ref().filter(|(bar, _)| bar.length().is_some()) {
            forecast.lock().expect("no watcher panicked").step(set, count, Instant::now());
            bar.inc(count);
        }
    }

    fn bounds(&self, lower: u32, upper: Option<usize>) {
        if let Some((bar, _)) = self.bars().runs.as_ref().filter(|(bar, _)| !bar.is_hidden()) {
            bar.set_message(format!(
                "{lower} to {} moves",
                upper.map_or("?".into(), |moves| moves.to_string())
            ));
        }
    }
}

/// It goes when it is dropped. Without a length it spins.
fn bar(length: Option<u64>, what: &'static str) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (
            ProgressBar::new(length),
            "{bar:16} {human_pos}/{human_len} {prefix}, {elapsed}, ETA {eta}  {wide_msg}",
        ),
        None => (ProgressBar::new_spinner(), "{spinner} {prefix}, {elapsed}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let style = style.with_key("eta", |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ =
            if state.pos() == 0 { write!(out, "?") } else { write!(out, "{:#}", HumanDuration(state.eta())) };
    });
    let bar = bar.with_style(style).with_prefix(what).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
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
        forecast.step(0, 1, after(3));
        assert_eq!(forecast.time_left(after(3)), "over 3s");
        forecast.step(0, 1, after(4));
        assert_eq!(forecast.time_left(after(4)), "?");
        forecast.step(1, 1, after(9));
        assert_eq!([forecast.time_left(after(9)), forecast.time_left(after(99))], ["50s", "?"]);
    }
}
