//! The ways through regions that are little more than corridors, so that a walk crosses them in a step.

use super::tuning::SHORTCUT_TIER;
use crate::dissect::{Numbering, Rect, Region, TriangularMatrix, Weight};
use crate::graph::Node;
use crate::grid::{Cell, Direction, Pos, Walls};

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

/// The shortcuts of a region and of those below it. A branch that has none is left out.
#[derive(Debug)]
pub(super) struct ShortcutTree {
    rect: Rect,
    own: Option<Shortcuts>,
    halves: [Option<Box<Self>>; 2],
}

impl ShortcutTree {
    /// The tree of `region`, from those of its halves and the `matrix` of steps across its border.
    pub fn new<W: Weight>(
        walls: &Walls,
        region: &Region,
        matrix: &TriangularMatrix<W>,
        halves: [Option<Box<Self>>; 2],
    ) -> Option<Box<Self>> {
        let own = Shortcuts::new(walls, region, matrix);
        let is_wanted = own.is_some() || halves.iter().any(Option::is_some);
        is_wanted.then(|| Box::new(Self { rect: region.rect, own, halves }))
    }

    /// Drops the smallest regions from `tree` until it fits in `budget` bytes.
    pub fn fit(tree: &mut Option<Box<Self>>, budget: usize) {
        let mut least_area = 1;
        while Self::heap_bytes(tree.as_deref()) > budget {
            least_area *= 2;
            Self::prune(tree, least_area);
        }
    }

    fn prune(tree: &mut Option<Box<Self>>, least_area: usize) {
        match tree {
            Some(kept) if kept.rect.area() >= least_area => {
                kept.halves.iter_mut().for_each(|half| Self::prune(half, least_area));
            }
            _ => *tree = None,
        }
    }

    /// The shortcuts of the largest region that has some, holds `pos`, and holds nothing `avoided`.
    pub fn find(&self, pos: Pos, avoided: [Pos; 3]) -> Option<&Shortcuts> {
        let mut tree = self;
        while tree.own.is_none() || avoided.iter().any(|&pos| tree.rect.contains(pos)) {
            tree = tree.halves.iter().flatten().find(|half| half.rect.contains(pos))?;
        }
        tree.own.as_ref()
    }

    pub fn heap_bytes(tree: Option<&Self>) -> usize {
        let Some(Self { own, halves: [one, other], .. }) = tree else { return 0 };
        size_of::<Self>()
            + own.as_ref().map_or(0, |shortcuts| size_of_val(&*shortcuts.0))
            + Self::heap_bytes(one.as_deref())
            + Self::heap_bytes(other.as_deref())
    }
}

impl Shortcuts {
    /// Reads them from the `matrix` of steps across the border. `None` unless they are few: as many
    /// as if the region fell into parts with four entrances each.
    fn new<W: Weight>(walls: &Walls, region: &Region, matrix: &TriangularMatrix<W>) -> Option<Self> {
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

    pub fn entered_by(&self, entrance: Node) -> impl Iterator<Item = &Shortcut> {
        let first = self.0.partition_point(|shortcut| shortcut.entrance < entrance);
        self.0[first..].iter().take_while(move |shortcut| shortcut.entrance == entrance)
    }
}
