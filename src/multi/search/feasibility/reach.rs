//! Every cell that a chosen tile can be brought to with several empty cells: the same rules as for one target,
//! followed forwards from the tile.

use super::Feasibility;
use crate::grid::{Cell, CellSet, Direction};

impl Feasibility {
    /// The cells that `tile` can reach, its own included. It must be connected to several empty cells.
    pub fn reach(&self, tile: Cell) -> CellSet {
        let (walls, shape, cycles) = (self.board.walls(), self.board.shape(), self.board.blocks().cycles());
        let (mut reached, ahead) = (CellSet::new(shape, [tile]), self.empties_ahead(tile));
        let mut free = Vec::new();
        if self.is_free(tile, ahead) {
            free.push(tile);
        } else {
            for side in walls.exits(tile) {
                free.extend(self.enter_leg(tile, side, ahead[side.index()], &mut reached));
            }
        }
        let (mut was_free, most_ahead) = (CellSet::new(shape, []), self.empties_with(tile) - 1);
        while let Some(cell) = free.pop() {
            if was_free.contains(cell) {
                continue;
            }
            was_free.insert(cell);
            reached.insert(cell);
            for side in walls.exits(cell) {
                if cycles.exits(cell).contains(side) {
                    free.push(shape.beside(cell, side));
                } else {
                    free.extend(self.enter_leg(cell, side, most_ahead, &mut reached));
                }
            }
        }
        reached
    }

    /// Goes along a run of bridges for as long as the empty cells `ahead` last. Returns the junction at its end, if
    /// the tile is free again there.
    fn enter_leg(&self, from: Cell, side: Direction, ahead: usize, reached: &mut CellSet) -> Option<Cell> {
        for (spare, (cell, _)) in (0..ahead).rev().zip(self.board.walls().corridor(from, side)) {
            reached.insert(cell);
            if self.board.walls().exits(cell).len() > 2 {
                return (spare > 0).then_some(cell);
            }
        }
        None
    }
}
