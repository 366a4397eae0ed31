//! The table of one metric, in the narrowest weights that are proven to hold its distances.

use super::approach::ApproachBuffers;
use super::ascent::{Ascent, BuildInput, ascend};
use super::descent::{Unfinished, descend};
use super::kd_tree::KdTree;
use super::patch::Patch;
use super::sheet::Sheet;
use super::shortcuts::ShortcutTree;
use super::source_distances::SourceDistances;
use super::tiers::Tiers;
use super::tuning::{PATTERN_BYTES_A_NODE, SHORTCUTS_DIVISOR};
use crate::dissect::Weight;
use crate::pool::Pool;

#[derive(Debug)]
pub(super) struct DistanceTable<W> {
    pub patches: KdTree<Patch<W>>,
    /// Whether it is too large to stay in the cache.
    pub is_large: bool,
    /// Only a table of steps has any.
    pub shortcuts: Option<Box<ShortcutTree>>,
    pub scratch: Pool<(SourceDistances<W>, ApproachBuffers)>,
}

impl<W: Weight> DistanceTable<W> {
    /// A table in at most `budget` bytes, if there is one. It chooses its own tiers unless it is given some.
    fn new(input: &BuildInput<'_>, budget: usize, tiers: Option<Tiers>) -> Option<Self> {
        let (root, tiers) = (input.dissection.root(), tiers.or_else(|| Tiers::choose::<W>(input, budget))?);
        let Ascent { rows, mut shortcuts, .. } = ascend(input, root, tiers.kept);
        ShortcutTree::fit(&mut shortcuts, budget / SHORTCUTS_DIVISOR);
        let left = budget - ShortcutTree::heap_bytes(shortcuts.as_deref());
        let board = Unfinished { region: root, sheet: Sheet::of_board(root.cut_len()), rows };
        if board.least_bytes(left) > left {
            return None;
        }
        let patches = descend(input, tiers, board, left);
        Some(Self { patches, is_large: tiers.labelled > 0, shortcuts, scratch: Pool::default() })
    }

    /// The nodes that a search could settle in the time that a query spends here, on two mean patches.
    fn query_cost(&self) -> u64 {
        let (patches, mut total) = (self.patches.leaves(), 0);
        for patch in patches {
            total +=
                u64::from(patch.searched_nodes) + (patch.patterns.heap_bytes() / PATTERN_BYTES_A_NODE) as u64;
        }
        2 * total / patches.len() as u64
    }

    fn heap_bytes(&self) -> usize {
        self.patches.heap_bytes()
            + self.patches.leaves().iter().map(Patch::heap_bytes).sum::<usize>()
            + ShortcutTree::heap_bytes(self.shortcuts.as_deref())
            + self.scratch.heap_bytes(|(distances, buffers)| distances.heap_bytes() + buffers.heap_bytes())
    }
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
    /// A table whose weights take `width` bytes. See [`DistanceTable::new`].
    pub fn new(input: &BuildInput<'_>, width: usize, budget: usize, tiers: Option<Tiers>) -> Option<Self> {
        match width {
            2 => DistanceTable::new(input, budget, tiers).map(Self::Narrow),
            4 => DistanceTable::new(input, budget, tiers).map(Self::Medium),
            _ => DistanceTable::new(input, budget, tiers).map(Self::Wide),
        }
    }

    pub fn query_cost(&self) -> u64 {
        at_any_width!(self, table => table.query_cost())
    }

    pub fn heap_bytes(&self) -> usize {
        at_any_width!(self, table => table.heap_bytes())
    }
}
