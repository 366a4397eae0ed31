//! Capped min-plus arithmetic on rows of distances, in a form that compilers vectorise.
//!
//! Capping commutes with addition and with taking minima, so a result below the cap is exact,
//! whatever was capped on the way.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::Pod;

use super::Numbering;

/// Lanes handled at once: one AVX2 register of the narrowest.
pub(crate) const LANES: usize = 16;

/// Rows that relax another in one pass: as many as have their offsets in registers.
pub(crate) const PANEL: usize = 8;

pub(crate) type Chunk<W> = [W; LANES];

/// As many chunks as stay in registers while a long loop works on them.
pub(crate) type Strip<W> = [Chunk<W>; STRIP_CHUNKS];

pub(crate) const STRIP_CHUNKS: usize = 4;

pub(crate) const STRIP_LANES: usize = STRIP_CHUNKS * LANES;

/// A stored distance: `u16`, `u32` or `u64`.
pub(crate) trait Weight:
    Pod
    + Debug
    + Ord
    + Default
    + Into<u64>
    + TryFrom<u64>
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    /// Stands for itself and every longer distance.
    const CAP: Self;

    /// A strip of zeros, and then a strip with every bit set. [`mask_from`] reads it.
    const MASKS: &[Strip<Self>; 2];

    /// The sum of two weights. It may exceed the cap, so it is only good for taking a minimum.
    fn plus(self, other: Self) -> Self;

    fn wrapping_add(self, other: Self) -> Self;

    fn wrapping_sub(self, other: Self) -> Self;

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

macro_rules! impl_weight {
    ($int:ty, $cap:expr, $plus:ident) => {
        impl Weight for $int {
            const CAP: Self = $cap;
            const MASKS: &[Strip<Self>; 2] =
                &[[[0; LANES]; STRIP_CHUNKS], [[Self::MAX; LANES]; STRIP_CHUNKS]];

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.$plus(other)
            }

            #[inline(always)]
            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn wrapping_sub(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    };
}

impl_weight!(u16, u16::MAX, saturating_add);
// Processors have no saturating addition this wide, so these weights keep a bit to spare instead.
impl_weight!(u32, u32::MAX / 2, wrapping_add);
impl_weight!(u64, u64::MAX / 2, wrapping_add);

/// Zero in the lanes before `lane`, and every bit set from there on.
#[inline(always)]
pub(crate) fn mask_from<W: Weight>(lane: usize) -> &'static Strip<W> {
    let masks = W::MASKS.as_flattened().as_flattened();
    &bytemuck::cast_slice(&masks[STRIP_LANES.saturating_sub(lane)..][..STRIP_LANES])[0]
}

/// The weight in `row` of the node that has this `number`.
#[inline(always)]
pub(crate) fn weight_at<W: Weight>(row: &[Chunk<W>], number: impl Numbering) -> W {
    row.as_flattened()[number.index()]
}

/// The chunk that begins at any `lane` of a row.
#[inline(always)]
pub(crate) fn chunk_at<W: Weight>(row: &[W], lane: usize) -> Chunk<W> {
    bytemuck::cast_slice(&row[lane..][..LANES])[0]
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

/// A loop over the chunks of a strip that is sure to be unrolled, so that they can stay in registers.
#[inline(always)]
pub(crate) fn for_each_chunk(mut work: impl FnMut(usize)) {
    vectorise_within_chunks();
    work(0);
    work(1);
    work(2);
    work(3);
}

/// [`relax`] on each chunk of a strip.
#[inline(always)]
pub(crate) fn relax_strip<W: Weight>(strip: &mut Strip<W>, via: &Strip<W>, offset: W) {
    for_each_chunk(
        #[inline(always)]
        |index| relax(&mut strip[index], &via[index], offset),
    );
}

/// [`relax_strip`] by each of `vias`, with its own offset.
#[inline(always)]
pub(crate) fn relax_strip_by_each<'a, W: Weight>(
    strip: &mut Strip<W>,
    vias: impl Iterator<Item = &'a Strip<W>>,
    offsets: &[W],
) {
    if offsets.iter().any(|&offset| offset < W::CAP) {
        for (&offset, via) in offsets.iter().zip(vias) {
            relax_strip(strip, via, offset);
        }
    }
}

/// Lowers each lane of `least` to the sum of that lane of `one` and of `other`, where that is less.
#[inline(always)]
pub(crate) fn relax_by_sum<W: Weight>(least: &mut Chunk<W>, one: &Chunk<W>, other: &Chunk<W>) {
    let (mut lowered, one, other) = (*least, *one, *other);
    for lane in 0..LANES {
        lowered[lane] = lowered[lane].min(one[lane].plus(other[lane]));
    }
    *least = lowered;
}

/// Lowers each of the first `len` lanes of `chunk` to that of `other`, where that is less.
#[inline(always)]
pub(crate) fn lower_masked<W: Weight>(chunk: &mut Chunk<W>, other: &Chunk<W>, len: usize) {
    let (mut lowered, other, beyond) = (*chunk, *other, mask_from::<W>(len)[0]);
    for lane in 0..LANES {
        lowered[lane] = lowered[lane].min(other[lane] | beyond[lane]);
    }
    *chunk = lowered;
}

/// The least lane. It is at most the cap.
#[inline(always)]
pub(crate) fn least_lane<W: Weight>(chunk: Chunk<W>) -> W {
    // If the compiler sees how the chunk was made, it may take that work apart lane by lane.
    std::hint::black_box(chunk).into_iter().fold(W::CAP, Ord::min)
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
pub(crate) fn vectorise_within_chunks() {
    std::hint::black_box(());
}

/// Zero in the first `len` lanes and the cap in the others, to raise those out of a minimum.
#[inline(always)]
pub(crate) fn floor<W: Weight>(len: usize) -> Chunk<W> {
    let mut floor = mask_from::<W>(len)[0];
    for lane in &mut floor {
        *lane = *lane & W::CAP;
    }
    floor
}

/// The least sum of two lanes at the same place, among the first `len`. It is at most the cap.
#[inline(always)]
pub(crate) fn least_sum<W: Weight>(one: &[Chunk<W>], other: &[Chunk<W>], len: usize) -> W {
    let mut least = [W::CAP; LANES];
    let whole = len.saturating_sub(1) / LANES;
    for (one, other) in one[..whole].iter().zip(&other[..whole]) {
        vectorise_within_chunks();
        relax_by_sum(&mut least, one, other);
    }
    let floor = floor::<W>(len - whole * LANES);
    let (one, other) = (one[whole], other[whole]);
    for lane in 0..LANES {
        least[lane] = least[lane].min(one[lane].plus(other[lane]).max(floor[lane]));
    }
    least.into_iter().fold(W::CAP, Ord::min)
}
