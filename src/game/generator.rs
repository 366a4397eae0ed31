//! Level generation by hill climbing.
//!
//! A candidate's *shortfall* is how far its par and regret are from the request. The climb changes
//! one thing at a time and keeps the change unless the shortfall grows, so it also drifts across
//! plateaus. When it has not improved for a while, it starts afresh.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::Rating;
use crate::board::Board;
use crate::grid::{BoardError, Direction, Pos, Setup, Shape};
use crate::puzzle::Puzzle;
use crate::random::Random;
use crate::solver::Solver;

/// The default effort, as candidates times cells.
const DEFAULT_WORK: u64 = 1 << 24;

/// The least default effort: enough for a climb on a board that is built once.
const LEAST_EFFORT: u64 = 1000;

/// On a larger board one wall seldom matters, and moving it would mean rebuilding a large graph.
const MAX_AREA_TO_MOVE_WALLS: usize = 1024;

/// Candidates without progress before the climb starts afresh.
const PATIENCE: u32 = 300;

/// Makes solvable levels to order.
///
/// The same settings give the same level on every platform, *within one release* of this crate. To
/// share or keep a level, use its text, not its seed.
///
/// ```
/// use huarong::{Generator, Rating};
///
/// let puzzle = Generator::new().seed(1).size(7, 9).par(60..=70).min_regret(10).generate()?;
/// let rating = Rating::of(&puzzle).expect("generated levels are solvable");
/// assert!((60..=70).contains(&rating.par()) && rating.regret() >= 10);
/// # Ok::<(), huarong::GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a generator does nothing until `generate` is called"]
pub struct Generator {
    seed: u64,
    rows: usize,
    cols: usize,
    wall_share: f64,
    board: Option<Board>,
    par: RangeInclusive<u64>,
    min_regret: u64,
    effort: Option<u64>,
}

/// Why a [`Generator`] made no level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is not that of a board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The wall share is not a number from 0 to 1.
    #[error("the wall share must be a number from 0 to 1")]
    WallShare,
    /// The board would have fewer than two open cells.
    #[error("a level needs at least two open cells")]
    NoRoom,
    /// The par range holds no number.
    #[error("the par range is empty")]
    EmptyParRange,
    /// No candidate met the request.
    #[error("none of {effort} candidates had that par and regret; ask for less or allow more effort")]
    NotFound {
        /// The number of candidates tried.
        effort: u64,
    },
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

impl Generator {
    /// Seed 0, 8×8 with a fifth walls, any par above 0 and any regret.
    pub const fn new() -> Self {
        Self {
            seed: 0,
            rows: 8,
            cols: 8,
            wall_share: 0.2,
            board: None,
            par: 1..=u64::MAX,
            min_regret: 0,
            effort: None,
        }
    }

    /// Picks one of the levels that meet the request.
    pub const fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The height and width of the board.
    pub const fn size(mut self, rows: usize, cols: usize) -> Self {
        (self.rows, self.cols) = (rows, cols);
        self
    }

    /// The share of cells that are walls, from 0 to 1. It is met to the nearest cell.
    pub const fn wall_share(mut self, share: f64) -> Self {
        self.wall_share = share;
        self
    }

    /// Keeps these walls and chooses only the setup. This overrides the size and the wall share.
    pub fn board(mut self, board: Board) -> Self {
        self.board = Some(board);
        self
    }

