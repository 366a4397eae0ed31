use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;

use super::{Blocks, Detours, Metric, NO_WAY, Onward, detours};
use crate::grid::{Bitboard, Cell, Direction, Pos, Shape, Walls};
use crate::threads::ThreadLimit;

/// The puzzle reduced to the moments at which the chosen tile has just moved.
///
/// At such a moment the empty cell is right behind the tile, so a *node* is a pair of open
/// neighbours, in no particular direction. An *arc* joins two nodes that share a cell `p`. Its cost
/// is the empty cell's shortest walk round `p` from the one to the other, plus 1 for the slide.
///
/// ```
/// use huarong::Board;
///
/// let board = Board::new(2, 2)?;
/// let graph = board.state_graph();
/// assert_eq!((graph.node_count(), graph.arc_count()), (4, 8));
/// assert!(graph.arcs().all(|arc| arc.cost == 3));
/// # Ok::<(), huarong::BoardError>(())
/// ```
#[derive(Clone)]
pub struct StateGraph {
    shape: Shape,
    detours: Arc<Vec<Detours>>,
    bitboard: Option<Bitboard>,
    node_count: usize,
    arc_count: usize,
    /// The cost of all arcs, each counted in one direction.
    total_cost: u64,
}

impl StateGraph {
    pub(crate) fn new(walls: &Walls, blocks: &Blocks, limit: ThreadLimit) -> Self {
        let shape = *walls.shape();
        let bitboard = Bitboard::new(walls);
        let detours = detours::measure(blocks, bitboard.as_ref(), limit);
        let (mut pairs, mut total_cost) = (0, 0);
        for (count, steps) in detours.iter().map(Detours::tally) {
            pairs += count;
            total_cost += u64::from(steps) + count as u64;
        }
        let node_count = shape.cells().map(|cell| walls.exits(cell).len()).sum::<usize>() / 2;
        Self { shape, detours: Arc::new(detours), bitboard, node_count, arc_count: 2 * pairs, total_cost }
    }

    /// The number of pairs of open neighbours, including those that have no arc.
    #[must_use]
    pub const fn node_count(&self) -> usize {
        self.node_count
    }

    /// The number of arcs. Costs are symmetric, and each direction counts as one arc.
    #[must_use]
    pub const fn arc_count(&self) -> usize {
        self.arc_count
    }

    /// Every arc, in no promised order.
    pub fn arcs(&self) -> StateArcs {
        StateArcs { graph: self.clone(), slots: 0..16 * self.shape.area(), remaining: self.arc_count }
    }

    #[inline]
    pub(crate) fn detours(&self, pivot: Cell) -> &Detours {
        &self.detours[pivot.index()]
    }

    #[inline]
    pub(crate) fn metric(&self) -> Metric<'_> {
        Metric::Moves(&self.detours)
    }

    /// How an optimal route goes on from `tile`, which it has entered from `behind`: each side that it
    /// may leave by, with the detour there.
    pub(crate) fn best_turns(
        &self,
        tile: Cell,
        behind: Direction,
        onward: &Onward,
    ) -> impl Iterator<Item = (Direction, u64)> + use<> {
        let detours = self.detours(tile).leaving(behind).map(u64::from);
        let totals: [u64; 4] =
            std::array::from_fn(
                |side| if detours[side] == 0 { NO_WAY } else { detours[side] + onward[side] },
            );
        let least = totals.into_iter().fold(NO_WAY - 1, u64::min);
        let sides = Direction::ALL.into_iter().filter(move |side| totals[side.index()] == least);
        sides.map(move |side| (side, detours[side.index()]))
    }

    /// The most steps that any detour takes.
    pub(crate) fn longest_detour(&self) -> u32 {
        self.detours.iter().map(Detours::longest).max().unwrap_or(0)
    }

    /// `None` if the board is too large for one.
    #[inline]
    pub(crate) const fn bitboard(&self) -> Option<&Bitboard> {
        self.bitboard.as_ref()
    }

    /// The cost of all arcs, each counted in one direction. No shortest path costs more.
    pub(crate) const fn total_cost(&self) -> u64 {
        self.total_cost
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(self.detours.as_slice())
    }

    fn arc(&self, pivot: Cell, one: Direction, other: Direction) -> Option<StateArc> {
        let detour = self.detours(pivot).between(one, other).filter(|_| one != other)?;
        let pos = self.shape.pos(pivot);
        let node = |side| [pos.min(pos.beside(side)), pos.max(pos.beside(side))];
        Some(StateArc { from: node(one), to: node(other), cost: u64::from(detour) + 1 })
    }
}

impl fmt::Debug for StateGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StateGraph")
            .field("node_count", &self.node_count)
            .field("arc_count", &self.arc_count)
            .finish_non_exhaustive()
    }
}

/// An arc of a [`StateGraph`]. A node's two cells are in reading order, so equal nodes compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StateArc {
    /// The cells between which the tile last moved.
    pub from: [Pos; 2],
    /// The cells between which it moves next.
    pub to: [Pos; 2],
    /// The moves that this takes, the tile's own included.
    pub cost: u64,
}

/// The iterator of [`StateGraph::arcs`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct StateArcs {
    graph: StateGraph,
    /// Sixteen to a cell: one for each ordered pair of sides.
    slots: Range<usize>,
    remaining: usize,
}

impl Iterator for StateArcs {
    type Item = StateArc;

    fn next(&mut self) -> Option<StateArc> {
        let arc = self.slots.find_map(|slot| {
            self.graph.arc(Cell::new(slot / 16), Direction::ALL[slot / 4 % 4], Direction::ALL[slot % 4])
        })?;
        self.remaining -= 1;
        Some(arc)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl ExactSizeIterator for StateArcs {}

impl FusedIterator for StateArcs {}
