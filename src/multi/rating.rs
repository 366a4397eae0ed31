use super::{Planner, Planning, Puzzle, Setup};
use crate::grid::Pos;
use crate::solver::Solver;

/// The work between two looks at whether a question is settled.
const SLICE: u64 = 2_000;

/// How long a puzzle is, and whether it needs all of its empty cells.
///
/// ```
/// use huarong::multi::Rating;
///
/// let rating = Rating::of(&".__#\n.S.T".parse()?).expect("solvable");
/// assert!(rating.is_proven() && rating.needs_every_empty());
/// # Ok::<(), huarong::format::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rating {
    par: u64,
    lower_bound: u64,
    needs_every_empty: bool,
}

impl Rating {
    /// Rates `puzzle` at the default effort, or returns `None` if it has no solution or is [too large](Planner::plan)
    /// to plan.
    #[must_use]
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::with_planner(puzzle, &Planner::new(&Solver::borrowing(puzzle.board())))
    }

    /// The same, from `planner`. If that is for other walls, only its effort is used. It may spend that once
    /// for par, and once more for each empty cell.
    #[must_use]
    pub fn with_planner(puzzle: &Puzzle, planner: &Planner) -> Option<Self> {
        let (mut planner, setup) = (planner.clone(), puzzle.setup());
        planner.solver = planner.solver.for_board(puzzle.board());
        let plan = planner.plan(setup).ok()??;
        let par = plan.move_count();
        // A move fills one empty cell, so with more of them than moves some are never touched.
        let needs_every_empty = setup.empties().len() as u64 <= par
            && setup.empties().iter().all(|&empty| planner.needs_empty(setup, empty, par));
        Some(Self { par, lower_bound: plan.lower_bound(), needs_every_empty })
    }

    /// The moves of the shortest plan found.
    #[must_use]
    pub const fn par(self) -> u64 {
        self.par
    }

    /// No plan has fewer moves than this.
    #[must_use]
    pub const fn lower_bound(self) -> u64 {
        self.lower_bound
    }

    /// Whether it is proven that no plan beats par.
    #[must_use]
    pub const fn is_proven(self) -> bool {
        self.par == self.lower_bound
    }

    /// Whether it is proven that with a tile on any one of the empty cells, the puzzle takes more than par or
    /// has no solution.
    #[must_use]
    pub const fn needs_every_empty(self) -> bool {
        self.needs_every_empty
    }
}

impl Planning {
    /// The fewest moves, if they are proven and at most `most`. It stops as soon as they must be more.
    pub(crate) fn prove_up_to(mut self, most: u64) -> Option<u64> {
        while self.plan().lower_bound() <= most && self.advance(SLICE) {}
        Some(self.plan().move_count()).filter(|&moves| moves <= most && self.plan().is_optimal())
    }
}

impl Planner {
    /// Whether it is proven that without `empty`, no plan for a valid `setup` has at most `par` moves.
    pub(crate) fn needs_empty(&self, setup: &Setup, empty: Pos, par: u64) -> bool {
        let others = setup.empties().iter().copied().filter(|&other| other != empty);
        let without = Setup::order(setup.starts().iter().copied(), others, setup.targets().iter().copied());
        let Ok(Some(mut planning)) = self.start(&without) else { return true };
        while (planning.plan().lower_bound()..planning.plan().move_count()).contains(&par)
            && planning.advance(SLICE)
        {}
        planning.plan().lower_bound() > par
    }
}