    /// The range in which the level's [par](Rating::par) must lie.
    pub fn par(mut self, range: impl RangeBounds<u64>) -> Self {
        let least = match range.start_bound() {
            Bound::Included(&par) => Some(par),
            Bound::Excluded(&par) => par.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match range.end_bound() {
            Bound::Included(&par) => Some(par),
            Bound::Excluded(&par) => par.checked_sub(1),
            Bound::Unbounded => Some(u64::MAX),
        };
        self.par = least.zip(most).map_or(RangeInclusive::new(1, 0), |(least, most)| least..=most);
        self
    }

    /// The least [regret](Rating::regret) that the level must have.
    pub const fn min_regret(mut self, regret: u64) -> Self {
        self.min_regret = regret;
        self
    }

    /// The most candidates to try. The default is 2²⁴ divided by the number of cells, and at least
    /// 1000: a few seconds, on boards of up to about 300×300.
    pub const fn effort(mut self, candidates: u64) -> Self {
        self.effort = Some(candidates);
        self
    }

    /// Searches for a level.
    ///
    /// # Errors
    ///
    /// If the settings contradict themselves, or no level was found within the effort.
    pub fn generate(&self) -> Result<Puzzle, GenerateError> {
        let (shape, walls) = self.layout()?;
        let effort = self.effort.unwrap_or((DEFAULT_WORK / shape.area().max(64) as u64).max(LEAST_EFFORT));
        let may_move_walls = self.board.is_none() && walls > 0 && shape.area() <= MAX_AREA_TO_MOVE_WALLS;
        let mut random = Random::new(self.seed);
        let mut best = Candidate::fresh(self.board.as_ref(), shape, walls, &mut random);
        let (mut least_shortfall, mut stalled) = (None, 0);
        for _ in 0..effort {
            let candidate = match least_shortfall {
                Some(_) => best.varied(may_move_walls, &mut random),
                None => Candidate::fresh(self.board.as_ref(), shape, walls, &mut random),
            };
            stalled += 1;
            if let Some(shortfall) =
                self.shortfall(&candidate).filter(|&new| least_shortfall.is_none_or(|old| new <= old))
            {
                if least_shortfall.replace(shortfall) != Some(shortfall) {
                    stalled = 0;
                }
                best = candidate;
            }
            if least_shortfall == Some(0) {
                return Puzzle::new(best.solver.board().clone(), best.setup)
                    .map_err(|_| GenerateError::NoRoom);
            }
            if stalled > PATIENCE {
                least_shortfall = None;
            }
        }
        Err(GenerateError::NotFound { effort })
    }

    /// Checks the request, and returns the board's shape and number of walls.
    #[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "a share of at most 2^24 cells")]
    fn layout(&self) -> Result<(Shape, usize), GenerateError> {
        if self.par.is_empty() {
            return Err(GenerateError::EmptyParRange);
        }
        let (shape, walls) = match &self.board {
            Some(board) => (*board.shape(), board.shape().area() - board.walls().open_cells().count()),
            None if (0.0..=1.0).contains(&self.wall_share) => {
                let shape = Shape::new(self.rows, self.cols)?;
                (shape, (shape.area() as f64 * self.wall_share).round() as usize)
            }
            None => return Err(GenerateError::WallShare),
        };
        if shape.area() - walls < 2 { Err(GenerateError::NoRoom) } else { Ok((shape, walls)) }
    }

    /// `None` if the candidate is invalid or unsolvable.
    fn shortfall(&self, candidate: &Candidate) -> Option<u64> {
        let rating = Rating::with(&candidate.solver, candidate.setup)?;
        let off_par = rating.par().abs_diff(rating.par().clamp(*self.par.start(), *self.par.end()));
        // Regret is the rarer quality, so the climb gives up some par to gain it.
        Some(self.min_regret.saturating_sub(rating.regret()).saturating_mul(2).saturating_add(off_par))
    }
}

#[derive(Clone)]
struct Candidate {
    solver: Solver,
    setup: Setup,
}

impl Candidate {
    fn fresh(given: Option<&Board>, shape: Shape, mut walls: usize, random: &mut Random) -> Self {
        let board = given.cloned().unwrap_or_else(|| {
            let mut cells = shape.area();
            Board::with_shape(shape, |_| {
                let is_wall = random.below(cells) < walls;
                (cells, walls) = (cells - 1, walls - usize::from(is_wall));
                is_wall
            })
        });
        let [mut empty, start, mut target] = [(); 3].map(|()| pick(&board, false, random));
        // Where walls are dense, few setups are solvable, but one that takes a single move always is.
        if random.below(2) == 0 {
            empty = start.step(random.pick(&Direction::ALL));
            target = empty;
        }
        Self::new(&board, Setup { empty, start, target })
    }

    fn new(board: &Board, setup: Setup) -> Self {
        Self { solver: Solver::new(board).with_memory_budget(0), setup }
    }

    /// A copy with one wall, or one of the three cells, moved.
    fn varied(&self, may_move_walls: bool, random: &mut Random) -> Self {
        let (board, mut setup) = (self.solver.board(), self.setup);
        if may_move_walls && random.below(2) == 0 {
            let mut board = board.clone();
            for (pos, is_wall) in [(pick(&board, true, random), false), (pick(&board, false, random), true)] {
                let edit = board.set_wall(pos, is_wall);
                debug_assert!(edit.is_ok());
            }
            return Self::new(&board, setup);
        }
        let cell = match random.below(3) {
            0 => &mut setup.empty,
            1 => &mut setup.start,
            _ => &mut setup.target,
        };
        *cell = if random.below(2) == 0 {
            cell.step(random.pick(&Direction::ALL))
        } else {
            pick(board, false, random)
        };
        Self { setup, ..self.clone() }
    }
}

/// A random wall or open cell. The board must have one.
fn pick(board: &Board, is_wall: bool, random: &mut Random) -> Pos {
    loop {
        let pos = Pos::new(random.below(board.rows()), random.below(board.cols()));
        if board.is_wall(pos) == is_wall {
            return pos;
        }
    }
}
