//! The one place that knows whether the `rayon` feature is on.
//!
//! Never call this inside a `OnceLock` initialiser. A rayon thread that waits for its jobs runs
//! other jobs meanwhile, and one of those may wait on the very lock that the thread holds.

/// Calls `work` on each pair of chunks of `inputs` and `outputs`, on all cores if it can.
pub(crate) fn for_each_chunk<I: Sync, O: Send>(
    inputs: &[I],
    outputs: &mut [O],
    chunk_len: usize,
    work: impl Fn(&[I], &mut [O]) + Sync,
) {
    let work = |(inputs, outputs)| work(inputs, outputs);
    #[cfg(feature = "rayon")]
    if inputs.len() > chunk_len {
        use rayon::prelude::*;
        return inputs
            .par_chunks(chunk_len)
            .zip(outputs.par_chunks_mut(chunk_len))
            .with_max_len(1)
            .for_each(work);
    }
    inputs.chunks(chunk_len).zip(outputs.chunks_mut(chunk_len)).for_each(work);
}
