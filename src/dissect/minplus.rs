//! Capped min-plus arithmetic on rows of distances, in a form that compilers vectorise.
//!
//! Capping commutes with addition and with taking minima, so a result below the cap is exact,
//! whatever was capped on the way.

use std::fmt::Debug;

use bytemuck::Pod;

use super::Numbering;

/// Lanes handled at once: one AVX2 register of the narrowest.
pub(crate) const LANES: usize = 16;

/// Rows that relax another in one pass: as many as have their offsets in registers.
pub(crate) const PANEL: usize = 8;

pub(crate) type Chunk<W> = [W; LANES];

/// A stored distance: `u16`, `u32` or `u64`.
pub(crate) trait Weight: Pod + Debug + Ord + Default + Into<u64> + TryFrom<u64> + Send + Sync {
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

/// [`relax_row`] by each of `vias` in one pass. None of them is shorter than `row`.
///
/// The panel stays in registers, which takes a line for each via rather than a loop.
#[inline(always)]
pub(crate) fn relax_row_by_panel<W: Weight>(row: &mut [Chunk<W>], vias: &[(&[Chunk<W>], W); PANEL]) {
    if vias.iter().all(|&(_, offset)| offset == W::CAP) {
        return;
    }
    // Equal lengths lift the bounds checks out of the loop.
    let cut = |index: usize| (&vias[index].0[..row.len()], vias[index].1);
    let vias = [cut(0), cut(1), cut(2), cut(3), cut(4), cut(5), cut(6), cut(7)];
    for (index, chunk) in row.iter_mut().enumerate() {
        vectorise_within_chunks();
        let mut lowered = *chunk;
        relax(&mut lowered, &vias[0].0[index], vias[0].1);
        relax(&mut lowered, &vias[1].0[index], vias[1].1);
        relax(&mut lowered, &vias[2].0[index], vias[2].1);
        relax(&mut lowered, &vias[3].0[index], vias[3].1);
        relax(&mut lowered, &vias[4].0[index], vias[4].1);
        relax(&mut lowered, &vias[5].0[index], vias[5].1);
        relax(&mut lowered, &vias[6].0[index], vias[6].1);
        relax(&mut lowered, &vias[7].0[index], vias[7].1);
        *chunk = lowered;
    }
}

/// Left to itself, the compiler vectorises a loop across its chunks and not within each, which is far slower.
#[inline(always)]
fn vectorise_within_chunks() {
    std::hint::black_box(());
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
        vectorise_within_chunks();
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
