use std::sync::{Mutex, MutexGuard, PoisonError};

/// Search buffers that outlive a search, so that `&self` methods need not allocate. It grows to
/// one for each thread that searches at the same time.
#[derive(Debug, Default)]
pub(crate) struct Pool<T>(Mutex<Vec<Idle<T>>>);

/// Buffers, after the thread that used them last. They may still be in its cache.
type Idle<T> = (usize, Box<T>);

impl<T: Default> Pool<T> {
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // This variable has another address in each thread.
        thread_local!(static MARK: u8 = const { 0 });
        let (thread, mut idle) = (MARK.with(|mark| std::ptr::from_ref(mark).addr()), self.idle());
        let own = idle.iter().position(|&(last_user, _)| last_user == thread);
        let mut buffers = if idle.is_empty() { Box::default() } else { idle.swap_remove(own.unwrap_or(0)).1 };
        drop(idle);
        let result = work(&mut buffers);
        self.idle().push((thread, buffers));
        result
    }

    /// Frees the buffers that are not in use.
    pub fn clear(&self) {
        self.idle().clear();
    }

    /// The size of the buffers that are not in use.
    pub fn heap_bytes(&self, heap_bytes: impl Fn(&T) -> usize) -> usize {
        self.idle().iter().map(|(_, buffers)| size_of::<T>() + heap_bytes(buffers)).sum()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Idle<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
