use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{History, Pieces, Puzzle, SlideError, Slides};
use crate::grid::{Direction, Move, Placement, Pos, Setup};
use crate::solver::{Solver, TargetMap};

/// A puzzle cannot be played: it has no solution, or it is an order that is too large to plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{}", if *.is_too_large { "the order is over the limits on what can be planned" } else { "the level has no solution" })]
pub struct Unsolvable {
    is_too_large: bool,
}

impl Unsolvable {
    pub(crate) const NO_SOLUTION: Self = Self { is_too_large: false };
    pub(crate) const TOO_LARGE: Self = Self { is_too_large: true };

    /// Whether it is an order that has a solution, but is [too large](crate::multi::SetupError::TooManySlides) to plan.
    #[must_use]
    pub const fn is_too_large(self) -> bool {
        self.is_too_large
    }
}

/// A puzzle being played, with undo, redo and hints.
///
/// Every move can be taken back, so every position has a solution. But the history holds at most 2²⁴ moves, and once it is
/// full no slide is accepted until some are undone. Nothing stops play after a win; that is the caller's choice.
///
/// A game never builds an index. It uses one from the moment that a solver for a clone of its board has it.
///
/// As text it is a [saved game](crate::format::saved_game), and two
/// games are equal if they would save the same.
///
/// ```
/// use huarong::{Direction, Game};
///
/// let mut game = Game::new("_ST\n...".parse()?)?;
/// game.slide(Direction::Left)?;
/// assert_eq!((game.par(), game.moves_made(), game.moves_remaining()), (5, 1, 6));
/// game.undo();
/// while let Some(hint) = game.hint() {
///     game.slide(hint.direction())?;
/// }
/// assert!(game.is_won());
/// assert_eq!(game.to_string().parse::<Game>()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    map: TargetMap,
    par: OnceLock<u64>,
    history: History<Placement>,
}

impl Game {
    /// Starts a game. So that every hint is quick, it uses the index of a [prepared](Solver::prepare)
    /// solver for a clone of the puzzle's board, or else searches the whole board once.
    ///
    /// # Errors
    ///
    /// If the puzzle has no solution.
    pub fn new(puzzle: Puzzle) -> Result<Self, Unsolvable> {
        let solver = Solver::borrowing(puzzle.board());
        Self::with_solver(puzzle, &solver)
    }

    /// Starts a game whose hints come from `solver`, and keeps its index alive. A solver for other walls
    /// is of no use, and the game is then as from [`Self::new`].
    ///
    /// ```
    /// # use huarong::{Game, Puzzle, Solver};
    /// let puzzle: Puzzle = "_ST\n...".parse()?;
    /// let solver = Solver::new(puzzle.board());
    /// solver.prepare();
    /// assert_eq!(Game::with_solver(puzzle, &solver)?.par(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle has no solution.
    pub fn with_solver(puzzle: Puzzle, solver: &Solver) -> Result<Self, Unsolvable> {
        let history = Self::opening(&puzzle);
        let game = Self::resume(puzzle, history, solver)?;
        _ = game.par();
        Ok(game)
    }

    pub(crate) fn opening(puzzle: &Puzzle) -> History<Placement> {
        History::new(*puzzle.board().shape(), Placement::opening(puzzle.setup()))
    }

    /// A game that has not searched yet.
    pub(crate) fn resume(
        puzzle: Puzzle,
        history: History<Placement>,
        solver: &Solver,
    ) -> Result<Self, Unsolvable> {
        let solver = solver.lent_for(puzzle.board());
        match (solver.is_solvable(puzzle.setup()), solver.to_target(puzzle.setup().target)) {
            (Ok(true), Ok(map)) => Ok(Self { puzzle, map, par: OnceLock::new(), history }),
            _ => Err(Unsolvable::NO_SOLUTION),
        }
    }

