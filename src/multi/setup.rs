use crate::grid::{self, Pos, Role, Walls};

/// The limits on a plan for an order, which keep it within about 15 s and 1.5 GiB. They are for the slides of its chosen
/// tiles, the segments that it stores, and the moves that are played out to find which tiles a walk shifts.
pub(super) const MAX_SLIDES: u64 = 1 << 23;
pub(super) const MAX_SEGMENTS: usize = 32_000_000;
pub(super) const MAX_PLAYED_MOVES: u64 = 1 << 28;

/// Chosen tiles, any number of empty cells, and targets of which any one will do.
///
/// It is valid on a board if it has a chosen tile, an empty cell and a target, all its cells are open,
/// and no chosen tile's cell is empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Setup {
    starts: Vec<Pos>,
    empties: Vec<Pos>,
    targets: Vec<Pos>,
}

/// Why a [`Setup`] is not valid on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// One of its cells cannot be where it is.
    #[error(transparent)]
    Misplaced(#[from] grid::SetupError),
    /// It has no empty cell.
    #[error("there is no empty cell")]
    NoEmptyCell,
    /// It has no target.
    #[error("there is no target")]
    NoTarget,
    /// It has no chosen tile.
    #[error("there is no chosen tile")]
    NoChosenTile,
    /// It is an order that is too large to plan. Its chosen tiles are over 2²³ slides from the targets in all, or its first
    /// plan would store 32 million slides and walks, or play out over 2²⁸ moves. Only what plans gives this error.
    #[error(
        "the order is too large to plan: the limits are {MAX_SLIDES} slides of the chosen tiles, of which it needs at least \
        {slides}, and a first plan of {MAX_SEGMENTS} slides and walks or {MAX_PLAYED_MOVES} moves"
    )]
    #[non_exhaustive]
    TooManySlides {
        /// The sum of each chosen tile's distance from its nearest target.
        slides: u64,
    },
}

impl Setup {
    /// A setup with one chosen tile. The cells may come in any order, and may repeat.
    pub fn new(
        start: Pos,
        empties: impl IntoIterator<Item = Pos>,
        targets: impl IntoIterator<Item = Pos>,
    ) -> Self {
        Self::order([start], empties, targets)
    }

    /// An *order*: several chosen tiles, each of which must reach some target.
    ///
    /// A chosen tile that stands on a target leaves the board at once, at no cost, and its cell becomes
    /// empty. The last one stays there, and the puzzle is solved.
    ///
    /// ```
    /// use huarong::{Board, Pos, Solver, multi};
    ///
    /// let order = multi::Setup::order([Pos::new(0, 2), Pos::new(1, 2)], [Pos::new(2, 2)], [Pos::new(0, 0)]);
    /// let plan = multi::Planner::new(&Solver::new(&Board::new(3, 3)?)).plan(&order)?.expect("solvable");
    /// assert_eq!((plan.move_count(), plan.is_optimal()), (11, true));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn order(
        starts: impl IntoIterator<Item = Pos>,
        empties: impl IntoIterator<Item = Pos>,
        targets: impl IntoIterator<Item = Pos>,
    ) -> Self {
        Self { starts: set(starts), empties: set(empties), targets: set(targets) }
    }

    /// Where the chosen tiles are, in reading order.
    #[must_use]
    pub fn starts(&self) -> &[Pos] {
        &self.starts
    }

    /// The open cells that hold no tile, in reading order.
    #[must_use]
    pub fn empties(&self) -> &[Pos] {
        &self.empties
    }

    /// The cells to which a chosen tile may go, in reading order.
    #[must_use]
    pub fn targets(&self) -> &[Pos] {
        &self.targets
    }

    /// The same as a plain [`Setup`](crate::Setup), if it has one chosen tile, one empty cell and one target.
    #[must_use]
    pub fn single(&self) -> Option<grid::Setup> {
        let (&[empty], &[start], &[target]) = (self.empties(), self.starts(), self.targets()) else {
            return None;
        };
        Some(grid::Setup { empty, start, target })
    }

    pub(crate) fn cells(&self, role: Role) -> &[Pos] {
        match role {
            Role::Empty => &self.empties,
            Role::Start => &self.starts,
            Role::Target => &self.targets,
        }
    }

    /// Each cell, after its role.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Role, Pos)> {
        Role::ALL.into_iter().flat_map(|role| self.cells(role).iter().map(move |&pos| (role, pos)))
    }

    pub(crate) fn validate(&self, walls: &Walls) -> Result<(), SetupError> {
        for (role, pos) in self.pieces() {
            role.locate(pos, walls)?;
        }
        if self.starts.is_empty() {
            Err(SetupError::NoChosenTile)
        } else if self.empties.is_empty() {
            Err(SetupError::NoEmptyCell)
        } else if self.targets.is_empty() {
            Err(SetupError::NoTarget)
        } else if let Some(&pos) = self.starts.iter().find(|start| self.empties.binary_search(start).is_ok())
        {
            Err(grid::SetupError::EmptyIsStart { pos }.into())
        } else {
            Ok(())
        }
    }
}

impl From<grid::Setup> for Setup {
    fn from(grid::Setup { empty, start, target }: grid::Setup) -> Self {
        Self::new(start, [empty], [target])
    }
}

fn set(positions: impl IntoIterator<Item = Pos>) -> Vec<Pos> {
    let mut positions = Vec::from_iter(positions);
    positions.sort_unstable();
    positions.dedup();
    positions
}
