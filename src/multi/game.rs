use std::hash::{Hash, Hasher};

use super::advice::Advice;
use super::{Plan, Planner, Position, Puzzle, Setup};
use crate::grid::{Direction, Move, Pos};
use crate::play::{self, History, Pieces, SlideError, Slides, Unsolvable};
use crate::solver::Solver;

/// A [`Puzzle`] being played, with undo, redo and hints.
///
/// Moves are instant. Planning is not, and there are two ways to have it:
///
/// - Call [`Self::think`] between frames, and read [`Self::plan`], which never waits.
/// - Call [`Self::par`], [`Self::hint`] or [`Self::moves_remaining`]. They finish the planning that they need,
///   which can take as long as the [effort](Self::effort) allows.
///
/// As text it is a [saved game](crate::format::saved_game), and two games are equal if they would save the same.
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
    history: History<Position>,
    advice: Advice,
}

impl Game {
    /// Starts a game. For an order this makes the first plan, which is how its size is found out.
    ///
    /// # Errors
    ///
    /// If the puzzle has no solution, or is an order that is [too large](Planner::plan) to plan.
    pub fn new(puzzle: Puzzle) -> Result<Self, Unsolvable> {
        let planner = Planner::new(&Solver::borrowing(puzzle.board()));
        Self::with_planner(puzzle, planner)
    }

    /// Starts a game whose plans come from `planner`. If that is for other walls, only its effort is used.
    ///
    /// # Errors
    ///
    /// If the puzzle has no solution, or is an order that is [too large](Planner::plan) to plan.
    pub fn with_planner(puzzle: Puzzle, planner: Planner) -> Result<Self, Unsolvable> {
        let history = Self::opening(&puzzle);
        let game = Self::resume(puzzle, history, planner)?;
        if game.puzzle.setup().starts().len() > 1 {
            game.advice.plan_within_limits(&game.history).map_err(|_| Unsolvable::TOO_LARGE)?;
        }
        Ok(game)
    }

    pub(crate) fn opening(puzzle: &Puzzle) -> History<Position> {
        let shape = puzzle.board().shape();
        History::new(*shape, Position::opening(shape, puzzle.setup()))
    }

    /// A game that has not planned yet, so a saved one opens whatever its size.
    pub(crate) fn resume(
        puzzle: Puzzle,
        history: History<Position>,
        mut planner: Planner,
    ) -> Result<Self, Unsolvable> {
        planner.solver = planner.solver.lent_for(puzzle.board());
        if !planner.is_solvable(puzzle.setup()) {
            return Err(Unsolvable::NO_SOLUTION);
        }
        Ok(Self { history, advice: Advice::new(planner, puzzle.setup()), puzzle })
    }

    /// The same game, with this [effort](Planner::effort) for each plan. It is not saved, and what was planned is dropped.
    #[must_use]
    pub fn effort(self, effort: u64) -> Self {
        Self { advice: Advice::new(self.advice.planner.clone().effort(effort), self.puzzle.setup()), ..self }
    }

    /// The level, as it was before any move.
    #[must_use]
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the chosen tiles that have not left are now, in reading order. The last one never leaves.
    #[must_use]
    pub fn tiles(&self) -> Vec<Pos> {
        self.history.pieces().tiles().collect()
    }

    /// The position now, with its empty cells. The opening one is in [`Self::puzzle`].
    #[must_use]
    pub fn setup(&self) -> Setup {
        self.history.pieces().setup()
    }

    /// Plans for about this much [work](super::Planning::advance): for the position now and for par, which share
    /// it until one of them is done.
    /// Returns `false` once there is nothing left to plan.
    ///
    /// The game's first call also makes its first plans, unless it has them, and that cannot be cut short.
    /// After that, a call takes about as long as its work, whatever has been played. Planning goes on while the
    /// player follows the plan, and starts again after any other move.
    pub fn think(&mut self, work: u64) -> bool {
        self.advice.think(&self.history, work)
    }

    /// The best plan so far from the position now, with its bound. It never waits for planning, even on
    /// another thread. It is `None` only until the first call to [`Self::think`], or to a method that plans.
    #[must_use]
    pub fn plan(&self) -> Option<Plan> {
        self.advice.peek(|plans| plans.now.clone())
    }

    /// The best plan so far from the opening: its moves are par, and it says whether par is proven. Like
    /// [`Self::plan`], it never waits, and is `None` only until the game has first planned.
    #[must_use]
    pub fn par_plan(&self) -> Option<Plan> {
        self.advice.peek(|plans| plans.par.clone())
    }

    /// The moves of the shortest plan found for the level. Unless [that](Self::par_plan) is optimal, a player
    /// can beat it, and another effort or release may give another. So store par with the level, if stars depend on it.
    #[must_use]
    pub fn par(&self) -> u64 {
        self.advice.par(&self.history)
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

    /// The moves that following the hints takes from here. No move raises it by more than one.
    #[must_use]
    pub fn moves_remaining(&self) -> u64 {
        self.advice.with_final_plan(&self.history, |plan| plan.move_count())
    }

    /// The next move of a plan from here, or `None` if the game is won. Following hints always wins.
    #[must_use]
    pub fn hint(&self) -> Option<Move> {
        self.advice.with_final_plan(&self.history, Plan::first_move)
    }

    /// Whether the last chosen tile is on a target.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.history.pieces().is_won()
    }