    /// Takes hints from `solver` from now on, as [`Self::with_solver`] does. A solver for other walls changes nothing.
    ///
    /// A loaded game has a board of its own, and so finds no index by itself. It searches the board at its first
    /// question, unless this is called before.
    ///
    /// ```
    /// # use huarong::{Game, Puzzle, Solver};
    /// # let puzzle: Puzzle = "_ST\n...".parse()?;
    /// # let saved = Game::new(puzzle.clone())?.to_string();
    /// let solver = Solver::new(puzzle.board());
    /// solver.prepare();
    /// let mut game: Game = saved.parse()?;
    /// game.set_solver(&solver);
    /// assert_eq!(game.moves_remaining(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_solver(&mut self, solver: &Solver) {
        let (board, target) = (self.puzzle.board(), self.puzzle.setup().target);
        if let (true, Ok(map)) = (solver.board() == board, solver.lent_for(board).to_target(target)) {
            self.map = map;
        }
    }

    /// The level, as it was before any move.
    #[must_use]
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the empty cell is now.
    #[must_use]
    pub const fn empty(&self) -> Pos {
        self.history.pieces().empty
    }

    /// Where the chosen tile is now.
    #[must_use]
    pub const fn tile(&self) -> Pos {
        self.history.pieces().tile
    }

    /// The position now, as a question for a [`Solver`]. The opening one is in [`Self::puzzle`].
    #[must_use]
    pub const fn setup(&self) -> Setup {
        self.history.pieces().setup(self.puzzle.setup().target)
    }

    /// The fewest moves that solve the level.
    #[must_use]
    pub fn par(&self) -> u64 {
        *self.par.get_or_init(|| self.distance(self.puzzle.setup()))
    }

    /// The moves made and not undone. Each tile of a line counts.
    #[must_use]
    pub const fn moves_made(&self) -> u64 {
        self.history.moves_made() as u64
    }

    /// Those moves, in order. [`Puzzle::check`] replays them.
    #[must_use]
    pub fn moves(&self) -> Slides {
        self.history.moves()
    }

    /// The fewest moves that win from here.
    #[must_use]
    pub fn moves_remaining(&self) -> u64 {
        self.distance(self.setup())
    }

    fn distance(&self, setup: Setup) -> u64 {
        let distance = self.map.distance(setup.empty, setup.start).expect("a game stays valid");
        distance.expect("a game stays solvable")
    }

    /// The next move of the canonical solution from here, or `None` if the game is won.
    #[must_use]
    pub fn hint(&self) -> Option<Move> {
        self.map.best_moves(self.empty(), self.tile()).ok()?.next()
    }

    /// Whether the chosen tile is on the target.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.tile() == self.puzzle.setup().target
    }

    /// Slides one tile in `direction`, into the empty cell.
    ///
    /// # Errors
    ///
    /// If no tile can slide that way, or the history is full.
    pub fn slide(&mut self, direction: Direction) -> Result<Move, SlideError> {
        let slide = self.history.pieces().preview(direction);
        self.slide_all([direction])?;
        Ok(slide)
    }

    /// Slides the tile at `pos`, and all between it and the empty cell, as one undo step.
    ///
    /// ```
    /// # use huarong::{Game, Pos, Setup};
    /// let mut game = Game::new("_.S\n..T".parse()?)?;
    /// assert_eq!(game.click(Pos::new(0, 2))?.len(), 2);
    /// assert_eq!((game.empty(), game.tile()), (Pos::new(0, 2), Pos::new(0, 1)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, is not in line with the empty cell or has a wall between, or the
    /// history is full.
    pub fn click(&mut self, pos: Pos) -> Result<Slides, SlideError> {
        let walls = self.puzzle.board().walls();
        self.history.play(walls, self.history.pieces().click(walls, pos, Direction::ALL)?)
    }

    /// Takes the empty cell to `pos` by a shortest way round the chosen tile, as one undo step. The
    /// chosen tile never moves.
    ///
    /// ```
    /// # use huarong::{Game, Pos};
    /// let mut game = Game::new("_ST\n...".parse()?)?;
    /// assert_eq!(game.walk_to(Pos::new(0, 2))?.len(), 4);
    /// assert_eq!((game.empty(), game.moves_remaining()), (Pos::new(0, 2), 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, holds the chosen tile or cannot be reached round it, or the history is full.
    pub fn walk_to(&mut self, pos: Pos) -> Result<Slides, SlideError> {
        let walls = self.puzzle.board().walls();
        self.history.play(walls, self.history.pieces().walk(walls, pos)?)
    }

    /// Makes all of these moves as one undo step, or none of them. No moves at all make no step.
    ///
    /// ```
    /// # use huarong::{Direction::*, Game};
    /// let mut game = Game::new("_ST\n...".parse()?)?;
    /// assert!(game.slide_all([Up, Up]).is_err());
    /// game.slide_all([Up, Left, Left, Down, Right])?;
    /// assert!(game.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If any of them is illegal when its turn comes, or the history is full.
    pub fn slide_all(
        &mut self,
        directions: impl IntoIterator<Item = impl Into<Direction>>,
    ) -> Result<Slides, SlideError> {
        let slides = Move::chain(self.empty(), directions.into_iter().map(Into::into));
        self.history.play(self.puzzle.board().walls(), slides)
    }

    /// Takes back the last step and returns the moves that do so, or `None` at the start.
    pub fn undo(&mut self) -> Option<Slides> {
        self.history.undo()
    }

    /// Repeats the last step undone, or returns `None` if there is none. A new slide forgets them all.
    pub fn redo(&mut self) -> Option<Slides> {
        self.history.redo()
    }

    /// Whether [`Self::undo`] has a step to take back.
    #[must_use]
    pub const fn can_undo(&self) -> bool {
        self.moves_made() > 0
    }

    /// Whether [`Self::redo`] has a step to repeat.
    #[must_use]
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns to the opening position, with nothing to undo or redo.
    pub fn restart(&mut self) {
        self.history = Self::opening(&self.puzzle);
    }

    pub(crate) fn solver(&self) -> &Solver {
        self.map.solver()
    }

    pub(crate) const fn history(&self) -> &History<Placement> {
        &self.history
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        (&self.puzzle, &self.history) == (&other.puzzle, &other.history)
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.puzzle, &self.history).hash(state);
    }
}
