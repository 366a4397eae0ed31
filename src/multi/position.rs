use std::collections::BTreeSet;
use std::sync::Arc;

use super::Setup;
use crate::grid::{Cell, CellSet, Move, Pos, Shape};
use crate::play::Pieces;

/// Where the chosen tiles and the empty cells are, and the targets from which chosen tiles leave.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    shape: Shape,
    /// There is always one, and only the last one can be on a target.
    tiles: BTreeSet<Cell>,
    pub(super) empties: CellSet,
    pub(super) targets: Arc<CellSet>,
}

impl Position {
    /// The position of a valid `setup`, once the chosen tiles that stand on targets have left.
    pub fn opening(shape: &Shape, setup: &Setup) -> Self {
        let cells = |all: &[Pos]| all.iter().map(|&pos| shape.cell_at(pos)).collect::<Vec<Cell>>();
        let targets = Arc::new(CellSet::new(shape, cells(setup.targets())));
        let (mut leaving, mut tiles): (Vec<Cell>, Vec<Cell>) =
            cells(setup.starts()).into_iter().partition(|&tile| targets.contains(tile));
        if tiles.is_empty() {
            tiles.push(leaving.remove(0));
        }
        let empties = CellSet::new(shape, cells(setup.empties()).into_iter().chain(leaving));
        Self { shape: *shape, tiles: tiles.into_iter().collect(), empties, targets }
    }

    pub fn setup(&self) -> Setup {
        let pos = |cell| self.shape.pos(cell);
        Setup::order(self.tiles(), self.empties.iter().map(pos), self.targets.iter().map(pos))
    }

    /// The same position, with plain tiles in place of all the chosen ones but `tile`.
    pub fn with_only(&self, tile: Cell) -> Self {
        Self { tiles: BTreeSet::from([tile]), ..self.clone() }
    }

    /// The same position, with empty cells in place of all the chosen tiles but `tile`.
    pub fn with_others_empty(&self, tile: Cell) -> Self {
        let mut position = self.with_only(tile);
        for &other in self.tiles.iter().filter(|&&other| other != tile) {
            position.empties.insert(other);
        }
        position
    }

    pub fn first_cell(&self) -> Cell {
        *self.tiles.first().expect("the last tile stays")
    }

    pub const fn tile_cells(&self) -> &BTreeSet<Cell> {
        &self.tiles
    }

    pub fn is_won(&self) -> bool {
        self.targets.contains(self.first_cell())
    }
}

impl Pieces for Position {
    fn tile(&self) -> Pos {
        self.shape.pos(self.first_cell())
    }

    fn tiles(&self) -> impl Iterator<Item = Pos> {
        self.tiles.iter().map(|&tile| self.shape.pos(tile))
    }

    fn is_chosen(&self, pos: Pos) -> bool {
        self.shape.cell(pos).is_some_and(|cell| self.tiles.contains(&cell))
    }

    fn is_empty(&self, pos: Pos) -> bool {
        self.shape.cell(pos).is_some_and(|cell| self.empties.contains(cell))
    }

    fn leaves_at(&self, pos: Pos) -> bool {
        self.tiles.len() > 1 && self.targets.contains(self.shape.cell_at(pos))
    }

    /// The reverse of a move by which a chosen tile left brings it back.
    fn apply(&mut self, slide: Move) {
        let [origin, destination] = [slide.origin(), slide.destination()].map(|pos| self.shape.cell_at(pos));
        self.empties.insert(origin);
        if !slide.is_chosen() {
            return self.empties.remove(destination);
        }
        self.tiles.remove(&origin);
        if self.tiles.is_empty() || !self.targets.contains(destination) {
            self.empties.remove(destination);
            self.tiles.insert(destination);
        }
    }
}
