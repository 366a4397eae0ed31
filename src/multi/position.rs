use std::collections::BTreeSet;

use super::Setup;
use crate::grid::{Move, Pos};
use crate::play::Pieces;

/// All that changes during play: where the empty cells and the chosen tile are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub tile: Pos,
    pub empties: BTreeSet<Pos>,
}

impl Position {
    pub fn opening(setup: &Setup) -> Self {
        Self { tile: setup.start(), empties: setup.empties().iter().copied().collect() }
    }
}

impl Pieces for Position {
    fn tile(&self) -> Pos {
        self.tile
    }

    fn is_empty(&self, pos: Pos) -> bool {
        self.empties.contains(&pos)
    }

    fn apply(&mut self, slide: Move) {
        self.empties.remove(&slide.destination());
        self.empties.insert(slide.origin());
        if slide.is_chosen() {
            self.tile = slide.destination();
        }
    }
}
