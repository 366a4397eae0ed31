//! [`proptest`] strategies for boards, puzzles and moves.
//!
//! Values are built directly, never filtered. Most puzzles are near the largest size asked for, and most solvable ones are
//! long, since those show the most bugs. They shrink by deleting rows and columns, removing
//! walls and moving the three cells, and always stay within the sizes and of the kind asked for.
//! [`Board`], [`Puzzle`] and [`multi::Puzzle`] also implement [`Arbitrary`].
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

mod shrinking;

use std::ops::RangeInclusive;

use proptest::arbitrary::{Arbitrary, any};
use proptest::collection::vec;
use proptest::prop_oneof;
use proptest::sample::Index;
use proptest::strategy::{NewTree, SBoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Reason, TestRunner};

use self::shrinking::Promise;
pub use self::shrinking::Shrinking;
use crate::board::Board;
use crate::grid::{Direction, Placement, Pos, Setup, Shape};
use crate::multi;
use crate::play::Puzzle;
use crate::random::Random;
pub use crate::verify::family::Family;
use crate::verify::multi::long_case;
use crate::verify::orders::{MostPieces, random_order};
use crate::verify::setups::{SetupKind, side_length};
use crate::verify::{Case, MultiCase};

/// Boards whose height and width are within these ranges, of [`Family::Mixed`].
///
/// Sizes that no board has make the test abort with a message that says so.
pub const fn boards(rows: RangeInclusive<usize>, cols: RangeInclusive<usize>) -> Boards {
    Boards { rows, cols, family: Family::Mixed }
}

/// Valid puzzles, solvable or not. A board with no two open neighbours has a corner opened.
pub const fn puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: SetupKind::Valid }
}

/// Puzzles that have a solution; one in 32 is already won. A board with no two open neighbours has a corner opened.
pub const fn solvable_puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: SetupKind::Solvable }
}

/// Valid puzzles that have no solution. If the tile can go everywhere, it is walled into a corner.
pub const fn unsolvable_puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: SetupKind::Unsolvable }
}

/// Solvable puzzles in which the chosen tile must leave its own shortest routes: those with some
/// [regret](crate::Rating::regret). Their boards have at least 3×4 or 4×3 cells. If a few boards in a row
/// show no such setup, one is built into a corner.
///
/// ```
/// # use huarong::{Rating, strategy};
/// # use proptest::prelude::*;
/// proptest!(|(puzzle in strategy::tricky_puzzles(strategy::boards(4..=8, 4..=8)))| {
///     prop_assert!(Rating::of(&puzzle).is_some_and(|rating| rating.regret() > 0));
/// });
/// ```
pub const fn tricky_puzzles(boards: Boards) -> Puzzles {
    Puzzles { boards, kind: SetupKind::Tricky }
}

/// Valid [puzzles](multi::Puzzle) with from 1 to `max_empties` empty cells and from 1 to `max_targets`
/// targets. They shrink as the others do, and by losing empty cells and targets.
///
/// ```
/// # use huarong::{Solver, multi::Planner, reference, strategy};
/// # use proptest::prelude::*;
/// proptest!(|(puzzle in strategy::multi_puzzles(strategy::boards(2..=4, 2..=4), 3, 2))| {
///     let (board, setup) = (puzzle.board(), puzzle.setup());
///     let moves = Planner::new(&Solver::new(board)).plan(setup)?.map(|plan| plan.move_count());
///     prop_assert_eq!(moves, reference::multi_distance(board, setup.starts(), setup.empties(), setup.targets())?);
/// });
/// ```
#[expect(clippy::missing_panics_doc, reason = "the setup is valid by construction")]
pub fn multi_puzzles(
    boards: Boards,
    max_empties: usize,
    max_targets: usize,
) -> impl Strategy<Value = multi::Puzzle> + Clone + Send + Sync {
    let extra = |most: usize| vec(any::<Index>(), 0..most.max(1));
    (puzzles(boards), extra(max_empties), extra(max_targets)).prop_map(|(puzzle, empties, targets)| {
        let (board, Setup { empty, start, target }) = (puzzle.board(), puzzle.setup());
        let others: Vec<Pos> = board.open_positions().filter(|&pos| pos != start).collect();
        let cells =
            |picks: Vec<Index>, first| picks.into_iter().map(|pick| *pick.get(&others)).chain([first]);
        let setup = multi::Setup::new(start, cells(empties, empty), cells(targets, target));
        multi::Puzzle::new(board.clone(), setup).expect("its cells are open, and the start is not empty")
    })
}

/// [Puzzles](multi::Puzzle) that are solvable and not yet won, with from 2 to `max_empties` empty cells and
/// from 1 to `max_targets` targets, which lie far from the tile. Many need more than one of the empty cells.
///
/// They have one empty cell only if `max_empties` is 1, if there is no room for more, or after shrinking.
///
/// ```
/// # use huarong::{multi::Rating, strategy};
/// # use proptest::prelude::*;
/// proptest!(|(puzzle in strategy::solvable_multi_puzzles(strategy::boards(3..=5, 3..=5), 3, 2))| {
///     prop_assert!(Rating::of(&puzzle).is_some_and(|rating| rating.par() > 0));
/// });
/// ```
pub fn solvable_multi_puzzles(
    boards: Boards,
    max_empties: usize,
    max_targets: usize,
) -> impl Strategy<Value = multi::Puzzle> + Clone + Send + Sync {
    MultiPuzzles { boards, promise: Promise::Multi { empties: max_empties, targets: max_targets } }
}

