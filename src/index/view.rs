use super::hierarchy::Hierarchy;
use crate::dissect::minplus::{Chunk, LANES, floor, relax};
use crate::dissect::{NodeSlot, Numbering, TriangularMatrix, Weight};
use crate::graph::{Metric, Node};
use crate::grid::{Cell, Direction, Sides, Walls};

/// One table of an index, with all that it takes to read it.
#[derive(Clone, Copy)]
pub(super) struct TableView<'a, W> {
    pub walls: &'a Walls,
    pub metric: Metric<'a>,
    pub hierarchy: &'a Hierarchy,
    /// By region: labels, rows or nothing, as the tiers say.
    pub table: &'a Vec<TriangularMatrix<W>>,
}

impl<W: Weight> TableView<'_, W> {
    #[inline(always)]
    pub fn slot(&self, cell: Cell, side: Direction) -> NodeSlot {
        self.hierarchy.slots[Node::beside(self.walls.shape(), cell, side).index()]
    }

    #[inline(always)]
    pub fn label(&self, slot: NodeSlot) -> &[Chunk<W>] {
        self.table[slot.owner].row(slot.rank)
    }

    #[inline(always)]
    pub fn serial_index(&self, slot: NodeSlot) -> usize {
        self.hierarchy.dissection.serial(slot).index()
    }

    /// By side of `cell`, which must be among `sides`: the distance of that node from those round
    /// `source`. Every region must be labelled; it then takes no buffers, and no branch on the walls.
    #[inline(always)]
    pub fn between_labels(&self, source: Cell, cell: Cell, sides: Sides) -> [W; 4] {
        let (shape, infinite) = (self.walls.shape(), [W::CAP; LANES]);
        let (exits, sides) = (self.walls.exits(source).padded(), sides.padded());
        let (mut from, mut to) = ([&[][..]; 4], [&[][..]; 4]);
        for end in 0..4 {
            from[end] = self.label(self.slot(source, exits[end]));
            to[end] = self.label(self.slot(cell, sides[end]));
        }
        let shared = self.hierarchy.dissection.shared_ranks(shape.pos(source), shape.pos(cell));
        let mut least = [infinite; 4];
        for index in 0..shared.div_ceil(LANES) {
            let (mut climb, floor) = (infinite, floor::<W>(shared - index * LANES));
            for label in from {
                relax(&mut climb, label.get(index).unwrap_or(&infinite), W::default());
            }
            Direction::for_each(
                #[inline(always)]
                |side| {
                    let (least, descent) =
                        (&mut least[side.index()], *to[side.index()].get(index).unwrap_or(&infinite));
                    for lane in 0..LANES {
                        least[lane] = least[lane].min(climb[lane].max(floor[lane]).plus(descent[lane]));
                    }
                },
            );
        }
        let mut distances = [W::CAP; 4];
        for (distance, least) in distances.iter_mut().zip(least) {
            *distance = least.into_iter().fold(W::CAP, Ord::min);
        }
        distances
    }
}
