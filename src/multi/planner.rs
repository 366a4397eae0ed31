use super::search::{self, DEFAULT_EFFORT, Feasibility};
use super::{Plan, Planning, Position, Setup, SetupError};
use crate::grid::{self, Cell, CellSet, Flood, Pos};
use crate::solver::{Solution, Solver};

/// Finds plans on the board of a [`Solver`].
///
/// The [module](super) has an example.
#[derive(Clone, Debug)]
#[must_use = "a planner does nothing until `plan` is called"]
pub struct Planner {
    pub(super) solver: Solver,
    effort: u64,
}

impl Planner {
    /// A planner that shares all that `solver` has built.
    pub fn new(solver: &Solver) -> Self {
        Self { solver: solver.clone(), effort: DEFAULT_EFFORT }
    }

    /// The most work to spend on shortening a plan and proving it optimal. The default is 160,000,000,
    /// which takes about a second and up to 256 MiB, and both grow in proportion. The first plan is not counted. Its
    /// time and memory follow the size of the board, and for an order the moves of the plan.
    ///
    /// Work is counted, not timed, so results are the same on every platform. More effort never gives a
    /// longer plan or a weaker bound. Even 0 gives a plan whenever there is one. Plans may get shorter
    /// from one release to the next.
    pub const fn effort(mut self, effort: u64) -> Self {
        self.effort = effort;
        self
    }

    /// The shortest plan that the effort finds, or `None` if there is no plan at all.
    ///
    /// With one chosen tile, it is never longer than the best that one of the empty cells achieves alone.
    /// With one empty cell too, it is always optimal, and is the [canonical solution](crate::Solution) to
    /// the first of the nearest targets.
    ///
    /// # Errors
    ///
    /// If the setup is invalid, or is an order that is [too large](SetupError::TooManySlides). Finding that out may take
    /// 15 s and 1.5 GiB.
    pub fn plan(&self, setup: &Setup) -> Result<Option<Plan>, SetupError> {
        let Some(mut planning) = self.start(setup)? else { return Ok(None) };
        planning.advance(u64::MAX);
        Ok(Some(planning.best()))
    }

    /// Makes a first plan, and leaves the rest of the work to be done in slices. `None` if there is no
    /// plan at all.
    ///
    /// See [`Planning`] for an example.
    ///
    /// # Errors
    ///
    /// As for [`Self::plan`].
    pub fn start(&self, setup: &Setup) -> Result<Option<Planning>, SetupError> {
        self.start_within(setup, true)
    }

    /// An order of any size is planned unless it `is_limited`. A game's player may move the tiles past the limits.
    pub(super) fn start_within(
        &self,
        setup: &Setup,
        is_limited: bool,
    ) -> Result<Option<Planning>, SetupError> {
        let (board, opening) = (self.solver.board(), self.opening(setup)?);
        if let (&[start], &[empty]) = (setup.starts(), setup.empties()) {
            let solution = self.solve_to_nearest(empty, start, setup.targets())?;
            return Ok(solution.map(|solution| Planning::finished(Plan::canonical(opening, &solution))));
        }
        if !search::stuck(board, &opening).is_empty() {
            return Ok(None);
        }
        self.solver.graph();
        Planning::new(board, opening, self.effort, is_limited).map(Some)
    }

    /// The chosen tiles that can never reach a target, in reading order. There is a plan if and only if
    /// there are none. This searches for no plan, so a level editor can ask after every edit.
    ///
    /// ```
    /// use huarong::{Pos, Solver, multi};
    ///
    /// let order: multi::Puzzle = "TS#S\n_.#.".parse()?;
    /// let stuck = multi::Planner::new(&Solver::new(order.board())).stuck(order.setup())?;
    /// assert_eq!(stuck, [Pos::new(0, 3)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the setup is invalid.
    pub fn stuck(&self, setup: &Setup) -> Result<Vec<Pos>, SetupError> {
        let (board, opening) = (self.solver.board(), self.opening(setup)?);
        Ok(search::stuck(board, &opening).into_iter().map(|tile| board.shape().pos(tile)).collect())
    }

    /// Every cell that a chosen tile at `start` can be brought to with these `empties`, in reading order. With each
    /// comes the fewest moves that one of the empty cells takes alone, or `None` if it takes several of them.
    ///
    /// ```
    /// use huarong::{Board, Pos, Solver, multi};
    ///
    /// let [a, b, c] = [0, 1, 2].map(|col| Pos::new(0, col));
    /// let reach = multi::Planner::new(&Solver::new(&Board::new(1, 4)?)).reach(a, &[b, c])?;
    /// assert_eq!(reach, [(a, Some(0)), (b, Some(1)), (c, None)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is no empty cell, or some cell is a wall or off the board, or `start` is empty.
    pub fn reach(&self, start: Pos, empties: &[Pos]) -> Result<Vec<(Pos, Option<u64>)>, SetupError> {
        let (board, position) =
            (self.solver.board(), self.opening(&Setup::new(start, empties.to_vec(), [start]))?);
        let (walls, shape, tile) = (board.walls(), board.shape(), position.first_cell());
        // Whichever side the tile first leaves by, the empty cell nearest to that side is the best one.
        let (mut flood, mut alone) = (Flood::default(), Vec::new());
        for side in walls.exits(tile) {
            if let Some(empty) =
                flood.find(walls, shape.beside(tile, side), &[tile], |cell| position.empties.contains(cell))
            {
                alone.push(self.solver.reach(shape.pos(empty), start)?);
            }
        }
        let feasibility = Feasibility::of(board, &position);
        let together = if feasibility.empties_with(tile) > 1 {
            feasibility.reach(tile)
        } else {
            CellSet::new(shape, [])
        };
        let with_moves = |cell: Cell| {
            let pos = shape.pos(cell);
            let moves = if cell == tile {
                Some(0)
            } else {
                alone.iter().filter_map(|reach| reach.distance(pos)).min()
            };
            (moves.is_some() || together.contains(cell)).then_some((pos, moves))
        };
        Ok(shape.cells().filter_map(with_moves).collect())
    }

    /// Whether `setup` is valid and has a plan.
    pub(crate) fn is_solvable(&self, setup: &Setup) -> bool {
        self.stuck(setup).is_ok_and(|stuck| stuck.is_empty())
    }

    /// Sets out to improve on a `plan`, with nothing done yet that takes long.
    pub(super) fn improve(&self, plan: Plan) -> Planning {
        let opening = plan.opening();
        if opening.tile_cells().len() == 1 && opening.empties.len() == 1 {
            return self.start(&opening.setup()).expect("a plan is valid").expect("there is a plan");
        }
        Planning::improving(self.solver.board(), plan, self.effort)
    }

    fn opening(&self, setup: &Setup) -> Result<Position, SetupError> {
        setup.validate(self.solver.board().walls())?;
        Ok(Position::opening(self.solver.board().shape(), setup))
    }

    fn solve_to_nearest(
        &self,
        empty: Pos,
        start: Pos,
        targets: &[Pos],
    ) -> Result<Option<Solution>, grid::SetupError> {
        let target = match *targets {
            [target] => Some(target),
            _ => self.solver.nearest(empty, start, targets)?,
        };
        target.map_or(Ok(None), |target| self.solver.solve(grid::Setup { empty, start, target }))
    }
}
