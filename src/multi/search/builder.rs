//! A plan being written, a segment at a time, on the real board.

use super::segment::Segment;
use crate::board::Board;
use crate::grid::{Cell, Direction, Flood, Move, Walls};
use crate::multi::position::Position;
use crate::play::Pieces;

/// An empty cell walks from `from` to `to`. If that is the neighbour on `side` of the chosen `tile`, the
/// tile slides there. Otherwise the empty cell was *sent ahead* through that neighbour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Action {
    pub tile: Cell,
    pub side: Direction,
    pub from: Cell,
    pub to: Cell,
}

#[derive(Clone)]
pub(crate) struct PlanBuilder {
    pub board: Board,
    pub position: Position,
    pub segments: Vec<Segment>,
    pub moves: u64,
    /// The cells to which chosen tiles have moved, since a reader last emptied this.
    pub moved_tiles: Vec<Cell>,
    pub flood: Flood,
}

impl PlanBuilder {
    pub fn new(board: &Board, opening: &Position) -> Self {
        Self {
            board: board.clone(),
            position: opening.clone(),
            segments: Vec::new(),
            moves: 0,
            moved_tiles: Vec::new(),
            flood: Flood::default(),
        }
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.position.empties.contains(cell)
    }

    /// The nearest empty cell to `to`, round `tile`, that `is_free`, and its distance.
    pub fn nearest_empty(
        &mut self,
        to: Cell,
        tile: Cell,
        is_free: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, u64)> {
        let is_wanted = |cell| self.position.empties.contains(cell) && is_free(cell);
        let nearest = self.flood.find(self.board.walls(), to, &[tile], is_wanted)?;
        Some((nearest, self.flood.distance(nearest)?))
    }

    /// Empties `to`, if it is not empty, with the empty cell `from`, which is `length` moves away by a way
    /// `around` those chosen tiles.
    pub fn walk(&mut self, from: Cell, to: Cell, around: &[Cell], length: u64) {
        if self.is_empty(to) {
            return;
        }
        let walk = Segment::walk(from, to, around, length);
        if around.len() == self.position.tile_cells().len() {
            return self.push(walk);
        }
        // The walk may shift other chosen tiles, so it is played out, and cut where it does.
        let (shape, moves) =
            (self.board.shape(), walk.unfold(self.board.walls(), &mut self.position, &mut self.flood));
        self.moves += moves.len() as u64;
        let is_one_walk = |one: &Move, next: &Move| {
            !one.is_chosen() && !next.is_chosen() && next.destination() == one.origin()
        };
        for part in moves.chunk_by(is_one_walk) {
            let (first, last) = (part[0], part[part.len() - 1]);
            let [from, to] = [first.destination(), last.origin()].map(|pos| shape.cell_at(pos));
            if first.is_chosen() {
                self.segments.push(Segment::of(shape, first));
                self.moved_tiles.push(from);
            } else {
                self.segments.push(Segment::walk(from, to, around, part.len() as u64));
            }
        }
    }

    /// Takes the empty cell `from` to `to`, round `tile` and over the open cells of `floor` alone.
    pub fn walk_over(&mut self, floor: &Walls, from: Cell, to: Cell, tile: Cell) {
        for slide in Segment::walk(from, to, &[tile], 0).unfold(floor, &mut self.position, &mut self.flood) {
            self.segments.push(Segment::of(floor.shape(), slide));
            self.moves += 1;
        }
    }

    /// Slides the tile at `from` into the empty cell on `side`, and returns that cell.
    pub fn slide(&mut self, from: Cell, side: Direction) -> Cell {
        self.push(Segment::Slide { from, side });
        self.board.shape().beside(from, side)
    }

    /// Adds a `segment` that is legal now.
    pub fn push(&mut self, segment: Segment) {
        match segment {
            Segment::Walk { from, to, length, .. } => {
                self.position.empties.toggle(&[from, to]);
                self.moves += u64::from(length);
            }
            Segment::Slide { from, side } => {
                self.position.apply(self.position.move_of(self.board.shape().pos(from), side));
                self.moves += 1;
            }
        }
        self.segments.push(segment);
    }

    /// The cells that the one chosen tile of the `opening` has stood on, in order.
    pub(super) fn route(&self, opening: &Position) -> Vec<Cell> {
        let mut route = vec![opening.first_cell()];
        for segment in &self.segments {
            match *segment {
                Segment::Slide { from, side } if Some(&from) == route.last() => {
                    route.push(self.board.shape().beside(from, side));
                }
                _ => {}
            }
        }
        route
    }

    /// Takes `action`, which was planned for a `group` of the chosen tiles, and keeps track of them.
    pub(super) fn take(&mut self, action: Action, group: &mut Vec<Cell>) {
        let Action { tile, side, from, to } = action;
        if !self.is_empty(to) {
            let length = self.walk_length(from, to, group);
            self.walk(from, to, group, length);
        }
        if to == self.board.shape().beside(tile, side) {
            self.slide(tile, side);
            group.retain(|&other| other != tile);
            if !self.position.targets.contains(to) {
                group.push(to);
            }
        }
    }

    fn walk_length(&mut self, from: Cell, to: Cell, around: &[Cell]) -> u64 {
        let side_of = |tile, cell| self.board.walls().side_towards(tile, cell);
        // A detour may be as long as the board is large, and the graph has it already.
        let detour = match *around {
            [tile] => side_of(tile, from)
                .zip(side_of(tile, to))
                .and_then(|(one, other)| self.board.state_graph().detours(tile).between(one, other)),
            _ => None,
        };
        let length =
            detour.map(u64::from).or_else(|| self.flood.run(self.board.walls(), &[(0, to)], around, from));
        length.expect("a search plans only walks that exist")
    }
}
