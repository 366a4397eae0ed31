//! [`proptest`] strategies for boards, puzzles and moves.
//!
//! Values are built directly, never filtered. They shrink by deleting rows and columns, removing
//! walls and moving the three cells, and every step stays within the sizes and of the kind asked for.
//! [`Board`] and [`Puzzle`] also implement [`Arbitrary`].
//!
//! ```
//! use huarong::{Solver, strategy};
//! use proptest::prelude::*;
//!
//! proptest!(|(puzzle in strategy::solvable_puzzles(strategy::boards(2..=9, 2..=9)))| {
//!     let solution = Solver::new(puzzle.board()).solve(puzzle.setup())?.expect("solvable");
//!     prop_assert_eq!(puzzle.check(&solution)?, solution.move_count());
//! });
//! ```

use std::ops::RangeInclusive;

use proptest::arbitrary::{Arbitrary, any};
use proptest::collection::vec;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{Reason, TestRunner};

use crate::board::Board;
use crate::grid::{Direction, Placement, Shape};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::verify::Case;
pub use crate::verify::family::Family;
use crate::verify::setups::Kind;
use crate::verify::shrink::Shrinker;

/// Boards whose height and width are within these ranges, of [`Family::Mixed`].
///
/// Sizes that no board has make the test abort with a message that says so.
pub const fn boards(rows: RangeInclusive<usize>, cols: RangeInclusive<usize>) -> Boards {
    Boards { rows, cols, family: Family::Mixed }
}

/// Valid puzzles, solvable or not. A board with no two open neighbours has a corner opened.
pub const fn puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: Kind::Valid }
}

/// Puzzles that have a solution. A board with no two open neighbours has a corner opened.
pub const fn solvable_puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: Kind::Solvable }
}

/// Valid puzzles that have no solution. If the tile can go everywhere, it is walled into a corner.
pub const fn unsolvable_puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: Kind::Unsolvable }
}

/// Up to `max_len` moves that can be played in turn from the start of `puzzle`.
///
/// ```
/// # use huarong::{Game, Puzzle, strategy};
/// # use proptest::prelude::*;
/// let puzzle: Puzzle = "_ST\n...".parse()?;
/// proptest!(|(moves in strategy::legal_moves(&puzzle, 20))| {
///     let mut game = Game::new(puzzle.clone())?;
///     prop_assert!(moves.into_iter().all(|direction| game.slide(direction).is_ok()));
/// });
/// # Ok::<(), huarong::format::ParseError>(())
/// ```
pub fn legal_moves(
    puzzle: &Puzzle,
    max_len: usize,
) -> impl Strategy<Value = Vec<Direction>> + Clone + Send + Sync + use<> {
    let puzzle = puzzle.clone();
    // Each number picks among the moves that are legal at that point, so any shrinking of the numbers
    // is still legal. 12 divides evenly among one to four moves.
    vec(0..12_usize, 0..=max_len).prop_map(move |choices| {
        let (walls, mut position) = (puzzle.board().walls(), Placement::opening(puzzle.setup()));
        let play = |choice: usize| {
            let legal =
                Direction::ALL.into_iter().filter(move |&direction| position.allows(walls, direction));
            let direction = legal.cycle().nth(choice)?;
            Some(position.slide(direction).direction())
        };
        choices.into_iter().map_while(play).collect()
    })
}

/// The strategy of [`boards`]. The default is from 1×1 to 12×12.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "strategies do nothing unless used"]
pub struct Boards {
    rows: RangeInclusive<usize>,
    cols: RangeInclusive<usize>,
    family: Family,
}

impl Default for Boards {
    fn default() -> Self {
        boards(1..=12, 1..=12)
    }
}

impl Boards {
    /// Only boards of `family`. Shrinking may leave it.
    pub const fn family(mut self, family: Family) -> Self {
        self.family = family;
        self
    }

    fn tree<T>(
        &self,
        runner: &mut TestRunner,
        kind: Option<Kind>,
        value: fn(&Case) -> T,
    ) -> Result<Shrinking<T>, Reason> {
        let least_area = kind.map_or(1, Kind::least_area);
        let largest = Shape::new(*self.rows.end(), *self.cols.end()).map_err(|error| error.to_string())?;
        if self.rows.is_empty() || self.cols.is_empty() || largest.area() < least_area {
            return Err(format!(
                "no board of {:?} rows and {:?} columns has {least_area} or more cells",
                self.rows, self.cols
            )
            .into());
        }
        let mut random = Random::new(any::<u64>().new_tree(runner)?.current());
        let mut length = |range: &RangeInclusive<usize>, least: usize| {
            let least = least.max(*range.start());
            least + random.below(range.end() - least + 1)
        };
        let rows = length(&self.rows, least_area.div_ceil(largest.cols()));
        let shape = Shape::new(rows, length(&self.cols, least_area.div_ceil(rows)))
            .map_err(|error| error.to_string())?;
        let mut board = self.family.board(shape, &mut random);
        let setups = kind.iter().map(|kind| kind.setup(&mut board, &mut random)).collect();
        Ok(Shrinking {
            shrinker: Shrinker::new(Case { board, setups }),
            trial: None,
            sizes: self.clone(),
            kind,
            value,
        })
    }
}

impl Strategy for Boards {
    type Tree = Shrinking<Board>;
    type Value = Board;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.tree(runner, None, |case| case.board.clone())
    }
}

/// The strategy of [`puzzles`], [`solvable_puzzles`] and [`unsolvable_puzzles`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "strategies do nothing unless used"]
pub struct Puzzles {
    boards: Boards,
    kind: Kind,
}

impl Strategy for Puzzles {
    type Tree = Shrinking<Puzzle>;
    type Value = Puzzle;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.boards.tree(runner, Some(self.kind), |case| case.puzzle(0))
    }
}

/// The [`ValueTree`] of [`Boards`] and [`Puzzles`].
#[derive(Clone, Debug)]
pub struct Shrinking<T> {
    shrinker: Shrinker,
    /// Proposed, and not yet judged by the test.
    trial: Option<Case>,
    sizes: Boards,
    kind: Option<Kind>,
    value: fn(&Case) -> T,
}

impl<T: std::fmt::Debug> ValueTree for Shrinking<T> {
    type Value = T;

    fn current(&self) -> T {
        (self.value)(self.trial.as_ref().unwrap_or(self.shrinker.best()))
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.trial.take() {
            self.shrinker.accept(failing);
        }
        let is_allowed = |Case { board, setups }: &Case| {
            let fits = self.sizes.rows.contains(&board.rows()) && self.sizes.cols.contains(&board.cols());
            fits && self.kind.is_none_or(|kind| kind.holds(board, setups[0]))
        };
        self.trial = std::iter::from_fn(|| self.shrinker.propose()).find(is_allowed);
        self.trial.is_some()
    }

    fn complicate(&mut self) -> bool {
        self.trial.take().is_some()
    }
}

impl Arbitrary for Board {
    type Parameters = Boards;
    type Strategy = Boards;

    fn arbitrary_with(boards: Boards) -> Boards {
        boards
    }
}

impl Arbitrary for Puzzle {
    type Parameters = Boards;
    type Strategy = Puzzles;

    fn arbitrary_with(boards: Boards) -> Puzzles {
        puzzles(boards)
    }
}