/// [Orders](multi::Setup::order) with from 2 to `max_tiles` chosen tiles, and at most `max_empties` empty cells and
/// `max_targets` targets. About nine in ten are solvable, some only because one tile leaves its cell to another.
///
/// They shrink as the others do, and by losing chosen tiles. They have one chosen tile only if `max_tiles` is 1, if
/// there is no room for more, or after shrinking.
///
/// ```
/// # use huarong::{Solver, multi::Planner, strategy};
/// # use proptest::prelude::*;
/// proptest!(|(order in strategy::orders(strategy::boards(3..=6, 3..=6), 4, 3, 2))| {
///     let planner = Planner::new(&Solver::new(order.board())).effort(0);
///     if let Some(plan) = planner.plan(order.setup())? {
///         prop_assert_eq!(order.check(&plan)?, plan.move_count());
///     }
/// });
/// ```
pub fn orders(
    boards: Boards,
    max_tiles: usize,
    max_empties: usize,
    max_targets: usize,
) -> impl Strategy<Value = multi::Puzzle> + Clone + Send + Sync {
    let most = MostPieces { tiles: max_tiles, empties: max_empties, targets: max_targets };
    MultiPuzzles { boards, promise: Promise::Order(most) }
}

/// Setups on `board` that are solvable and not yet won. They shrink towards its first cells.
///
/// A board with no two open neighbours has none, and makes the test abort with a message that says so.
///
/// ```
/// # use huarong::{Board, Solver, strategy};
/// # use proptest::prelude::*;
/// let board: Board = "..#.\n....".parse()?;
/// proptest!(|(setup in strategy::solvable_setups(&board))| {
///     prop_assert!(Solver::new(&board).distance(setup)? > Some(0));
/// });
/// # Ok::<(), huarong::format::ParseError>(())
/// ```
pub fn solvable_setups(board: &Board) -> impl Strategy<Value = Setup> + Clone + Send + Sync + use<> {
    let board = board.clone();
    any::<[Index; 3]>().prop_filter_map("no tile can move on this board", move |picks| {
        let mut picks = picks.into_iter();
        SetupKind::Moving.choose(&board, |count| picks.next().map_or(0, |pick| pick.index(count)))
    })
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
        promise: Promise,
        value: fn(&MultiCase) -> T,
    ) -> Result<Shrinking<T>, Reason> {
        let (least_side, least_area) = match promise {
            Promise::Board => (1, 1),
            Promise::Single(kind) => kind.least_size(),
            Promise::Multi { .. } | Promise::Order(_) => SetupKind::Moving.least_size(),
        };
        let largest = Shape::new(*self.rows.end(), *self.cols.end()).map_err(|error| error.to_string())?;
        if self.rows.is_empty()
            || self.cols.is_empty()
            || largest.area() < least_area
            || largest.rows().min(largest.cols()) < least_side
        {
            return Err(format!(
                "no board of {:?} rows and {:?} columns has {least_area} or more cells and no side under {least_side}",
                self.rows, self.cols
            )
            .into());
        }
        let mut random = Random::new(any::<u64>().new_tree(runner)?.current());
        // Two in three puzzles are near the largest size, where most bugs show.
        let is_large = !matches!(promise, Promise::Board) && random.below(3) > 0;
        let mut length = |range: &RangeInclusive<usize>, least: usize| {
            side_length(least.max(least_side).max(*range.start())..=*range.end(), is_large, &mut random)
        };
        let rows = length(&self.rows, least_area.div_ceil(largest.cols()));
        let shape = Shape::new(rows, length(&self.cols, least_area.div_ceil(rows)))
            .map_err(|error| error.to_string())?;
        let case = match promise {
            Promise::Board => Case { board: self.family.board(shape, &mut random), setups: Vec::new() },
            Promise::Single(kind) => kind.case(self.family, shape, &mut random).into(),
            Promise::Multi { empties, targets } => {
                long_case(self.family, shape, empties, targets, &mut random)
            }
            Promise::Order(most) => random_order(self.family, shape, most, &mut random),
        };
        Ok(Shrinking::new(case, self.clone(), promise, value))
    }
}

impl Strategy for Boards {
    type Tree = Shrinking<Board>;
    type Value = Board;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.tree(runner, Promise::Board, |case| case.board.clone())
    }
}

/// The strategy of [`puzzles`], [`solvable_puzzles`], [`unsolvable_puzzles`] and [`tricky_puzzles`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "strategies do nothing unless used"]
pub struct Puzzles {
    boards: Boards,
    kind: SetupKind,
}

impl Strategy for Puzzles {
    type Tree = Shrinking<Puzzle>;
    type Value = Puzzle;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.boards.tree(runner, Promise::Single(self.kind), |case| case.puzzle(0))
    }
}

#[derive(Clone, Debug)]
struct MultiPuzzles {
    boards: Boards,
    promise: Promise,
}

impl Strategy for MultiPuzzles {
    type Tree = Shrinking<multi::Puzzle>;
    type Value = multi::Puzzle;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        self.boards.tree(runner, self.promise, |case| case.multi_puzzle(0))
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

impl Arbitrary for multi::Puzzle {
    type Parameters = Boards;
    type Strategy = SBoxedStrategy<Self>;

    /// Valid puzzles with up to four empty cells and three targets. Half are orders of up to three chosen tiles.
    fn arbitrary_with(boards: Boards) -> SBoxedStrategy<Self> {
        prop_oneof![multi_puzzles(boards.clone(), 4, 3), orders(boards, 3, 4, 3)].sboxed()
    }
}
