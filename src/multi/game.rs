use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use super::{Moves, Plan, Planner, Position, Puzzle, Setup};
use crate::grid::{Direction, Move, Pos, Role};
use crate::play::{History, Pieces, SlideError, Slides, Unsolvable};
use crate::solver::Solver;

/// A [`Puzzle`] being played, with undo, redo and hints.
///
/// Moves are instant. [`Self::par`] and [`Self::hint`] plan when they are first needed, which can take as
/// long as the [effort](Self::effort) allows. As text it is a [saved game](crate::format::saved_game), and
/// two games are equal if they would save the same.
///
/// ```
/// use huarong::multi::Game;
///
/// let mut game = Game::new(".__#\n.S.T".parse()?)?;
/// while let Some(hint) = game.hint() {
///     game.slide(hint.origin(), hint.direction())?;
/// }
/// assert_eq!((game.is_won(), game.moves_made()), (true, game.par()));
/// assert_eq!(game.to_string().parse::<Game>()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Puzzle,
    planner: Planner,
    history: History<Position>,
    opening_plan: OnceLock<Plan>,
    /// Kept for as long as the player follows it. Fresh plans that are not optimal could lead in circles.
    advice: OnceLock<Advice>,
}

#[derive(Clone, Debug)]
struct Advice {
    next: Option<Move>,
    later: Moves,
}

impl Advice {
    fn new(mut later: Moves) -> Self {
        Self { next: later.next(), later }
    }
}

impl Game {
    /// Starts a game.
    ///
    /// # Errors
    ///
    /// If the puzzle has no solution.
    pub fn new(puzzle: Puzzle) -> Result<Self, Unsolvable> {
        let history = Self::opening(&puzzle);
        Self::resume(puzzle, history)
    }

    pub(crate) fn opening(puzzle: &Puzzle) -> History<Position> {
        History::new(*puzzle.board().shape(), Position::opening(puzzle.setup()))
    }

    pub(crate) fn resume(puzzle: Puzzle, history: History<Position>) -> Result<Self, Unsolvable> {
        let planner = Planner::new(&Solver::sharing(puzzle.board()));
        let Ok(Some(_)) = planner.clone().effort(0).plan(puzzle.setup()) else { return Err(Unsolvable) };
        Ok(Self { puzzle, planner, history, opening_plan: OnceLock::new(), advice: OnceLock::new() })
    }

    /// The same game, with this [effort](Planner::effort) for each plan. It is not saved.
    #[must_use]
    pub fn effort(self, effort: u64) -> Self {
        Self {
            planner: self.planner.effort(effort),
            opening_plan: OnceLock::new(),
            advice: OnceLock::new(),
            ..self
        }
    }

    /// The level, as it was before any move.
    #[must_use]
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the chosen tile is now.
    #[must_use]
    pub const fn tile(&self) -> Pos {
        self.history.pieces().tile
    }

    /// The position now, with its empty cells. The opening one is in [`Self::puzzle`].
    #[must_use]
    pub fn setup(&self) -> Setup {
        Setup::new(
            self.tile(),
            self.history.pieces().empties.iter().copied(),
            self.puzzle.setup().targets().iter().copied(),
        )
    }

    /// The moves of the shortest plan found for the level. Unless that is optimal, a player can beat it.
    #[must_use]
    pub fn par(&self) -> u64 {
        self.opening_plan().move_count()
    }

    /// The moves made and not undone. Each tile of a line counts.
    #[must_use]
    pub const fn moves_made(&self) -> u64 {
        self.history.moves_made() as u64
    }

    /// The moves that following the hints takes from here.
    #[must_use]
    pub fn moves_remaining(&self) -> u64 {
        u64::from(self.advice().next.is_some()) + self.advice().later.remaining()
    }

    /// The next move of a plan from here, or `None` if the game is won. Following hints always wins.
    #[must_use]
    pub fn hint(&self) -> Option<Move> {
        self.advice().next
    }

    /// Whether the chosen tile is on a target.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.puzzle.setup().has(self.tile(), Role::Target)
    }

    /// Slides the tile at `origin` one cell in `direction`.
    ///
    /// # Errors
    ///
    /// If there is no such tile, the cell beside it is not empty, or the history is full.
    pub fn slide(&mut self, origin: Pos, direction: Direction) -> Result<Move, SlideError> {
        let is_chosen = origin == self.tile();
        self.slide_all([(origin, direction)])?;
        Ok(Move::new(origin, direction, is_chosen))
    }

    /// Slides the tile at `pos`, and all between it and the nearest empty cell in line, as one undo step.
    /// Of equally near ones it takes the first of Up, Down, Left and Right.
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, no empty cell is in line with it short of a wall, or the history is full.
    pub fn click(&mut self, pos: Pos) -> Result<Slides, SlideError> {
        self.slide_all(self.history.pieces().click(self.puzzle.board().walls(), pos)?)
    }

    /// Takes the nearest empty cell to `pos` round the chosen tile, as one undo step.
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, holds the chosen tile or cannot be reached round it, or the history is full.
    pub fn walk_to(&mut self, pos: Pos) -> Result<Slides, SlideError> {
        self.slide_all(self.history.pieces().walk(self.puzzle.board().walls(), pos)?)
    }

    /// Makes all of these moves as one undo step, or none of them. Each is a [`Move`], or the position of
    /// a tile with the way that it slides.
    ///
    /// # Errors
    ///
    /// If any of them is illegal when its turn comes, or the history is full.
    pub fn slide_all(
        &mut self,
        moves: impl IntoIterator<Item = impl Into<(Pos, Direction)>>,
    ) -> Result<Slides, SlideError> {
        self.history
            .play(self.puzzle.board().walls(), moves.into_iter().map(Into::into))
            .inspect(|slides| self.follow(slides))
    }

    /// Takes back the last step and returns the moves that do so, or `None` at the start.
    pub fn undo(&mut self) -> Option<Slides> {
        self.history.undo().inspect(|slides| self.follow(slides))
    }

    /// Repeats the last step undone, or returns `None` if there is none. A new slide forgets them all.
    pub fn redo(&mut self) -> Option<Slides> {
        self.history.redo().inspect(|slides| self.follow(slides))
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
        (self.history, self.advice) = (Self::opening(&self.puzzle), OnceLock::new());
    }

    pub(crate) const fn history(&self) -> &History<Position> {
        &self.history
    }

    fn plan(&self, setup: &Setup) -> Plan {
        self.planner.plan(setup).expect("a game stays valid").expect("a game stays solvable")
    }

    fn opening_plan(&self) -> &Plan {
        self.opening_plan.get_or_init(|| self.plan(self.puzzle.setup()))
    }

    fn advice(&self) -> &Advice {
        self.advice.get_or_init(|| {
            Advice::new(if self.can_undo() {
                self.plan(&self.setup()).moves()
            } else {
                self.opening_plan().moves()
            })
        })
    }

    fn follow(&mut self, slides: &Slides) {
        for slide in slides.clone() {
            let Some(advice) = self.advice.take().filter(|advice| advice.next == Some(slide)) else { return };
            self.advice = Advice::new(advice.later).into();
        }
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
