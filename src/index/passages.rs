//! The ways through regions that are little more than corridors, so that a walk crosses them in a step.

use crate::graph::{Lane, Node, Region, Triangle};
use crate::grid::{Cell, Direction, Walls};

/// A smaller region is crossed nearly as quickly cell by cell. One tier more would add 30 bytes a cell
/// to the peak memory on `diagonals`.
const LEAST_TIER: usize = 3;

/// A shortest walk through a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Passage {
    entrance: Node,
    /// The cell outside the region at which it ends, and the way it was heading.
    pub end: Cell,
    pub heading: Direction,
    /// From the first cell inside.
    pub steps: u32,
}

/// Every passage of one region, by entrance.
#[derive(Debug)]
pub(super) struct Passages(Box<[Passage]>);

impl Passages {
    /// Reads them from the `matrix` of steps across the border. `None` unless they are few: as many
    /// as if the region fell into parts with four doors each.
    pub fn new<L: Lane>(walls: &Walls, region: &Region, matrix: &Triangle<L>) -> Option<Self> {
        if region.tier() < LEAST_TIER {
            return None;
        }
        let links = matrix.links(3 * region.border_len() / 2)?;
        let (shape, doors) = (walls.shape(), region.doors(walls).collect::<Vec<_>>());
        let mut passages = Vec::with_capacity(2 * links.len());
        for link in links {
            let [one, other] = link.ends.map(|end| doors[usize::from(end)]);
            for ((first, side), (last, heading)) in [(one, other), (other, one)] {
                let (entrance, end) = (Node::beside(shape, first, side), shape.step(last, heading));
                passages.push(Passage { entrance, end, heading, steps: link.length.into() as u32 });
            }
        }
        passages.sort_unstable();
        Some(Self(passages.into()))
    }

    pub fn entered_by(&self, entrance: Node) -> impl Iterator<Item = &Passage> {
        let first = self.0.partition_point(|passage| passage.entrance < entrance);
        self.0[first..].iter().take_while(move |passage| passage.entrance == entrance)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
