//! The table of one metric, in the narrowest weights that are proven to hold its distances.

use super::approach::ApproachBuffers;
use super::build::{BuildInput, build};
use super::shortcuts::Shortcuts;
use super::source_distances::SourceDistances;
use crate::dissect::{TriangularMatrix, Weight};
use crate::graph::{Crossing, Metric, Node, Search};
use crate::grid::{Cell, Direction, Pos, Walls};
use crate::pool::Pool;

#[derive(Debug)]
pub(super) struct Table<W> {
    /// By region.
    pub rows: Vec<TriangularMatrix<W>>,
    pub scratch: Pool<(SourceDistances<W>, ApproachBuffers)>,
}

#[derive(Debug)]
pub(super) enum AnyTable {
    Narrow(Table<u16>),
    Medium(Table<u32>),
    Wide(Table<u64>),
}

/// Evaluates `$body` on whichever table an [`AnyTable`] holds.
macro_rules! at_any_width {
    ($any:expr, $table:ident => $body:expr) => {
        match $any {
            AnyTable::Narrow($table) => $body,
            AnyTable::Medium($table) => $body,
            AnyTable::Wide($table) => $body,
        }
    };
}
pub(super) use at_any_width;

impl AnyTable {
    /// A table whose weights take `width` bytes.
    pub fn new(input: BuildInput<'_>, metric: Metric<'_>, width: usize) -> (Self, Vec<Option<Shortcuts>>) {
        fn of<W: Weight>(
            input: BuildInput<'_>,
            metric: Metric<'_>,
            wrap: fn(Table<W>) -> AnyTable,
        ) -> (AnyTable, Vec<Option<Shortcuts>>) {
            let (rows, shortcuts) = build(input, metric);
            (wrap(Table { rows, scratch: Pool::default() }), shortcuts)
        }
        match width {
            2 => of(input, metric, Self::Narrow),
            4 => of(input, metric, Self::Medium),
            _ => of(input, metric, Self::Wide),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        at_any_width!(self, table => {
            size_of_val(&*table.rows)
                + table.rows.iter().map(TriangularMatrix::heap_bytes).sum::<usize>()
                + table.scratch.heap_bytes(|(distances, buffers)| distances.heap_bytes() + buffers.heap_bytes())
        })
    }
}

/// The bytes of a weight that holds every distance plus `margin`. No distance is over `total`.
pub(super) fn weight_width(walls: &Walls, metric: Metric<'_>, total: u64, margin: u64) -> usize {
    let longest =
        if total + margin < u16::CAP.into() { total } else { total.min(diameter_bound(walls, metric)) };
    match longest + margin {
        most if most < u16::CAP.into() => size_of::<u16>(),
        most if most < u32::CAP.into() => size_of::<u32>(),
        _ => size_of::<u64>(),
    }
}

/// No two nodes are farther apart than twice the distance from one node to the farthest that it reaches.
fn diameter_bound(walls: &Walls, metric: Metric<'_>) -> u64 {
    let (shape, mut search, mut radius) = (walls.shape(), Search::default(), 0);
    search.reset(shape);
    // From the middle of the board, the bound is nearly tight.
    let middle = shape.cell_at(Pos::new(shape.rows() / 2, shape.cols() / 2)).index();
    for cell in (middle..shape.area()).chain(0..middle).map(Cell::new) {
        for side in [Direction::Down, Direction::Right] {
            if walls.exits(cell).contains(side) && search.distance(Node::beside(shape, cell, side)).is_none()
            {
                let seeds = Crossing::both_ways(shape, cell, side);
                radius = radius.max(search.explore(shape, metric, seeds, u64::MAX));
            }
        }
    }
    2 * radius
}