    /// Every move that can be made now, by the tile's position and then by direction.
    #[must_use]
    pub fn legal_moves(&self) -> Vec<Move> {
        let (walls, position, mut moves) = (self.puzzle.board().walls(), self.history.pieces(), Vec::new());
        for empty in position.empties.iter() {
            for side in walls.exits(empty) {
                let origin = walls.shape().pos(empty).beside(side);
                moves.extend(position.legal_move(walls, origin, side.opposite()));
            }
        }
        moves.sort_unstable_by_key(|slide| (slide.origin(), slide.direction()));
        moves
    }

    /// Slides the tile at `origin` one cell in `direction`.
    ///
    /// # Errors
    ///
    /// If there is no such tile, the cell beside it is not empty, or the history is full.
    pub fn slide(&mut self, origin: Pos, direction: Direction) -> Result<Move, SlideError> {
        self.slide_all([(origin, direction)])?.next().ok_or(SlideError::Blocked { direction })
    }

    /// Slides the tile at `pos`, and all between it and the nearest empty cell in line, as one undo step.
    /// Of equally near ones it takes the first of Up, Down, Left and Right.
    ///
    /// **Clicks alone cannot make every move.** A tile between two empty cells always goes the same way, so a
    /// click may differ from the hint, and par may be out of reach. Where [`Self::legal_moves`] has several
    /// for a tile, let the player choose, and call [`Self::click_toward`].
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, no empty cell is in line with it, a wall is in the way of each that is, or the
    /// history is full.
    pub fn click(&mut self, pos: Pos) -> Result<Slides, SlideError> {
        self.slide_all(self.history.pieces().click(self.puzzle.board().walls(), pos, Direction::ALL)?)
    }

    /// Slides the tile at `pos` in `direction`, with all between it and the first empty cell that way, as one
    /// undo step.
    ///
    /// ```
    /// # use huarong::{Direction, Pos, multi::Game};
    /// let mut game = Game::new("S_+".parse()?)?;
    /// game.click_toward(Pos::new(0, 0), Direction::Right)?;
    /// game.click_toward(Pos::new(0, 1), Direction::Right)?;
    /// assert!(game.is_won());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, no empty cell lies that way short of a wall, or the history is full.
    pub fn click_toward(&mut self, pos: Pos, direction: Direction) -> Result<Slides, SlideError> {
        match self.history.pieces().click(self.puzzle.board().walls(), pos, [direction]) {
            Err(SlideError::NotInLine { .. }) => Err(SlideError::Blocked { direction }),
            slides => self.slide_all(slides?),
        }
    }

    /// Takes the nearest empty cell to `pos` round the chosen tiles, as one undo step.
    ///
    /// # Errors
    ///
    /// If `pos` holds no tile, holds a chosen tile or cannot be reached round them, or the history is full.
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
        let slides = self.history.play(self.puzzle.board().walls(), moves.into_iter().map(Into::into))?;
        self.advice.follow(slides.clone());
        Ok(slides)
    }

    /// Takes back the last step and returns the moves that do so, or `None` at the start. A chosen tile that
    /// left in that step comes back, by a move out of its target that [says so](Move::brings_tile_back).
    pub fn undo(&mut self) -> Option<Slides> {
        self.history.undo().inspect(|slides| self.advice.take_back(slides.clone()))
    }

    /// Repeats the last step undone, or returns `None` if there is none. A new slide forgets them all.
    pub fn redo(&mut self) -> Option<Slides> {
        self.history.redo().inspect(|slides| self.advice.follow(slides.clone()))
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
        self.advice.restart();
    }

    pub(crate) const fn history(&self) -> &History<Position> {
        &self.history
    }
}

impl From<play::Game> for Game {
    /// The same level, position and history.
    fn from(game: play::Game) -> Self {
        let (puzzle, played) = (Puzzle::from(game.puzzle().clone()), game.history());
        let history = played.with_pieces(Position::opening(puzzle.board().shape(), &game.setup().into()));
        Self { history, advice: Advice::new(Planner::new(game.solver()), puzzle.setup()), puzzle }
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_look_at_the_plans_does_not_wait_for_planning() {
        let mut game = Game::new("S._\n._T".parse().unwrap()).unwrap();
        game.think(1);
        let (sender, receiver) = std::sync::mpsc::channel();
        let seen = std::thread::scope(|scope| {
            game.advice.while_planning(|| {
                scope.spawn(|| sender.send([game.plan(), game.par_plan()].map(|plan| plan.is_some())));
                // The time only turns a deadlock into a failure.
                receiver.recv_timeout(Duration::from_secs(60))
            })
        });
        assert_eq!(seen, Ok([true; 2]));
    }
}
