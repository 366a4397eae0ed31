//! Bidirectional breadth-first search for one detour.
//!
//! The two waves advance a whole level at a time, so their first contact is on a shortest path.

use crate::grid::{Cell, Direction, Marks, Shape, Sides};

/// The outcome of a search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub steps: u32,
    /// The cells expanded on the way.
    pub effort: usize,
}

#[derive(Default)]
pub(super) struct Meet {
    marks: Marks,
    /// Two waves and a spare. Each buffer only grows, and may be longer than its wave.
    buffers: [Vec<Cell>; 3],
}

impl Meet {
    /// The shortest walk along `exits` between two neighbours of `pivot` that avoids `pivot`.
    /// There must be one.
    pub fn run(&mut self, shape: &Shape, exits: &[Sides], pivot: Cell, ends: [Direction; 2]) -> Meeting {
        let newest = self.marks.reset(shape.area());
        let stamps = self.marks.stamps();
        let [mut wave, mut other, mut spare] = self.buffers.each_mut();
        let (mut own_stamp, mut other_stamp) = (newest - 1, newest);
        for (buffer, stamp, side) in [(&mut *wave, own_stamp, ends[0]), (&mut *other, other_stamp, ends[1])] {
            let cell = shape.step(pivot, side);
            make_room(buffer, 1);
            buffer[0] = cell;
            stamps[cell.index()] = stamp;
        }
        stamps[pivot.index()] = u32::MAX;

        let (mut len, mut other_len) = (1, 1);
        let mut meeting = Meeting { steps: 0, effort: 0 };
        let mut has_met = false;
        while !has_met {
            if other_len < len {
                (wave, other, len, other_len) = (other, wave, other_len, len);
                (own_stamp, other_stamp) = (other_stamp, own_stamp);
            }
            debug_assert!(len > 0, "the two ends lie in different blocks");
            make_room(spare, 4 * len);
            let mut found = 0;
            // Writing every neighbour and counting only the new ones avoids an unpredictable branch.
            for &cell in &wave[..len] {
                for side in exits[cell.index()] {
                    let next = shape.step(cell, side);
                    let stamp = &mut stamps[next.index()];
                    spare[found] = next;
                    found += usize::from(*stamp < newest - 1);
                    has_met |= *stamp == other_stamp;
                    *stamp = own_stamp.max(*stamp);
                }
            }
            meeting.steps += 1;
            meeting.effort += len;
            (wave, spare, len) = (spare, wave, found);
        }
        stamps[pivot.index()] = 0;
        meeting
    }
}

#[inline]
fn make_room(buffer: &mut Vec<Cell>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, Cell::default());
    }
}
