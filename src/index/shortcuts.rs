//! The ways through regions that are little more than corridors, so that a walk crosses them in a step.

use super::tuning::SHORTCUT_TIER;
use crate::dissect::{Numbering, Region, TriangularMatrix, Weight};
use crate::graph::Node;
use crate::grid::{Cell, Direction, Walls};

/// A shortest walk through a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortcut {
    entrance: Node,
    /// The cell outside the region at which it ends, and the way it was heading.
    pub end: Cell,
    pub heading: Direction,
    /// From the first cell inside.
    pub steps: u32,
}

/// Every shortcut of one region, by entrance.
#[derive(Debug)]
pub(super) struct Shortcuts(Box<[Shortcut]>);

impl Shortcuts {
    /// Reads them from the `matrix` of steps across the border. `None` unless they are few: as many
    /// as if the region fell into parts with four entrances each.
    pub fn new<W: Weight>(walls: &Walls, region: &Region, matrix: &TriangularMatrix<W>) -> Option<Self> {
        if region.tier() < SHORTCUT_TIER {
            return None;
        }
        let links = matrix.links(3 * region.border_len() / 2)?;
        let (shape, border) = (walls.shape(), region.border_nodes(walls).collect::<Vec<_>>());
        let mut shortcuts = Vec::with_capacity(2 * links.len());
        for link in links {
            let [one, other] = link.ends.map(|end| border[end.index()]);
            for ((first, side), (last, heading)) in [(one, other), (other, one)] {
                let (entrance, end) = (Node::beside(shape, first, side), shape.beside(last, heading));
                shortcuts.push(Shortcut { entrance, end, heading, steps: link.length.into() as u32 });
            }
        }
        shortcuts.sort_unstable();
        Some(Self(shortcuts.into()))
    }

    /// Those of `all` that fit in `room` bytes. The largest regions come first, and keep theirs.
    pub fn fitted(mut all: Vec<Option<Self>>, mut room: usize) -> Vec<Option<Self>> {
        for shortcuts in &mut all {
            match room.checked_sub(shortcuts.as_ref().map_or(0, Self::heap_bytes)) {
                Some(left) => room = left,
                None => *shortcuts = None,
            }
        }
        all.shrink_to_fit();
        all
    }

    pub fn entered_by(&self, entrance: Node) -> impl Iterator<Item = &Shortcut> {
        let first = self.0.partition_point(|shortcut| shortcut.entrance < entrance);
        self.0[first..].iter().take_while(move |shortcut| shortcut.entrance == entrance)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}
