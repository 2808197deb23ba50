//! Makes a team's workers advance in lock step, one expansion each.
//!
//! Threads that share a few cores see stale news. In lock step, any machine gives the node counts of
//! one that has a core for each.

use std::sync::{Condvar, Mutex};

#[derive(Default)]
struct Seat {
    may_go: Mutex<bool>,
    woken: Condvar,
}

pub(super) struct Turns(Vec<Seat>);

impl Turns {
    pub fn new(seats: usize) -> Self {
        Self((0..seats).map(|_| Seat::default()).collect())
    }

    pub fn give_to(&self, seat: usize) {
        *self.0[seat].may_go.lock().expect("nothing panics under this lock") = true;
        self.0[seat].woken.notify_one();
    }

    pub fn wait_for(&self, seat: usize) {
        let Seat { may_go, woken } = &self.0[seat];
        let may_go = may_go.lock().expect("nothing panics under this lock");
        *woken.wait_while(may_go, |may_go| !*may_go).expect("nothing panics under this lock") = false;
    }

    pub fn release_all(&self) {
        (0..self.0.len()).for_each(|seat| self.give_to(seat));
    }
}
