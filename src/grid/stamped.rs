//! Search buffers that clear in constant time. Each search stores larger numbers than any before
//! it, so old entries read as unvisited. A new buffer is all zeros, which the allocator supplies
//! without touching memory: a short search on a huge board pays only for the pages it visits.

/// Which cells or regions a search has visited.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    stamps: Vec<u32>,
    latest: u32,
}

impl Marks {
    /// Forgets every visit. The new search has two stamps: the one returned and the one below it.
    /// Both are above all older stamps and below `u32::MAX`.
    pub fn reset(&mut self, len: usize) -> u32 {
        if self.stamps.len() != len || self.latest >= u32::MAX - 2 {
            *self = Self { stamps: vec![0; len], latest: 0 };
        }
        self.latest += 2;
        self.latest
    }

    /// Marks `index`, and tells whether it was unmarked.
    #[inline]
    pub fn visit(&mut self, index: usize) -> bool {
        std::mem::replace(&mut self.stamps[index], self.latest) != self.latest
    }

    #[inline]
    pub fn is_visited(&self, index: usize) -> bool {
        self.stamps[index] == self.latest
    }

    #[inline]
    pub fn stamps(&mut self) -> &mut [u32] {
        &mut self.stamps
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.stamps)
    }
}

/// The least distance found so far to each cell or node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Distances {
    /// `ceiling − distance`, so that one comparison tests both "unvisited" and "farther".
    headroom: Vec<u64>,
    ceiling: u64,
}

impl Distances {
    /// Above every distance: a shortest path has under 2²⁵ arcs, each costing at most 2²⁴.
    const SPAN: u64 = 1 << 50;

    pub fn reset(&mut self, len: usize) {
        if self.headroom.len() < len {
            *self = Self { headroom: vec![0; len], ceiling: 0 };
        } else if self.ceiling > u64::MAX - Self::SPAN {
            self.headroom.fill(0);
            self.ceiling = 0;
        }
        self.ceiling += Self::SPAN;
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<u64> {
        Some(self.ceiling - self.headroom[index]).filter(|&distance| distance < Self::SPAN)
    }

    /// Records `distance` if it is the least so far, and tells whether it is.
    #[inline]
    pub fn improve(&mut self, index: usize, distance: u64) -> bool {
        let (slot, headroom) = (&mut self.headroom[index], self.ceiling - distance);
        let is_better = headroom > *slot;
        if is_better {
            *slot = headroom;
        }
        is_better
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.headroom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_stay_clear_when_stamps_wrap_round() {
        let mut marks = Marks::default();
        marks.reset(8);
        marks.latest = u32::MAX - 7;
        for round in 0..8 {
            let stamp = marks.reset(8);
            assert!(stamp < u32::MAX);
            assert!(marks.stamps().iter().all(|&old| old < stamp - 1));
            assert!(marks.visit(round));
            assert!(!marks.visit(round));
        }
        assert!(marks.latest < 100, "the stamps never wrapped");
    }

    #[test]
    fn distances_stay_clear_when_stamps_wrap_round() {
        let mut distances = Distances::default();
        for round in 0..2 * (u64::MAX / Distances::SPAN) + 5 {
            distances.reset(3);
            assert_eq!([0, 1, 2].map(|index| distances.get(index)), [None; 3]);
            let index = (round % 3) as usize;
            assert!(distances.improve(index, 1 << 49));
            assert!(distances.improve(index, 0));
            assert!(!distances.improve(index, 0));
            assert_eq!(distances.get(index), Some(0));
        }
    }
}
