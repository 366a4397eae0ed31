//! What may move, and what a click or a walk stands for, with one empty cell or several.

use crate::grid::{Cell, Direction, Flood, Move, Mover, Placement, Pos, Walls};

/// The most moves that a game holds, made and undone together. It bounds a saved game.
pub(super) const MAX_MOVES: usize = 1 << 24;

/// Why a slide is illegal. The game is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SlideError {
    /// A wall or the border is where the tile would come from, or is in its way.
    #[error("no tile can slide {direction:?}")]
    Blocked {
        /// The way the tile would slide.
        direction: Direction,
    },
    /// The cell is empty, a wall or off the board.
    #[error("there is no tile at {pos}")]
    NoTile {
        /// The position given.
        pos: Pos,
    },
    /// The tile shares neither a row nor a column with an empty cell.
    #[error("the tile at {pos} is not in line with the empty cell")]
    NotInLine {
        /// The position given.
        pos: Pos,
    },
    /// The game already holds 2²⁴ moves.
    #[error("a game holds at most {MAX_MOVES} moves")]
    HistoryFull,
    /// No empty cell can get there without moving the chosen tile.
    #[error("the empty cell has no way to {pos} round the chosen tile")]
    Unreachable {
        /// The position given.
        pos: Pos,
    },
}

/// Why a list of moves does not solve a [`Puzzle`](crate::Puzzle). Messages count moves from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// There is no tile to make a move.
    #[error("move {} is illegal: no tile can slide {direction:?}", index.saturating_add(1))]
    IllegalMove {
        /// The number of legal moves before it.
        index: u64,
        /// The way it would slide.
        direction: Direction,
    },
    /// Every move is legal, but the chosen tile ends elsewhere.
    #[error("the chosen tile ends at {tile}, off the target")]
    OffTarget {
        /// Where the chosen tile ends.
        tile: Pos,
    },
}

/// Where the chosen tiles and the empty cells are.
pub(crate) trait Pieces {
    /// The first chosen tile in reading order.
    fn tile(&self) -> Pos;

    /// Every chosen tile.
    fn tiles(&self) -> impl Iterator<Item = Pos> {
        std::iter::once(self.tile())
    }

    fn is_chosen(&self, pos: Pos) -> bool {
        pos == self.tile()
    }

    fn is_empty(&self, pos: Pos) -> bool;

    /// Whether a chosen tile that slid to `pos` would leave the board.
    fn leaves_at(&self, _pos: Pos) -> bool {
        false
    }

    /// Makes a move that is known to be legal.
    fn apply(&mut self, slide: Move);

    fn has_tile(&self, walls: &Walls, pos: Pos) -> bool {
        !walls.is_wall(pos) && !self.is_empty(pos)
    }

    /// The move of the tile at `origin`, if there is one and it can slide in `direction`.
    fn legal_move(&self, walls: &Walls, origin: Pos, direction: Direction) -> Option<Move> {
        let is_legal = self.has_tile(walls, origin) && self.is_empty(origin.beside(direction));
        is_legal.then(|| self.move_of(origin, direction))
    }

    /// The move of the tile at `origin`, which is known to be legal.
    fn move_of(&self, origin: Pos, direction: Direction) -> Move {
        let mover = if !self.is_chosen(origin) {
            Mover::Plain
        } else if self.leaves_at(origin.beside(direction)) {
            Mover::Leaving
        } else {
            Mover::Chosen
        };
        Move::new(origin, direction, mover)
    }

    /// The first empty cell from `pos` in `direction`, and whether a wall is between them.
    fn empty_in_line(&self, walls: &Walls, mut pos: Pos, direction: Direction) -> Option<(Pos, bool)> {
        let mut is_blocked = false;
        while !self.is_empty(pos) {
            is_blocked |= !walls.is_open(walls.shape().cell(pos)?);
            pos = pos.beside(direction);
        }
        Some((pos, is_blocked))
    }

    /// The slides of the tile at `pos`, and of all between it and the nearest empty cell in one of `directions`.
    fn click(
        &self,
        walls: &Walls,
        pos: Pos,
        directions: impl IntoIterator<Item = Direction>,
    ) -> Result<Vec<(Pos, Direction)>, SlideError> {
        if !self.has_tile(walls, pos) {
            return Err(SlideError::NoTile { pos });
        }
        let lines = directions.into_iter().filter_map(|direction| {
            let (empty, is_blocked) = self.empty_in_line(walls, pos, direction)?;
            Some((is_blocked, pos.manhattan(empty), direction, empty))
        });
        let (is_blocked, tiles, direction, empty) = lines.min().ok_or(SlideError::NotInLine { pos })?;
        if is_blocked {
            return Err(SlideError::Blocked { direction });
        }
        Ok(Move::chain(empty, std::iter::repeat_n(direction, tiles)).collect())
    }

    /// The slides that bring the nearest empty cell to `pos`, by a shortest way round the chosen tiles.
    fn walk(&self, walls: &Walls, pos: Pos) -> Result<Vec<(Pos, Direction)>, SlideError> {
        if !self.has_tile(walls, pos) {
            return Err(SlideError::NoTile { pos });
        }
        let (shape, mut flood) = (walls.shape(), Flood::default());
        let tiles: Vec<Cell> = self.tiles().map(|tile| shape.cell_at(tile)).collect();
        let nearest = flood.find(walls, shape.cell_at(pos), &tiles, |cell| self.is_empty(shape.pos(cell)));
        Ok(flood.way_back(walls, nearest.ok_or(SlideError::Unreachable { pos })?))
    }

    /// Makes `moves`, and returns their number if the chosen tile ends on a cell that `is_target`.
    fn replay(
        &mut self,
        walls: &Walls,
        moves: impl Iterator<Item = (Pos, Direction)>,
        is_target: impl Fn(Pos) -> bool,
    ) -> Result<u64, ReplayError> {
        let mut count = 0;
        for (origin, direction) in moves {
            let slide = self.legal_move(walls, origin, direction);
            self.apply(slide.ok_or(ReplayError::IllegalMove { index: count, direction })?);
            count += 1;
        }
        if is_target(self.tile()) { Ok(count) } else { Err(ReplayError::OffTarget { tile: self.tile() }) }
    }
}

impl Pieces for Placement {
    fn tile(&self) -> Pos {
        self.tile
    }

    fn is_empty(&self, pos: Pos) -> bool {
        pos == self.empty
    }

    fn apply(&mut self, slide: Move) {
        self.slide(slide.direction());
    }
}
