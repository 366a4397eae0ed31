//! The states of a beam, and the children that compete for the next layer.

use std::cmp::Reverse;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::grid::Cell;
use crate::multi::search::builder::Action;
use crate::multi::search::sharded::scrambled;
use crate::multi::search::tuning::{MAX_GROUP, SPARE_CHILDREN};

/// A position, by what differs from the one that the beam began with.
///
/// Cells far behind the tiles are forgotten, and count as full. The empty cells that a state believes in
/// are then some of the true ones, so its plan stays legal while its size stays small.
#[derive(Clone)]
pub(super) struct BeamState {
    /// Those of the group that have not yet reached a target.
    pub tiles: SmallVec<[Cell; MAX_GROUP]>,
    /// The cells that are empty now or were at first, but not both.
    pub changes: SmallVec<[Cell; 24]>,
    /// The highest ring that is remembered.
    pub horizon: u32,
    pub moves: u64,
    /// Its last action in the trail. The first state has none.
    pub last_action: Option<u32>,
}

impl BeamState {
    pub fn flip(&mut self, cell: Cell) {
        match self.changes.iter().position(|&other| other == cell) {
            Some(index) => drop(self.changes.swap_remove(index)),
            None => self.changes.push(cell),
        }
    }
}

/// A state that has not yet been worked out.
#[derive(Clone)]
pub(super) struct Child {
    /// Its moves, plus the guess at the rest.
    pub rank: u64,
    pub moves: u64,
    pub action: Action,
    pub parent: Arc<BeamState>,
}

/// The best children so far of one layer.
#[derive(Clone)]
pub(super) struct NextLayer {
    /// Each after a number of its own that breaks ties.
    children: Vec<(u64, Child)>,
    most: usize,
    /// No child of a higher rank can be among the best.
    pub cutoff: u64,
    offers: u64,
}

impl NextLayer {
    pub const fn new(width: usize) -> Self {
        Self { children: Vec::new(), most: width.saturating_mul(SPARE_CHILDREN), cutoff: u64::MAX, offers: 0 }
    }

    pub fn offer(&mut self, child: Child) {
        self.offers += 1;
        self.children.push((scrambled(self.offers), child));
        if self.children.len() / 2 > self.most {
            let (_, (_, worst), _) =
                self.children.select_nth_unstable_by_key(self.most, |(tie, child)| (child.rank, *tie));
            self.cutoff = worst.rank;
            self.children.truncate(self.most);
        }
    }

    /// Hands over the children, best last, and begins the layer after.
    pub fn take(&mut self) -> Vec<(u64, Child)> {
        self.children.sort_unstable_by_key(|(tie, child)| Reverse((child.rank, *tie)));
        self.cutoff = u64::MAX;
        std::mem::take(&mut self.children)
    }
}
