const CACHE_LINE_BYTES: usize = 64;

/// Asks the processor to bring `items` into its cache, and does not wait for them.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    let Some(last) = items.len().checked_sub(1) else { return };
    for index in (0..last).step_by((CACHE_LINE_BYTES / size_of::<T>()).max(1)) {
        prefetch_index::prefetch_index(items, index);
    }
    prefetch_index::prefetch_index(items, last);
}
