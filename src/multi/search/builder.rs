//! A plan being written, a segment at a time, on the real board.

use super::segment::Segment;
use crate::board::Board;
use crate::grid::{Cell, Direction, Flood, Move};
use crate::multi::position::Position;
use crate::multi::setup::{MAX_PLAYED_MOVES, MAX_SEGMENTS};
use crate::play::Pieces;

/// The cells that a flood passes in the time that a move is played out.
const CELLS_A_MOVE: u64 = 4;

/// An empty cell walks from `from` to `to`. If that is the neighbour on `side` of the chosen `tile`, the
/// tile slides there. Otherwise the empty cell was *sent ahead* through that neighbour.
#[derive(Clone, Copy)]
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
    flood: Flood,
    /// The moves that have been played out, with those that the floods are worth.
    played: u64,
    is_limited: bool,
}

impl PlanBuilder {
    pub fn new(board: &Board, opening: &Position, is_limited: bool) -> Self {
        Self {
            board: board.clone(),
            position: opening.clone(),
            segments: Vec::new(),
            moves: 0,
            moved_tiles: Vec::new(),
            flood: Flood::default(),
            played: 0,
            is_limited,
        }
    }

    /// Whether it has passed a limit. Whoever writes it must then give up.
    pub fn is_too_large(&self) -> bool {
        self.is_limited && (self.segments.len() >= MAX_SEGMENTS || self.played > MAX_PLAYED_MOVES)
    }

    #[cfg(test)]
    pub fn with_moves_left(self, moves: u64) -> Self {
        Self { played: MAX_PLAYED_MOVES - moves, ..self }
    }

    /// The cells that the last flood marked.
    pub fn flooded_cells(&self) -> u64 {
        self.flood.len() as u64
    }

    pub fn is_empty(&self, cell: Cell) -> bool {
        self.position.empties.contains(cell)
    }

    /// Up to `count` of the empty cells that are nearest to `to`, round `tile`, and `is_free`. Each has its distance.
    pub fn nearest_empties(
        &mut self,
        to: Cell,
        tile: Cell,
        count: usize,
        is_free: impl Fn(Cell) -> bool,
    ) -> Vec<(Cell, u64)> {
        let mut found = Vec::new();
        self.flood.spread(self.board.walls(), &[(0, to)], &[tile], |cell, distance| {
            if self.position.empties.contains(cell) && is_free(cell) {
                found.push((cell, distance));
            }
            found.len() >= count
        });
        self.played += self.flooded_cells() / CELLS_A_MOVE;
        found
    }

    /// Empties `to`, if it is not empty, with the empty cell `from`, which is `length` moves away by a way
    /// `around` a chosen tile.
    pub fn walk(&mut self, from: Cell, to: Cell, around: Cell, length: u64) {
        if self.is_empty(to) {
            return;
        }
        let walk = Segment::Walk { from, to, around, length: length as u32 };
        if self.position.tile_cells().len() == 1 {
            return self.push(walk);
        }
        // The walk may shift other chosen tiles, so it is played out, and cut where it does.
        let (shape, moves) =
            (self.board.shape(), walk.unfold(self.board.walls(), &mut self.position, &mut self.flood));
        self.moves += moves.len() as u64;
        self.played += (moves.len() as u64).max(self.flooded_cells() / CELLS_A_MOVE);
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
                self.segments.push(Segment::Walk { from, to, around, length: part.len() as u32 });
            }
        }
    }

    /// Takes the empty cell at the start of `way` to its end, if there is one and the end is not empty already. No
    /// chosen tile is on the way.
    pub fn walk_along(&mut self, way: &[Cell]) {
        if !self.is_empty(way[0]) {
            return;
        }
        // Empty cells on the way relay: the last goes first, and each other takes the next one's place.
        let mut end = way.len() - 1;
        for start in (0..end).rev() {
            if self.is_empty(way[start]) && !self.is_empty(way[end]) {
                for index in start..end {
                    self.step(way[index + 1], way[index]);
                }
                end = start;
            }
        }
    }

    /// Empties `to` with the nearest empty cell, round all the chosen tiles, and tells whether there is one.
    pub fn fetch_nearest(&mut self, to: Cell) -> bool {
        let (board, Position { empties, .. }) = (self.board.clone(), &self.position);
        let tiles: Vec<Cell> = self.position.tile_cells().iter().copied().collect();
        let Some(nearest) = self.flood.find(board.walls(), to, &tiles, |cell| empties.contains(cell)) else {
            return false;
        };
        for (origin, side) in self.flood.way_back(board.walls(), nearest) {
            self.slide(board.shape().cell_at(origin), side);
        }
        true
    }

    /// Slides the tile at `from` into its empty neighbour `to`.
    pub fn step(&mut self, from: Cell, to: Cell) {
        self.slide(from, self.board.walls().side_towards(from, to).expect("they are neighbours"));
    }

    /// Slides the tile at `from` into the empty cell on `side`, and returns that cell.
    pub fn slide(&mut self, from: Cell, side: Direction) -> Cell {
        self.push(Segment::Slide { from, side });
        self.board.shape().beside(from, side)
    }

    /// Adds a `segment` that is legal now. A slide that takes back the last one cancels it.
    pub fn push(&mut self, segment: Segment) {
        match segment {
            Segment::Walk { from, to, length, .. } => {
                self.position.empties.toggle(&[from, to]);
                self.moves += u64::from(length);
            }
            Segment::Slide { from, side } => {
                self.position.apply(self.position.move_of(self.board.shape().pos(from), side));
                let to = self.board.shape().beside(from, side);
                if self.segments.last() == Some(&Segment::Slide { from: to, side: side.opposite() }) {
                    self.segments.pop();
                    self.moves -= 1;
                    return;
                }
                self.moves += 1;
            }
        }
        self.segments.push(segment);
    }

    /// Adds the moves of `other`, a plan for one of the chosen tiles from this position, to which the rest were plain.
    pub fn append(&mut self, other: &Self) {
        for &segment in &other.segments {
            match segment {
                _ if self.position.is_won() => break,
                // A chosen tile that was pushed onto a target has left, so more cells are empty than `other` knows.
                Segment::Walk { from, to, around, length } => self.walk(from, to, around, length.into()),
                Segment::Slide { from, .. } if self.is_empty(from) => {}
                Segment::Slide { .. } => self.push(segment),
            }
        }
    }

    /// Takes `action`, in a plan for one chosen tile.
    pub(super) fn take(&mut self, Action { tile, side, from, to }: Action) {
        if !self.is_empty(to) {
            let length = self.flood.run(self.board.walls(), &[(0, to)], &[tile], from);
            self.walk(from, to, tile, length.expect("a search plans only walks that exist"));
        }
        if to == self.board.shape().beside(tile, side) {
            self.slide(tile, side);
        }
    }
}
