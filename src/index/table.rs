//! The table of one metric, in the narrowest weights that are proven to hold its distances.

use super::approach::ApproachBuffers;
use super::build::{BuildInput, build};
use super::shortcuts::Shortcuts;
use super::source_distances::SourceDistances;
use crate::dissect::{TriangularMatrix, Weight};
use crate::graph::Metric;
use crate::pool::Pool;

#[derive(Debug)]
pub(super) struct DistanceTable<W> {
    /// By region.
    pub rows: Vec<TriangularMatrix<W>>,
    pub scratch: Pool<(SourceDistances<W>, ApproachBuffers)>,
}

#[derive(Debug)]
pub(super) enum AnyTable {
    Narrow(DistanceTable<u16>),
    Medium(DistanceTable<u32>),
    Wide(DistanceTable<u64>),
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
            wrap: fn(DistanceTable<W>) -> AnyTable,
        ) -> (AnyTable, Vec<Option<Shortcuts>>) {
            let (rows, shortcuts) = build(input, metric);
            (wrap(DistanceTable { rows, scratch: Pool::default() }), shortcuts)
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
