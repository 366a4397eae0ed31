//! Random setups of a wanted kind, built directly instead of by trial and error. A board that has
//! no such setup is given one, by a small change at its first corner.
//!
//! A setup that is drawn evenly is nearly always short and easy, and shows few bugs. So most are made harder.

use std::ops::RangeInclusive;

use super::Case;
use super::family::Family;
use crate::board::Board;
use crate::generate::{Generator, par_and_regret};
use crate::grid::{Direction, Pos, Setup, Shape};
use crate::play::Puzzle;
use crate::random::Random;
use crate::solver::Solver;

/// The smallest level in which the tile must leave its own shortest routes.
pub(super) const TRICK: &str = "..._\n..#S\nT...";

/// One solvable setup in this many is already won, which solvers forget to allow for.
const WON_EVERY: usize = 32;

/// The boards to try, and the setups on each, before one is made tricky by force.
const TRICK_BOARDS: usize = 24;
const TRICK_EFFORT: u64 = 100;

/// Cells: on a larger board the hardest setup takes too long to find, and so does the longest of many.
const QUICK_AREA: usize = 400;

/// The setups that [`long_setup`] chooses from, on a board of up to that area and on a larger one.
const DRAWS: [usize; 2] = [8, 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SetupKind {
    Valid,
    Solvable,
    /// Solvable, and not yet won.
    Moving,
    Unsolvable,
    /// Solvable, with some regret.
    Tricky,
}

impl SetupKind {
    /// The shortest side and the fewest cells that a board needs to be given such a setup.
    pub const fn least_size(self) -> (usize, usize) {
        match self {
            Self::Valid | Self::Solvable | Self::Moving => (1, 2),
            Self::Unsolvable => (1, 3),
            Self::Tricky => (3, 12),
        }
    }

    pub fn holds(self, board: &Board, setup: Setup) -> bool {
        let solver = Solver::new(board);
        solver.is_solvable(setup).is_ok_and(|is_solvable| match self {
            Self::Valid => true,
            Self::Solvable => is_solvable,
            Self::Moving => is_solvable && setup.start != setup.target,
            Self::Unsolvable => !is_solvable,
            Self::Tricky => par_and_regret(&solver, setup).is_some_and(|(_, regret)| regret > 0),
        })
    }

    /// A board of `family` with one such setup. `shape` has at least [`Self::least_size`].
    pub fn case(self, family: Family, shape: Shape, random: &mut Random) -> Case {
        let mut board = family.varied_board(shape, random);
        for _ in 0..if self == Self::Tricky { TRICK_BOARDS } else { 0 } {
            let generator = Generator::new().seed(random.below(1 << 30) as u64).min_regret(1).par(2..);
            match generator.effort(TRICK_EFFORT).board(board).generate() {
                Ok(puzzle) => return Case::from(&puzzle),
                Err(_) => board = family.board(shape, random),
            }
        }
        let even = self.setup(&mut board, random);
        let may_harden = match self {
            Self::Valid => random.below(2) == 0,
            Self::Solvable | Self::Moving => even.start != even.target && random.below(4) > 0,
            Self::Unsolvable | Self::Tricky => false,
        };
        let setup = if may_harden { hard_setup(&mut board, random) } else { even };
        Case { board, setups: vec![setup] }
    }

    /// A setup on `board`, which has at least [`Self::least_size`].
    pub fn setup(self, board: &mut Board, random: &mut Random) -> Setup {
        if self == Self::Tricky {
            return plant_trick(board);
        }
        let (first, last) = (Pos::new(0, 0), Pos::new(board.rows() - 1, board.cols() - 1));
        let beside_first = [Pos::new(0, 1), Pos::new(1, 0)];
        let shape = *board.shape();
        if shape.cells().all(|cell| board.walls().exits(cell).is_empty()) {
            *board = Board::with_shape(shape, |pos| {
                board.is_wall(pos) && pos != first && !beside_first.contains(&pos)
            });
        }
        let is_won = self == Self::Solvable && random.below(WON_EVERY) == 0;
        if let Some(setup) = self.choose(board, |count| random.below(count)) {
            return if is_won { Setup { target: setup.start, ..setup } } else { setup };
        }
        // Every target was within reach, so wall the tile in.
        *board = Board::with_shape(shape, |pos| {
            beside_first.contains(&pos) || board.is_wall(pos) && pos != first && pos != last
        });
        let others: Vec<Pos> = board.open_positions().skip(1).collect();
        Setup { empty: random.pick(&others), start: first, target: random.pick(&others) }
    }

    /// Chooses the start, the empty cell and the target in turn, each by its number among those that will
    /// do. `None` if at some point none will.
    pub fn choose(self, board: &Board, mut below: impl FnMut(usize) -> usize) -> Option<Setup> {
        let (solver, must_move) = (Solver::new(board), matches!(self, Self::Solvable | Self::Moving));
        let mut pick = |wanted: &dyn Fn(Pos) -> bool| {
            let choices: Vec<Pos> = board.open_positions().filter(|&pos| wanted(pos)).collect();
            (!choices.is_empty()).then(|| choices[below(choices.len())])
        };
        let is_solvable =
            |empty, start, target| solver.is_solvable(Setup { empty, start, target }) == Ok(true);
        let start = pick(&|pos| !must_move || !board.walls().exits(board.shape().cell_at(pos)).is_empty())?;
        // The tile can always move to a neighbour that the empty cell reaches.
        let can_move =
            |empty| Direction::ALL.iter().any(|&side| is_solvable(empty, start, start.beside(side)));
        let empty = pick(&|pos| pos != start && (!must_move || can_move(pos)))?;
        let target =
            pick(&|pos| self == Self::Valid || pos != start && is_solvable(empty, start, pos) == must_move)?;
        Some(Setup { empty, start, target })
    }
}

/// A solvable setup that is not yet won, and is the board's hardest if that is worth finding. On nearly open ground the
/// hardest always runs from corner to corner, so there it is only a long one.
pub(super) fn hard_setup(board: &mut Board, random: &mut Random) -> Setup {
    let area = board.shape().area();
    let is_nearly_open = 10 * board.open_positions().count() > 9 * area;
    if area <= QUICK_AREA && !is_nearly_open {
        if let Ok(Some((hardest, 1..))) = Solver::borrowing(board).hardest() {
            return hardest;
        }
    }
    long_setup(board, random)
}

/// The longest of a few solvable setups that are not yet won.
fn long_setup(board: &mut Board, random: &mut Random) -> Setup {
    let draws = DRAWS[usize::from(board.shape().area() > QUICK_AREA)];
    let setups: Vec<Setup> = (0..draws).map(|_| SetupKind::Moving.setup(board, random)).collect();
    let solver = Solver::borrowing(board);
    setups.into_iter().max_by_key(|&setup| solver.distance(setup).ok()).expect("there are some draws")
}

/// The length of a side within `range`. It is near the most if the board `is_large`.
pub(crate) fn side_length(range: RangeInclusive<usize>, is_large: bool, random: &mut Random) -> usize {
    let choices = range.end() - range.start() + 1;
    range.end() - random.below(if is_large { choices.div_ceil(6) } else { choices })
}

/// Puts [`TRICK`] in the first corner, turned if need be, and walls it in.
fn plant_trick(board: &mut Board) -> Setup {
    let trick: Puzzle = TRICK.parse().expect("it is a level");
    let is_turned = board.cols() < trick.board().cols();
    let turn = |pos: Pos| if is_turned { Pos::new(pos.col, pos.row) } else { pos };
    *board = Board::with_shape(*board.shape(), |pos| {
        let is_near = turn(pos).row <= trick.board().rows() && turn(pos).col <= trick.board().cols();
        if is_near { trick.board().is_wall(turn(pos)) } else { board.is_wall(pos) }
    });
    let Setup { empty, start, target } = trick.setup();
    Setup { empty: turn(empty), start: turn(start), target: turn(target) }
}
