//! The table of one metric, in the narrowest lanes that are proven to hold its distances.

use super::approach::Buffers;
use super::build::{Site, build};
use super::field::Field;
use super::passages::Passages;
use crate::graph::{Crossing, Lane, Metric, Node, Search, Triangle};
use crate::grid::{Cell, Direction, Pos, Walls};
use crate::pool::Pool;

#[derive(Debug)]
pub(super) struct Table<L> {
    /// By region.
    pub rows: Vec<Triangle<L>>,
    pub scratch: Pool<(Field<L>, Buffers)>,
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
    /// A table whose lanes take `width` bytes.
    pub fn new(site: Site<'_>, metric: Metric<'_>, width: usize) -> (Self, Vec<Option<Passages>>) {
        fn of<L: Lane>(
            site: Site<'_>,
            metric: Metric<'_>,
            wrap: fn(Table<L>) -> AnyTable,
        ) -> (AnyTable, Vec<Option<Passages>>) {
            let (rows, passages) = build(site, metric);
            (wrap(Table { rows, scratch: Pool::default() }), passages)
        }
        match width {
            2 => of(site, metric, Self::Narrow),
            4 => of(site, metric, Self::Medium),
            _ => of(site, metric, Self::Wide),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        at_any_width!(self, table => {
            size_of_val(&*table.rows)
                + table.rows.iter().map(Triangle::heap_bytes).sum::<usize>()
                + table.scratch.heap_bytes(|(field, buffers)| field.heap_bytes() + buffers.heap_bytes())
        })
    }
}

/// The bytes of a lane that holds every distance plus `margin`. No distance is over `total`.
pub(super) fn lane_width(walls: &Walls, metric: Metric<'_>, total: u64, margin: u64) -> usize {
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
                let both_ways = [(cell, side), (shape.step(cell, side), side.opposite())];
                let seeds = both_ways.map(|(from, side)| Crossing { moves: 0, from, side });
                radius = radius.max(search.explore(shape, metric, seeds.into_iter(), u64::MAX));
            }
        }
    }
    2 * radius
}
