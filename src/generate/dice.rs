//! Random cells for a level.

use crate::board::Board;
use crate::grid::{Direction, Pos};
use crate::random::Random;

pub(super) struct Dice {
    pub random: Random,
    /// Cells farther apart than this, in rows or columns, would give too long a level.
    radius: usize,
}

impl Dice {
    pub fn new(seed: u64, most_par: u64) -> Self {
        Self { random: Random::new(seed), radius: usize::try_from(most_par / 3 + 1).unwrap_or(usize::MAX) }
    }

    /// A random wall or open cell. The board must have one.
    pub fn pick(&mut self, board: &Board, is_wall: bool) -> Pos {
        loop {
            let pos = Pos::new(self.random.below(board.rows()), self.random.below(board.cols()));
            if board.is_wall(pos) == is_wall {
                return pos;
            }
        }
    }

    /// An open cell near enough to `centre`, which is one, for the par to be in range. That keeps the
    /// searches for a short level short, however large the board.
    pub fn pick_near(&mut self, board: &Board, centre: Pos) -> Pos {
        loop {
            let pos =
                Pos::new(self.draw_near(centre.row, board.rows()), self.draw_near(centre.col, board.cols()));
            if !board.is_wall(pos) {
                return pos;
            }
        }
    }

    /// A neighbour of `pos`, which may be a wall or off the board.
    pub fn neighbour(&mut self, pos: Pos) -> Pos {
        pos.beside(self.random.pick(&Direction::ALL))
    }

    /// Where `pos` moves to: a step away, or anywhere near `centre`.
    pub fn vary(&mut self, board: &Board, pos: Pos, centre: Pos) -> Pos {
        if self.random.below(2) == 0 { self.neighbour(pos) } else { self.pick_near(board, centre) }
    }

    fn draw_near(&mut self, middle: usize, len: usize) -> usize {
        let first = middle.saturating_sub(self.radius);
        first + self.random.below(len.min(middle.saturating_add(self.radius).saturating_add(1)) - first)
    }
}
