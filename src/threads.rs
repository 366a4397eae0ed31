//! The one place that starts threads, and knows whether the `rayon` feature is on.
//!
//! Rayon says how many threads to use, but its pools never run our work. A pool thread that waits
//! for a job runs others meanwhile, and one of those may need a `OnceLock` or `LazyLock` that the
//! thread is initialising. Scoped threads of our own only ever wait for each other.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// The cells of a board that repay starting a thread many times over. Set by the `large` bench.
pub(crate) const CELLS_FOR_A_THREAD: usize = 1 << 14;

/// The most threads that the user allows. `None` leaves that to rayon.
pub(crate) type ThreadLimit = Option<NonZeroUsize>;

/// The cores that one piece of work may use.
pub(crate) struct ThreadBudget {
    size: usize,
    /// Below zero for a moment when a waiting thread resumes.
    idle: AtomicIsize,
}

impl ThreadBudget {
    /// Up to `limit` threads if the work `is_large`, else only the calling thread.
    pub fn new(is_large: bool, limit: ThreadLimit) -> Self {
        let size = if is_large { cores(limit) } else { 1 };
        Self { size, idle: AtomicIsize::new(isize::try_from(size - 1).unwrap_or(0)) }
    }

    pub fn for_cells(cells: usize, limit: ThreadLimit) -> Self {
        Self::new(cells >= 2 * CELLS_FOR_A_THREAD, limit)
    }

    pub const fn size(&self) -> usize {
        self.size
    }

    /// Runs both tasks: side by side if they `are_large`, a core is idle and a thread can start.
    #[inline]
    pub fn join<A: Send, B>(
        &self,
        are_large: bool,
        one: impl FnOnce() -> A + Send,
        other: impl FnOnce() -> B,
    ) -> (A, B) {
        let hire = |idle| (idle > 0).then(|| idle - 1);
        if !are_large || self.idle.fetch_update(Relaxed, Relaxed, hire).is_err() {
            return (one(), other());
        }
        // A thread that fails to start drops its closure, so the task waits here to be claimed.
        let task = Mutex::new(Some(one));
        let claim =
            || task.lock().unwrap_or_else(PoisonError::into_inner).take().expect("it is claimed once");
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, || {
                let result = claim()();
                self.idle.fetch_add(1, Relaxed);
                result
            });
            let own = other();
            let Ok(helper) = helper else { return (claim()(), own) };
            self.idle.fetch_add(1, Relaxed);
            let result = helper.join().unwrap_or_else(|panic| resume_unwind(panic));
            self.idle.fetch_sub(1, Relaxed);
            (result, own)
        })
    }

    /// Calls `work` on each chunk of `items`, with the index of the chunk's first item.
    pub fn for_each_chunk<T: Send>(
        &self,
        items: &mut [T],
        len: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let helpers = self.size.min(items.len().div_ceil(len)).saturating_sub(1);
        let chunks = Mutex::new(items.chunks_mut(len).enumerate());
        let next = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || std::iter::from_fn(next).for_each(|(index, chunk)| work(index * len, chunk));
        thread::scope(|scope| {
            for _ in 0..helpers {
                if thread::Builder::new().spawn_scoped(scope, drain).is_err() {
                    break;
                }
            }
            drain();
        });
    }
}

/// The `limit`, or else the size of the rayon pool that calls us, or else rayon's default, up to the number of cores.
#[cfg(feature = "rayon")]
fn cores(limit: ThreadLimit) -> usize {
    let wanted = match (limit, rayon::current_thread_index()) {
        (Some(limit), _) => limit.get(),
        (None, Some(_)) => rayon::current_num_threads(),
        // Asking the global pool would start it, and panic if that fails. This one starts nothing.
        (None, None) => (rayon::ThreadPoolBuilder::new().spawn_handler(|_| Ok(())).build())
            .map_or(1, |pool| pool.current_num_threads()),
    };
    thread::available_parallelism().map_or(1, |cores| wanted.min(cores.get()))
}

#[cfg(not(feature = "rayon"))]
const fn cores(_: ThreadLimit) -> usize {
    1
}
