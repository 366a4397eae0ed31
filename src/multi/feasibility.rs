//! Whether there is any plan at all, and one if so.
//!
//! The tile parts the board into regions, and within one the empty cells can be arranged at will
//! (Auletta, Monti, Parente and Persiano, 1999). So all that matters for a slide is how many of them are
//! in the region *ahead*: the rest end up behind the tile. This is a breadth-first search over slides and
//! those counts, a range of counts at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use super::builder::PlanBuilder;
use super::setup::ValidSetup;
use crate::board::Board;
use crate::graph::Block;
use crate::grid::{Cell, Direction, Flood};

/// The tile about to leave `from` by `side`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slide {
    from: Cell,
    side: Direction,
}

struct Visit {
    slide: Slide,
    /// The numbers of empty cells that can be ahead.
    counts: Range<usize>,
    parent: Option<usize>,
}

struct Regions<'a> {
    board: &'a Board,
    /// The empty cells that are connected to the tile.
    empties: usize,
}

/// A plan, though seldom a short one, or `None` if there is none. The tile is not yet on a target.
pub(super) fn plan<'a>(board: &'a Board, setup: &ValidSetup) -> Option<PlanBuilder<'a>> {
    let empties =
        setup.empties.iter().filter(|&&cell| board.blocks().are_connected(cell, setup.start)).count();
    let regions = Regions { board, empties };
    let route = regions.route(setup)?;
    let (mut draft, mut flood) = (PlanBuilder::new(board, setup), Flood::default());
    for (index, &(slide, _)) in route.iter().enumerate() {
        let (entered, next) = (regions.end(slide), route.get(index + 1));
        let is_ahead_next = |cell| next.is_some_and(|&(next, _)| regions.is_ahead(next, cell));
        if let Some(&(next, wanted)) = next {
            // The cell that the tile leaves is not empty yet, but will be.
            let wanted = wanted - usize::from(regions.is_ahead(next, slide.from));
            let count = draft.empties.iter().filter(|&&cell| is_ahead_next(cell)).count();
            for _ in 0..count.abs_diff(wanted) {
                let is_short_of_empties = |cell| is_ahead_next(cell) == (count < wanted);
                let to = draft.nearest(&mut flood, entered, |cell| {
                    !draft.is_empty(cell) && is_short_of_empties(cell)
                })?;
                draft.fetch(&mut flood, to, |cell| !is_short_of_empties(cell))?;
            }
        }
        draft.fetch(&mut flood, entered, |cell| !is_ahead_next(cell))?;
        draft.slide(slide.side);
    }
    Some(draft)
}

impl Regions<'_> {
    /// The slides to a target, each with the number of empty cells to have ahead of it.
    fn route(&self, setup: &ValidSetup) -> Option<Vec<(Slide, usize)>> {
        let mut visits: Vec<Visit> = Vec::new();
        let mut seen = BTreeMap::<Slide, Vec<Range<usize>>>::new();
        let mut offer = |visits: &mut Vec<Visit>, slide, counts: Range<usize>, parent| {
            let counts = counts.start.max(1)..counts.end;
            if !counts.is_empty() && adds_to(seen.entry(slide).or_default(), counts.clone()) {
                visits.push(Visit { slide, counts, parent });
            }
        };
        for slide in self.slides(setup.start) {
            let count = setup.empties.iter().filter(|&&cell| self.is_ahead(slide, cell)).count();
            offer(&mut visits, slide, count..count + 1, None);
        }
        let mut index = 0;
        while !setup.is_target(self.end(visits.get(index)?.slide)) {
            let (slide, counts) = (visits[index].slide, visits[index].counts.clone());
            for next in self.slides(self.end(slide)) {
                // Both ends move one way with the count, and by at most 1, so no count between is missed.
                let [one, other] =
                    [counts.start, counts.end - 1].map(|count| self.counts_after(slide, count, next));
                offer(&mut visits, next, one.start.min(other.start)..one.end.max(other.end), Some(index));
            }
            index += 1;
        }

        let mut route = vec![(visits[index].slide, visits[index].counts.start)];
        while let Some(parent) = visits[index].parent {
            let (Visit { slide, counts, .. }, (next, wanted)) = (&visits[parent], route[route.len() - 1]);
            let count =
                counts.clone().rfind(|&count| self.counts_after(*slide, count, next).contains(&wanted))?;
            route.push((*slide, count));
            index = parent;
        }
        route.reverse();
        Some(route)
    }

    /// The numbers of empty cells that can be ahead of `next`, if `count` were ahead of the `slide` before.
    fn counts_after(&self, slide: Slide, count: usize, next: Slide) -> Range<usize> {
        let (room, next_room) = (self.cells_ahead(slide), self.cells_ahead(next));
        // Cells ahead of `next` but not of `slide` are beyond our choice. Those ahead of both are shared.
        let (fixed, shared) = if self.block(slide) == self.block(next) {
            (self.empties - count + 1, next_room + room - self.board.blocks().connected_cells(slide.from))
        } else {
            (0, next_room)
        };
        let (spare, elsewhere) = (count - 1, room - 1 - shared);
        fixed + spare.saturating_sub(elsewhere)..fixed + spare.min(shared) + 1
    }

    fn slides(&self, from: Cell) -> impl Iterator<Item = Slide> + use<> {
        self.board.walls().exits(from).map(move |side| Slide { from, side })
    }

    fn end(&self, slide: Slide) -> Cell {
        self.board.shape().step(slide.from, slide.side)
    }

    fn block(&self, slide: Slide) -> Block {
        self.board.blocks().of_edge(slide.from, self.end(slide))
    }

    fn is_ahead(&self, slide: Slide, cell: Cell) -> bool {
        cell != slide.from
            && self.board.blocks().facing(self.board.walls(), slide.from, cell) == Some(self.block(slide))
    }

    fn cells_ahead(&self, slide: Slide) -> usize {
        self.board.blocks().cells_facing(self.board.walls(), slide.from, self.block(slide))
    }
}

/// Joins `new` to the disjoint `ranges`, and tells whether they grew.
fn adds_to(ranges: &mut Vec<Range<usize>>, mut new: Range<usize>) -> bool {
    if ranges.iter().any(|old| old.start <= new.start && new.end <= old.end) {
        return false;
    }
    ranges.retain(|old| {
        let is_apart = old.end < new.start || new.end < old.start;
        if !is_apart {
            new = old.start.min(new.start)..old.end.max(new.end);
        }
        is_apart
    });
    ranges.push(new);
    true
}
