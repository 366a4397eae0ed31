//! Bidirectional breadth-first search for one detour.
//!
//! The two waves advance a whole level at a time, so their first contact is on a shortest path.

use crate::grid::{Cell, Direction, Marks, Walls};

#[derive(Default)]
pub(super) struct BidirectionalBfs {
    marks: Marks,
    /// Two waves and a spare. Each buffer only grows, and may be longer than its wave.
    buffers: [Vec<Cell>; 3],
}

impl BidirectionalBfs {
    /// The shortest walk between two neighbours of `pivot` that avoids `pivot`. Each cell expanded
    /// comes off the `allowance`. `None` if that runs out, or there is no such walk.
    pub fn run(
        &mut self,
        walls: &Walls,
        pivot: Cell,
        ends: [Direction; 2],
        allowance: &mut usize,
    ) -> Option<u32> {
        let shape = walls.shape();
        let newest = self.marks.reset(shape.area());
        let stamps = self.marks.stamps();
        let [mut wave, mut other, mut spare] = self.buffers.each_mut();
        let (mut own_stamp, mut other_stamp) = (newest - 1, newest);
        for (buffer, stamp, side) in [(&mut *wave, own_stamp, ends[0]), (&mut *other, other_stamp, ends[1])] {
            let cell = shape.beside(pivot, side);
            make_room(buffer, 1);
            buffer[0] = cell;
            stamps[cell.index()] = stamp;
        }
        stamps[pivot.index()] = u32::MAX;

        let (mut len, mut other_len) = (1, 1);
        let (mut steps, mut has_met) = (0, false);
        while !has_met {
            if other_len < len {
                (wave, other, len, other_len) = (other, wave, other_len, len);
                (own_stamp, other_stamp) = (other_stamp, own_stamp);
            }
            if len == 0 || len > *allowance {
                break;
            }
            make_room(spare, 4 * len);
            let mut found = 0;
            // Writing every neighbour and counting only the new ones avoids an unpredictable branch.
            for &cell in &wave[..len] {
                let exits = walls.exits(cell);
                Direction::for_each(
                    #[inline(always)]
                    |side| {
                        let next = shape.beside_if(exits.contains(side), cell, side);
                        let stamp = &mut stamps[next.index()];
                        spare[found] = next;
                        found += usize::from(*stamp < newest - 1);
                        has_met |= *stamp == other_stamp;
                        *stamp = own_stamp.max(*stamp);
                    },
                );
            }
            steps += 1;
            *allowance -= len;
            (wave, spare, len) = (spare, wave, found);
        }
        stamps[pivot.index()] = 0;
        has_met.then_some(steps)
    }
}

#[inline]
fn make_room(buffer: &mut Vec<Cell>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, Cell::default());
    }
}
