//! What an arc costs. The nodes are the same whether the empty cell walks or the chosen tile travels.

use super::detours::{Detours, PAIRS};
use crate::dissect::{Place, Rect, Region, TriangularMatrix, Weight};
use crate::grid::{Cell, Direction, Pos, Walls};
use crate::prefetch::prefetch;

#[derive(Clone, Copy)]
pub(crate) enum Metric<'a> {
    /// The empty cell passes through a cell in one step.
    Steps(&'a Walls),
    /// The chosen tile passes through a cell for a detour and a slide.
    Moves(&'a [Detours]),
}

impl Metric<'_> {
    /// By side: the cost of leaving `cell` that way, having come in from `behind`. 0 stands for none.
    #[inline(always)]
    pub fn costs(self, cell: Cell, behind: Direction) -> [u32; 4] {
        match self {
            Self::Steps(walls) => {
                let exits = walls.exits(cell).without(behind);
                Direction::ALL.map(|side| exits.contains(side).into())
            }
            Self::Moves(detours) => {
                detours[cell.index()].leaving(behind).map(|steps| steps + u32::from(steps != 0))
            }
        }
    }

    /// Asks for the memory that the costs in `rect` are read from.
    pub fn prefetch(self, walls: &Walls, rect: &Rect) {
        for row in rect.extent(0) {
            let first = walls.shape().cell_at(Pos::new(row, rect.extent(1).start)).index();
            let cells = first..first + rect.extent(1).len();
            walls.prefetch(cells.clone());
            if let Self::Moves(detours) = self {
                prefetch(&detours[cells]);
            }
        }
    }

    /// No arc through `cell` costs more.
    #[inline]
    pub fn highest_cost(self, cell: Cell) -> u32 {
        match self {
            Self::Steps(_) => 1,
            Self::Moves(detours) => 1 + detours[cell.index()].longest(),
        }
    }

    /// Enters the arcs through `cell`, whose nodes have these `places`, into `matrix`.
    #[inline(always)]
    fn enter_cell<W: Weight>(self, matrix: &mut TriangularMatrix<W>, cell: Cell, places: [Place; 4]) {
        let costs = match self {
            Self::Steps(walls) => {
                let exits = walls.exits(cell);
                PAIRS.map(|[one, other]| (exits.contains(one) & exits.contains(other)).then_some(1))
            }
            Self::Moves(detours) => {
                PAIRS.map(|[one, other]| detours[cell.index()].between(one, other).map(|steps| steps + 1))
            }
        };
        // An infinite cost changes nothing, so no branch depends on the walls.
        for (ends, cost) in PAIRS.into_iter().zip(costs) {
            let [one, other] = ends.map(|side| places[side.index()]);
            matrix.join(one, other, W::capped(cost.map_or(u64::MAX, u64::from)));
        }
    }

    /// The arcs within a leaf, as a matrix over its front.
    pub fn leaf_matrix<W: Weight>(self, walls: &Walls, leaf: &Region) -> TriangularMatrix<W> {
        let mut matrix = TriangularMatrix::whole(leaf.front_len());
        leaf.for_each_cell(walls, |cell, places| self.enter_cell(&mut matrix, cell, places));
        matrix
    }
}
