//! Random setups of a wanted kind, built directly instead of by trial and error. A board that has
//! no such setup is given one, by a small change at its first corner.

use crate::board::Board;
use crate::grid::{Direction, Pos, Setup};
use crate::random::Random;
use crate::solver::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Valid,
    Solvable,
    Unsolvable,
}

impl Kind {
    /// The fewest cells that a board needs to have such a setup.
    pub const fn least_area(self) -> usize {
        match self {
            Self::Valid | Self::Solvable => 2,
            Self::Unsolvable => 3,
        }
    }

    pub fn holds(self, board: &Board, setup: Setup) -> bool {
        Solver::new(board)
            .is_solvable(setup)
            .is_ok_and(|is_solvable| self == Self::Valid || is_solvable == (self == Self::Solvable))
    }

    /// A setup on `board`, which has at least [`Self::least_area`] cells.
    pub fn setup(self, board: &mut Board, random: &mut Random) -> Setup {
        let (first, last) = (Pos::new(0, 0), Pos::new(board.rows() - 1, board.cols() - 1));
        let beside_first = [Pos::new(0, 1), Pos::new(1, 0)];
        let shape = *board.shape();
        if shape.cells().all(|cell| board.walls().exits(cell).is_empty()) {
            *board = Board::with_shape(shape, |pos| {
                board.is_wall(pos) && pos != first && !beside_first.contains(&pos)
            });
        }
        let open: Vec<Pos> = board.open_positions().collect();
        let solver = Solver::new(board);
        let mut pick = |wanted: &dyn Fn(Pos) -> bool| {
            let choices: Vec<Pos> = open.iter().copied().filter(|&pos| wanted(pos)).collect();
            (!choices.is_empty()).then(|| random.pick(&choices))
        };
        let is_solvable =
            |empty, start, target| solver.is_solvable(Setup { empty, start, target }) == Ok(true);
        let mut attempt = || {
            let start = pick(&|pos| {
                self != Self::Solvable
                    || shape.cell(pos).is_some_and(|cell| !board.walls().exits(cell).is_empty())
            })?;
            // The tile can always move to a neighbour that the empty cell reaches.
            let can_move =
                |empty| Direction::ALL.iter().any(|&side| is_solvable(empty, start, start.step(side)));
            let empty = pick(&|pos| pos != start && (self != Self::Solvable || can_move(pos)))?;
            let target = pick(&|pos| {
                self == Self::Valid || is_solvable(empty, start, pos) == (self == Self::Solvable)
            })?;
            Some(Setup { empty, start, target })
        };
        attempt().unwrap_or_else(|| {
            // Every target was within reach, so wall the tile in.
            *board = Board::with_shape(shape, |pos| {
                beside_first.contains(&pos) || board.is_wall(pos) && pos != first && pos != last
            });
            let others: Vec<Pos> = board.open_positions().skip(1).collect();
            Setup { empty: random.pick(&others), start: first, target: random.pick(&others) }
        })
    }
}
