//! Saturating arithmetic on rows of small integers, in a form that compilers vectorise.
//!
//! Capping commutes with addition and with taking minima, so a result below the cap is exact,
//! whatever was capped on the way.

/// Lanes handled at once.
pub(super) const LANES: usize = 16;

pub(super) type Chunk<L> = [L; LANES];

/// A stored distance: `u16` or `u32`.
pub(crate) trait Lane: Copy + Ord + Default + Into<u64> + TryFrom<u64> + Send + Sync {
    /// Stands for itself and every longer distance.
    const CAP: Self;

    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    #[inline(always)]
    fn capped(distance: u64) -> Self {
        Self::try_from(distance).unwrap_or(Self::CAP)
    }
}

macro_rules! impl_lane {
    ($($int:ty),*) => {$(
        impl Lane for $int {
            const CAP: Self = Self::MAX;

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }
        }
    )*};
}

impl_lane!(u16, u32);

/// Lowers each lane of `row` to `offset + via` where that is less.
#[inline(always)]
pub(super) fn relax<L: Lane>(row: &mut Chunk<L>, via: &Chunk<L>, offset: L) {
    let (mut lowered, via) = (*row, *via);
    for lane in 0..LANES {
        lowered[lane] = lowered[lane].min(via[lane].plus(offset));
    }
    *row = lowered;
}
