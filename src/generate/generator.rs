use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::climb::{Climb, WallSource};
use super::{Style, Symmetry};
use crate::board::Board;
use crate::grid::{BoardError, Shape};
use crate::play::Puzzle;
use crate::random::Random;

/// Makes solvable levels to order.
///
/// The same settings give the same level on every platform, in this release and every later one.
/// Every open cell of a level can be reached from every other, unless the walls were given.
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
    regret: RangeInclusive<u64>,
    style: Style,
    symmetry: Symmetry,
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
    /// The regret range holds no number.
    #[error("the regret range is empty")]
    EmptyRegretRange,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

impl Generator {
    /// Seed 0, 8×8 with a fifth walls scattered, and any par and regret that make a real puzzle.
    pub const fn new() -> Self {
        Self {
            seed: 0,
            rows: 8,
            cols: 8,
            wall_share: 0.2,
            board: None,
            par: 1..=u64::MAX,
            regret: 0..=u64::MAX,
            style: Style::Scattered,
            symmetry: Symmetry::None,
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

    /// The share of cells that are walls, from 0 to 1. It is met to the nearest cell, or roughly under
    /// a symmetry. Only [`Style::Scattered`] heeds it.
    pub const fn wall_share(mut self, share: f64) -> Self {
        self.wall_share = share;
        self
    }

    /// Keeps these walls and chooses only the setup. This overrides all other settings for the walls.
    pub fn board(mut self, board: Board) -> Self {
        self.board = Some(board);
        self
    }

    /// How the walls are laid out.
    ///
    /// ```
    /// use huarong::{Generator, Style, Symmetry};
    ///
    /// let level = Generator::new().size(9, 9).style(Style::Rooms).symmetry(Symmetry::Mirror).generate()?;
    /// assert!(level.board().to_string().lines().all(|row| row.chars().eq(row.chars().rev())));
    /// # Ok::<(), huarong::GenerateError>(())
    /// ```
    pub const fn style(mut self, style: Style) -> Self {
        self.style = style;
        self
    }

    /// A symmetry that the walls must have.
    pub const fn symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// The range in which the level's [par](crate::Rating::par) must lie.
    ///
    /// A level is already won only if the range holds nothing but 0. A range that begins at 0 or 1 asks
    /// for a real puzzle too: where the board allows, par is at least twice the rows plus the columns,
    /// or half the end of the range if that is less.
    pub fn par(mut self, range: impl RangeBounds<u64>) -> Self {
        self.par = inclusive(&range);
        self
    }

    /// The range in which the level's [regret](crate::Rating::regret) must lie.
    pub fn regret(mut self, range: impl RangeBounds<u64>) -> Self {
        self.regret = inclusive(&range);
        self
    }

    /// The same as `regret(least..)`.
    pub const fn min_regret(mut self, least: u64) -> Self {
        self.regret = least..=u64::MAX;
        self
    }

    /// The most candidates to try. By default each is charged for the cells that it may have to search,
    /// and they stop after a second or two at any size, or after 32 if that is more.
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
        if self.par.is_empty() {
            return Err(GenerateError::EmptyParRange);
        }
        if self.regret.is_empty() {
            return Err(GenerateError::EmptyRegretRange);
        }
        let (shape, walls) = self.walls()?;
        let (least, most) = (*self.par.start(), *self.par.end());
        let climb = Climb {
            walls,
            par: least.max(1).min(most)..=most,
            regret: self.regret.clone(),
            worthy_par: (least <= 1).then(|| (2 * (shape.rows() + shape.cols()) as u64).min(most / 2)),
            random: Random::new(self.seed),
        };
        let level = climb.run(self.effort).map_err(|effort| GenerateError::NotFound { effort })?;
        Puzzle::new(level.solver.board().clone(), level.setup).map_err(|_| GenerateError::NoRoom)
    }

    #[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "a share of at most 2^24 cells")]
    fn walls(&self) -> Result<(Shape, WallSource), GenerateError> {
        if let Some(board) = &self.board {
            if board.open_positions().nth(1).is_none() {
                return Err(GenerateError::NoRoom);
            }
            return Ok((*board.shape(), WallSource::Given(board.clone())));
        }
        if !(0.0..=1.0).contains(&self.wall_share) {
            return Err(GenerateError::WallShare);
        }
        let shape = Shape::new(self.rows, self.cols)?;
        let count = if self.style == Style::Scattered {
            (shape.area() as f64 * self.wall_share).round() as usize
        } else {
            0
        };
        if shape.area() - count < 2 {
            return Err(GenerateError::NoRoom);
        }
        Ok((shape, WallSource::Drawn { shape, count, style: self.style, symmetry: self.symmetry }))
    }
}

fn inclusive(range: &impl RangeBounds<u64>) -> RangeInclusive<u64> {
    let least = match range.start_bound() {
        Bound::Included(&least) => Some(least),
        Bound::Excluded(&below) => below.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let most = match range.end_bound() {
        Bound::Included(&most) => Some(most),
        Bound::Excluded(&above) => above.checked_sub(1),
        Bound::Unbounded => Some(u64::MAX),
    };
    match (least, most) {
        (Some(least), Some(most)) => least..=most,
        _ => RangeInclusive::new(1, 0),
    }
}
