//! A plan being written, a step at a time, on the real board.

use std::collections::BTreeSet;

use super::setup::ValidSetup;
use crate::board::Board;
use crate::grid::{Cell, Direction, Flood};

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    /// An empty cell takes a shortest way round the chosen tile. Empty cells are all alike, so one
    /// passes through another at the plain cost.
    Walk { from: Cell, to: Cell },
    /// The chosen tile slides.
    Slide(Direction),
}

pub(super) struct PlanBuilder<'a> {
    pub board: &'a Board,
    pub tile: Cell,
    pub empties: BTreeSet<Cell>,
    pub steps: Vec<Step>,
    pub moves: u64,
}

impl<'a> PlanBuilder<'a> {
    pub fn new(board: &'a Board, setup: &ValidSetup) -> Self {
        Self {
            board,
            tile: setup.start,
            empties: setup.empties.iter().copied().collect(),
            steps: Vec::new(),
            moves: 0,
        }
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.empties.contains(&cell)
    }

    /// The nearest cell to `from`, round the tile, that `is_wanted`.
    pub fn nearest(
        &self,
        flood: &mut Flood,
        from: Cell,
        is_wanted: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        flood.find(self.board.walls(), from, Some(self.tile), is_wanted)
    }

    /// Empties `to`, if it is not empty, with the nearest empty cell that `is_free`. `None` if there is none.
    pub fn fetch(&mut self, flood: &mut Flood, to: Cell, is_free: impl Fn(Cell) -> bool) -> Option<()> {
        if !self.is_empty(to) {
            let from = self.nearest(flood, to, |cell| self.is_empty(cell) && is_free(cell))?;
            self.walk(from, to, flood.distance(from)?);
        }
        Some(())
    }

    /// Empties `to`, if it is not empty, with the empty cell `from`, which is `moves` away.
    pub fn walk(&mut self, from: Cell, to: Cell, moves: u64) {
        if self.empties.insert(to) {
            self.empties.remove(&from);
            self.steps.push(Step::Walk { from, to });
            self.moves += moves;
        }
    }

    /// Slides the tile into the empty cell on `side`.
    pub fn slide(&mut self, side: Direction) {
        self.empties.insert(self.tile);
        self.tile = self.board.shape().step(self.tile, side);
        self.empties.remove(&self.tile);
        self.steps.push(Step::Slide(side));
        self.moves += 1;
    }
}
