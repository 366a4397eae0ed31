//! Capped min-plus arithmetic on rows of distances, in a form that compilers vectorise.
//!
//! Capping commutes with addition and with taking minima, so a result below the cap is exact,
//! whatever was capped on the way.

use std::fmt::Debug;

use super::Numbering;

/// Lanes handled at once: one AVX2 register of the narrowest.
pub(crate) const LANES: usize = 16;

pub(crate) type Chunk<W> = [W; LANES];

/// A stored distance: `u16`, `u32` or `u64`.
pub(crate) trait Weight:
    Copy + Debug + Ord + Default + Into<u64> + TryFrom<u64> + Send + Sync
{
    /// Stands for itself and every longer distance.
    const CAP: Self;

    /// The sum of two weights. It may exceed the cap, so it is only good for taking a minimum.
    fn plus(self, other: Self) -> Self;

    #[inline(always)]
    fn capped(distance: u64) -> Self {
        Self::try_from(distance.min(Self::CAP.into())).unwrap_or(Self::CAP)
    }

    /// `None` at the cap.
    #[inline(always)]
    fn finite(self) -> Option<u64> {
        (self < Self::CAP).then(|| self.into())
    }
}

impl Weight for u16 {
    const CAP: Self = Self::MAX;

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }
}

/// Processors have no saturating addition this wide, so these weights keep a bit to spare instead.
macro_rules! impl_wide_weight {
    ($($int:ty),*) => {$(
        impl Weight for $int {
            const CAP: Self = Self::MAX / 2;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
        }
    )*};
}

impl_wide_weight!(u32, u64);

/// The weight in `row` of the node that has this `number`.
#[inline(always)]
pub(crate) fn weight_at<W: Weight>(row: &[Chunk<W>], number: impl Numbering) -> W {
    row.as_flattened()[number.index()]
}

/// Lowers each lane of `chunk` to `offset + via` where that is less.
#[inline(always)]
pub(crate) fn relax<W: Weight>(chunk: &mut Chunk<W>, via: &Chunk<W>, offset: W) {
    let (mut lowered, via) = (*chunk, *via);
    for lane in 0..LANES {
        lowered[lane] = lowered[lane].min(via[lane].plus(offset));
    }
    *chunk = lowered;
}

/// [`relax`] on as many chunks as both rows have.
#[inline(always)]
pub(crate) fn relax_row<W: Weight>(row: &mut [Chunk<W>], via: &[Chunk<W>], offset: W) {
    for (chunk, via) in row.iter_mut().zip(via) {
        relax(chunk, via, offset);
    }
}

/// [`relax_row`] by each of `vias`, none of which is shorter than `row`. The chunks being lowered stay
/// in registers, four at a time, which takes names for them rather than a loop.
#[inline(always)]
pub(crate) fn relax_row_by_all<'a, W: Weight + 'a>(
    row: &mut [Chunk<W>],
    vias: &(impl Iterator<Item = (&'a [Chunk<W>], W)> + Clone),
) {
    let mut done = 0;
    while let Some(block) = row[done..].first_chunk_mut() {
        let [mut first, mut second, mut third, mut fourth] = *block;
        for (via, offset) in vias.clone() {
            let via = &via[done..][..4];
            relax(&mut first, &via[0], offset);
            relax(&mut second, &via[1], offset);
            relax(&mut third, &via[2], offset);
            relax(&mut fourth, &via[3], offset);
        }
        *block = [first, second, third, fourth];
        done += 4;
    }
    for (index, chunk) in row.iter_mut().enumerate().skip(done) {
        let mut lowered = *chunk;
        for (via, offset) in vias.clone() {
            relax(&mut lowered, &via[index], offset);
        }
        *chunk = lowered;
    }
}

/// Zero in the first `len` lanes and the cap in the others, to raise those out of a minimum.
#[inline(always)]
pub(crate) fn floor<W: Weight>(len: usize) -> Chunk<W> {
    let window: [W; 2 * LANES] = std::array::from_fn(|lane| if lane < LANES { W::default() } else { W::CAP });
    let start = LANES - len.min(LANES);
    std::array::from_fn(|lane| window[start + lane])
}

/// The least sum of two lanes at the same place, among the first `len`. It is at most the cap.
#[inline(always)]
pub(crate) fn least_sum<W: Weight>(one: &[Chunk<W>], other: &[Chunk<W>], len: usize) -> W {
    let mut least = [W::CAP; LANES];
    let whole = len.saturating_sub(1) / LANES;
    for (one, other) in one[..whole].iter().zip(&other[..whole]) {
        // Left to itself, the compiler vectorises across chunks instead, which is far slower.
        std::hint::black_box(());
        let (one, other) = (*one, *other);
        for lane in 0..LANES {
            least[lane] = least[lane].min(one[lane].plus(other[lane]));
        }
    }
    let floor = floor::<W>(len - whole * LANES);
    let (one, other) = (one[whole], other[whole]);
    for lane in 0..LANES {
        least[lane] = least[lane].min(one[lane].plus(other[lane]).max(floor[lane]));
    }
    least.into_iter().fold(W::CAP, Ord::min)
}
