use std::fmt;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::climb::{Candidate, Climb, Finding, Miss, WallSource, WantedPar, Wishes};
use super::dice::Dice;
use super::multi::{MultiRequest, ProofLimits};
use super::single::Single;
use super::{Style, Symmetry};
use crate::board::Board;
use crate::grid::{BoardError, Shape};
use crate::multi;
use crate::play::Puzzle;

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
    empties: usize,
    targets: usize,
    allows_idle_empties: bool,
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
    /// The board would have too few open cells.
    #[error("a level needs at least two open cells, and more than it has empty cells or targets")]
    NoRoom,
    /// The par range holds no number.
    #[error("the par range is empty")]
    EmptyParRange,
    /// No candidate met the request. [`Generator::nearest`] gives the one that came nearest.
    #[error("none of {effort} candidates met the request; ask for less or allow more effort")]
    NotFound {
        /// The number of candidates tried.
        effort: u64,
    },
    /// The regret range holds no number.
    #[error("the regret range is empty")]
    EmptyRegretRange,
    /// The regret range holds only an odd number.
    #[error(
        "regret is always even, since all solutions of a level take an even number of moves or all an odd one"
    )]
    OddRegret,
    /// The level would have no empty cell, or no target.
    #[error("a level needs at least one empty cell and one target")]
    NoEmptyOrTarget,
    /// Several empty cells or targets were asked of [`Generator::generate`].
    #[error("a level with several empty cells or targets comes from `generate_multi`")]
    NeedsMulti,
    /// A regret was asked for, with several empty cells or targets.
    #[error("only a level with one empty cell and one target has a regret")]
    NoRegret,
    /// The board is too large for par to be proven with so many empty cells.
    #[error("with {empties} empty cells, par can be proven on boards of at most {limit} cells")]
    TooLarge {
        /// The empty cells asked for.
        empties: usize,
        /// The most rows times columns.
        limit: usize,
    },
    /// The least par is too high to be proven with so many empty cells.
    #[error("with {empties} empty cells, a par of at most {limit} can be proven")]
    TooLong {
        /// The empty cells asked for.
        empties: usize,
        /// The highest par.
        limit: u64,
    },
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = match (self.par, self.regret) {
            (true, true) => "its par and its regret out of range",
            (true, false) => "its par out of range",
            (false, true) => "its regret out of range",
            (false, false) => "an empty cell that it could do without",
        };
        write!(f, "{} (the nearest has {flaw})", GenerateError::NotFound { effort: self.candidates })
    }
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
            empties: 1,
            targets: 1,
            allows_idle_empties: false,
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
    /// for a real puzzle too: where the board allows, par is at least 2 × (rows + columns),
    /// or half the end of the range if that is less.
    pub fn par(mut self, range: impl RangeBounds<u64>) -> Self {
        self.par = inclusive(&range);
        self
    }

    /// The range in which the level's [regret](crate::Rating::regret) must lie. Regret is always even.
    pub fn regret(mut self, range: impl RangeBounds<u64>) -> Self {
        self.regret = inclusive(&range);
        self
    }

    /// The same as `regret(least..)`.
    pub const fn min_regret(mut self, least: u64) -> Self {
        self.regret = least..=u64::MAX;
        self
    }

    /// The number of empty cells, for [`Self::generate_multi`]. Par must be proven, which limits the level:
    ///
    /// | Empty cells | 1 | 2 | 3 | 4 | 5 | 6 | 7 or 8 | More |
    /// |---|---|---|---|---|---|---|---|---|
    /// | Rows times columns | any | 400 | 144 | 100 | 64 | 49 | 36 | 25 |
    /// | Par | any | 200 | 120 | 80 | 60 | 50 | 40 | 40 |
    pub const fn empties(mut self, count: usize) -> Self {
        self.empties = count;
        self
    }

    /// The number of targets, of which any one will do, for [`Self::generate_multi`].
    pub const fn targets(mut self, count: usize) -> Self {
        self.targets = count;
        self
    }

    /// Allows empty cells that the level could do without. By default it
    /// [needs every one](multi::Rating::needs_every_empty).
    pub const fn allow_idle_empties(mut self, is_allowed: bool) -> Self {
        self.allows_idle_empties = is_allowed;
        self
    }

    /// The most candidates to try. By default each is charged for the cells that it may have to search,
    /// and they stop after a second or two at any size, or after 32 if that is more. With several empty
    /// cells or targets, it can take up to ten seconds.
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
        if self.empties > 1 || self.targets > 1 {
            return Err(GenerateError::NeedsMulti);
        }
        self.generate_multi()?.try_into().map_err(|_| GenerateError::NeedsMulti)
    }

    /// Searches for a level with the [empty cells](Self::empties) and [targets](Self::targets) asked for.
    /// With one of each, it is the level of [`Self::generate`].
    ///
    /// ```
    /// use huarong::{Generator, multi};
    ///
    /// let level = Generator::new().seed(1).empties(3).par(30..=40).generate_multi()?;
    /// let rating = multi::Rating::of(&level).expect("generated levels are solvable");
    /// assert!((30..=40).contains(&rating.par()) && rating.is_proven() && rating.needs_every_empty());
    /// # Ok::<(), huarong::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the settings contradict themselves, the level would be too large, or no level was found within the effort.
    pub fn generate_multi(&self) -> Result<multi::Puzzle, GenerateError> {
        match self.nearest()? {
            (level, None) => Ok(level),
            (_, Some(miss)) => Err(GenerateError::NotFound { effort: miss.candidates }),
        }
    }

    /// The level that comes nearest to the request, after the same search as [`Self::generate_multi`], and how it
    /// misses the request, if it does.
    ///
    /// ```
    /// let (level, miss) = huarong::Generator::new().size(3, 3).par(500..).effort(100).nearest()?;
    /// assert!(level.board().rows() == 3 && miss.is_some_and(|miss| miss.par && !miss.regret));
    /// # Ok::<(), huarong::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the settings contradict themselves, the level would be too large, or no candidate was even solvable.
    pub fn nearest(&self) -> Result<(multi::Puzzle, Option<Miss>), GenerateError> {
        self.check_ranges()?;
        let (shape, walls) = self.walls()?;
        let (empties, targets, limits) = (self.empties, self.targets, ProofLimits::with(self.empties));
        let (least, most) = (*self.par.start(), *self.par.end());
        if shape.area() > limits.cells {
            return Err(GenerateError::TooLarge { empties, limit: limits.cells });
        }
        if least > limits.par {
            return Err(GenerateError::TooLong { empties, limit: limits.par });
        }
        let par = WantedPar {
            range: least.max(1).min(most)..=most,
            worthy: (least <= 1).then(|| (2 * (shape.rows() + shape.cols()) as u64).min(most / 2)),
        };
        if (empties, targets) == (1, 1) {
            self.climb(Single { par, regret: self.regret.clone() }, walls)
        } else {
            let request =
                MultiRequest { par, empties, targets, allows_idle_empties: self.allows_idle_empties };
            self.climb(request, walls)
        }
    }

    fn climb(
        &self,
        request: impl Wishes<Setup: Into<multi::Setup>>,
        walls: WallSource,
    ) -> Result<(multi::Puzzle, Option<Miss>), GenerateError> {
        let mut climb = Climb { request, walls, dice: Dice::new(self.seed, *self.par.end()) };
        let Finding { best, tried } = climb.run(self.effort);
        let (shortfall, Candidate { solver, setup }) =
            best.ok_or(GenerateError::NotFound { effort: tried })?;
        let miss = (shortfall.required > 0).then(|| climb.request.miss(&solver, &setup, tried));
        let level = multi::Puzzle::new(solver.board().clone(), setup.into());
        Ok((level.expect("it was solved, so it is valid"), miss))
    }

    fn check_ranges(&self) -> Result<(), GenerateError> {
        let (least, most) = (*self.regret.start(), *self.regret.end());
        if self.par.is_empty() {
            Err(GenerateError::EmptyParRange)
        } else if self.regret.is_empty() {
            Err(GenerateError::EmptyRegretRange)
        } else if least == most && least % 2 == 1 && most != u64::MAX {
            Err(GenerateError::OddRegret)
        } else if self.empties == 0 || self.targets == 0 {
            Err(GenerateError::NoEmptyOrTarget)
        } else if (self.empties, self.targets) != (1, 1) && self.regret != (0..=u64::MAX) {
            Err(GenerateError::NoRegret)
        } else {
            Ok(())
        }
    }

    #[expect(clippy::cast_precision_loss, clippy::cast_sign_loss, reason = "a share of at most 2^24 cells")]
    fn walls(&self) -> Result<(Shape, WallSource), GenerateError> {
        if let Some(board) = &self.board {
            if board.open_positions().nth(self.empties.max(self.targets)).is_none() {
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
        if shape.area() - count <= self.empties.max(self.targets) {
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
