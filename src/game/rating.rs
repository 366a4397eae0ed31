use crate::grid::Setup;
use crate::puzzle::Puzzle;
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
}

impl Rating {
    /// Rates `puzzle`, or returns `None` if it has no solution.
    #[must_use]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::with(&Solver::sharing(puzzle.board()), puzzle.setup())
    }

    pub(super) fn with(solver: &Solver, setup: Setup) -> Option<Self> {
        let par = solver.distance(setup).ok()??;
        Some(Self { par, regret: solver.direct_distance(setup)? - par })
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
}
