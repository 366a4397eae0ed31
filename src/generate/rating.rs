use crate::grid::Setup;
use crate::play::Puzzle;
use crate::solver::Solver;

/// How long a puzzle is, and how much of a trick it has.
///
/// ```
/// use huarong::Rating;
///
/// // The short way round the wall is slow for the empty cell.
/// let rating = Rating::of(&"..._\n..#S\nT...".parse()?).expect("solvable");
/// assert_eq!((rating.par(), rating.regret()), (28, 2));
/// # Ok::<(), huarong::format::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    par: u64,
    regret: u64,
    tile_moves: u64,
}

impl Rating {
    /// Rates `puzzle`, or returns `None` if it has no solution.
    #[must_use]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::with_solver(puzzle, &Solver::borrowing(puzzle.board()))
    }

    /// The same, from `solver`. A solver for other walls is of no use, and is passed over.
    #[must_use]
    pub fn with_solver(puzzle: &Puzzle, solver: &Solver) -> Option<Self> {
        let solver = solver.for_board(puzzle.board());
        let solution = solver.solve(puzzle.setup()).ok()??;
        let par = solution.move_count();
        let regret = solver.direct_distance(puzzle.setup())? - par;
        Some(Self { par, regret, tile_moves: solution.tile_moves() })
    }

    /// The fewest moves that solve the puzzle.
    #[must_use]
    pub const fn par(self) -> u64 {
        self.par
    }

    /// The moves over par that the best player needs who keeps the chosen tile to one of its own
    /// shortest routes round the walls. It is 0 if the obvious plan is optimal.
    #[must_use]
    pub const fn regret(self) -> u64 {
        self.regret
    }

    /// The moves that the chosen tile itself makes in the canonical solution.
    #[must_use]
    pub const fn tile_moves(self) -> u64 {
        self.tile_moves
    }
}

/// `None` if the setup is invalid or unsolvable.
pub(crate) fn par_and_regret(solver: &Solver, setup: Setup) -> Option<(u64, u64)> {
    let par = solver.distance(setup).ok()??;
    Some((par, solver.direct_distance(setup)? - par))
}
