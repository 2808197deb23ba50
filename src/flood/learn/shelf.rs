//! The lists of a store: one thread's own, or those that a team shares.
//!
//! A shared list has a lock. Lookups and tallies share it, so only a new nogood makes others wait, and only those
//! at the same slack. No thread holds two locks.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockResult};

use super::list::{List, Ticket};

/// A lock is held for a microsecond or two, which is less than a thread takes to wake. So it is tried this often first.
const TRIES_BEFORE_SLEEP: usize = 2000;

/// Keeps a value clear of the cache lines of others.
#[repr(align(128))]
struct Apart<T>(T);

struct Slot<const N: usize> {
    list: Apart<RwLock<List<N>>>,
    /// The ticket of its next nogood, which can be read without the lock.
    end: Apart<AtomicU64>,
}

pub(super) struct Shared<const N: usize> {
    slots: Vec<Slot<N>>,
    bytes: Apart<AtomicU64>,
}

pub(super) enum Shelf<const N: usize> {
    Own { lists: Vec<List<N>>, bytes: u64 },
    Shared(Arc<Shared<N>>),
}

pub(super) enum Access<Own, Guard> {
    Own(Own),
    Locked(Guard),
}

impl<T, Own: Deref<Target = T>, Guard: Deref<Target = T>> Deref for Access<Own, Guard> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        match self {
            Self::Own(own) => own,
            Self::Locked(guard) => guard,
        }
    }
}

impl<T, Own: DerefMut<Target = T>, Guard: DerefMut<Target = T>> DerefMut for Access<Own, Guard> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        match self {
            Self::Own(own) => own,
            Self::Locked(guard) => guard,
        }
    }
}

pub(super) type Reading<'a, const N: usize> = Access<&'a List<N>, RwLockReadGuard<'a, List<N>>>;

#[inline(never)]
fn spin<Guard>(try_lock: impl Fn() -> TryLockResult<Guard>, lock: impl FnOnce() -> Option<Guard>) -> Guard {
    let quick = (0..TRIES_BEFORE_SLEEP).find_map(|_| try_lock().inspect_err(|_| std::hint::spin_loop()).ok());
    quick.or_else(lock).expect("nothing panics under this lock")
}

impl<const N: usize> Shelf<N> {
    pub const EMPTY: Self = Self::Own { lists: Vec::new(), bytes: 0 };

    /// Another hold on the same lists.
    pub fn share(&mut self) -> Self {
        let slot = |list: List<N>| Slot { end: Apart(list.end().0.into()), list: Apart(list.into()) };
        let shared = match std::mem::replace(self, Self::EMPTY) {
            Self::Shared(shared) => shared,
            Self::Own { lists, bytes } => {
                Arc::new(Shared { slots: lists.into_iter().map(slot).collect(), bytes: Apart(bytes.into()) })
            }
        };
        *self = Self::Shared(shared.clone());
        Self::Shared(shared)
    }

    /// Takes the lists back, once every other hold is gone.
    pub fn reclaim(&mut self) {
        *self = match std::mem::replace(self, Self::EMPTY) {
            Self::Shared(shared) => {
                let Shared { slots, bytes } = Arc::into_inner(shared).expect("the helpers have left");
                let list = |slot: Slot<N>| slot.list.0.into_inner().expect("nothing panics under this lock");
                Self::Own { lists: slots.into_iter().map(list).collect(), bytes: bytes.0.into_inner() }
            }
            own => own,
        };
    }

    /// Makes room for nogoods of up to this slack, which must be done before it is shared.
    pub fn reach(&mut self, slack: usize) {
        if let Self::Own { lists, .. } = self
            && lists.len() <= slack
        {
            lists.resize_with(slack + 1, List::new);
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Own { lists, .. } => lists.len(),
            Self::Shared(shared) => shared.slots.len(),
        }
    }

    #[inline(always)]
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Own { bytes, .. } => *bytes,
            Self::Shared(shared) => shared.bytes.0.load(Relaxed),
        }
    }

    #[inline(always)]
    pub fn read(&self, slack: usize) -> Reading<'_, N> {
        match self {
            Self::Own { lists, .. } => Access::Own(&lists[slack]),
            Self::Shared(shared) => {
                let lock = &shared.slots[slack].list.0;
                Access::Locked(spin(|| lock.try_read(), || lock.read().ok()))
            }
        }
    }

    /// Changes a list, whose sets are charged `words` each.
    #[inline(always)]
    pub fn change<T>(&mut self, slack: usize, words: usize, change: impl FnOnce(&mut List<N>) -> T) -> T {
        let (mut access, own_bytes, shared): (Access<_, RwLockWriteGuard<_>>, _, _) = match self {
            Self::Own { lists, bytes } => (Access::Own(&mut lists[slack]), Some(bytes), None),
            Self::Shared(shared) => {
                let lock = &shared.slots[slack].list.0;
                (Access::Locked(spin(|| lock.try_write(), || lock.write().ok())), None, Some(&**shared))
            }
        };
        let list = &mut *access;
        let (before, result) = (list.bytes(words), change(list));
        let growth = list.bytes(words).wrapping_sub(before);
        own_bytes.into_iter().for_each(|bytes| *bytes = bytes.wrapping_add(growth));
        if let Some(Shared { slots, bytes }) = shared {
            slots[slack].end.0.store(list.end().0, Relaxed);
            if growth != 0 {
                bytes.0.fetch_add(growth, Relaxed);
            }
        }
        result
    }

    /// Whether a shared list has a nogood with this ticket or a later one.
    #[inline(always)]
    pub fn reaches(&self, slack: usize, ticket: Ticket) -> bool {
        matches!(self, Self::Shared(shared) if shared.slots[slack].end.0.load(Relaxed) > ticket.0)
    }
}
