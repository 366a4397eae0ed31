use std::sync::{Mutex, MutexGuard, PoisonError};

/// Search buffers that outlive a search, so that `&self` methods need not allocate. It grows to
/// one for each thread that searches at the same time.
#[derive(Debug, Default)]
pub(crate) struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Pool<T> {
    #[inline]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let idle = self.idle().pop();
        let mut buffers = idle.unwrap_or_default();
        let result = work(&mut buffers);
        self.idle().push(buffers);
        result
    }

    /// Frees the buffers that are not in use.
    pub fn clear(&self) {
        self.idle().clear();
    }

    /// The size of the buffers that are not in use.
    pub fn heap_bytes(&self, heap_bytes: impl Fn(&T) -> usize) -> usize {
        self.idle().iter().map(|buffers| size_of::<T>() + heap_bytes(buffers)).sum()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Box<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
