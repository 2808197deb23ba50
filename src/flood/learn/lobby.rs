//! Where helpers wait until the leader has something for them.

use std::sync::{Condvar, Mutex, MutexGuard};

struct State<T> {
    is_open: bool,
    /// The helpers for whom there is no offer yet.
    waiting: usize,
    offers: Vec<T>,
}

pub(super) struct Lobby<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

impl<T> Lobby<T> {
    pub fn new() -> Self {
        Self {
            state: Mutex::new(State { is_open: true, waiting: 0, offers: Vec::new() }),
            changed: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().expect("nothing panics under this lock")
    }

    pub fn is_open(&self) -> bool {
        self.state().is_open
    }

    pub fn waiting(&self) -> usize {
        self.state().waiting
    }

    /// Blocks until there is an offer, or the lobby is closed.
    pub fn wait(&self) -> Option<T> {
        let mut state = self.state();
        state.waiting += 1;
        let is_idle = |state: &mut State<T>| state.is_open && state.offers.is_empty();
        self.changed.wait_while(state, is_idle).expect("nothing panics under this lock").offers.pop()
    }

    /// For one of those that are waiting.
    pub fn offer(&self, offer: T) {
        let mut state = self.state();
        state.waiting -= 1;
        state.offers.push(offer);
        self.changed.notify_one();
    }

    pub fn close(&self) {
        self.state().is_open = false;
        self.changed.notify_all();
    }
}
