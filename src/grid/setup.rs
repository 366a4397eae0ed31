use super::{Cell, Pos, Walls};

/// The three cells of a question, not yet checked against a board.
///
/// It is valid on a board if all three are open and `empty != start`. The target may coincide with
/// either of the others.
///
/// ```
/// use huarong::{Pos, Setup};
///
/// let setup = Setup { empty: Pos::new(0, 0), start: Pos::new(2, 2), target: Pos::new(0, 0) };
/// # assert_eq!(setup.empty, setup.target);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Setup {
    /// The one open cell that holds no tile.
    pub empty: Pos,
    /// Where the chosen tile is.
    pub start: Pos,
    /// Where the chosen tile must go.
    pub target: Pos,
}

/// One of the three cells of a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The empty cell.
    Empty,
    /// The chosen tile.
    Start,
    /// The target.
    Target,
}

impl Role {
    pub(crate) const ALL: [Self; 3] = [Self::Empty, Self::Start, Self::Target];

    /// The name that messages use: "the empty cell", "the chosen tile" or "the target".
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "the empty cell",
            Self::Start => "the chosen tile",
            Self::Target => "the target",
        }
    }
}

/// Why a [`Setup`] is not valid on a board. Messages count rows and columns from 0, as [`Pos`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A position lies outside the board.
    #[error("{} at {pos} is off the board", role.name())]
    OffBoard {
        /// Which of the three it is.
        role: Role,
        /// The position given.
        pos: Pos,
    },
    /// A position is a wall.
    #[error("{} at {pos} is on a wall", role.name())]
    OnWall {
        /// Which of the three it is.
        role: Role,
        /// The position given.
        pos: Pos,
    },
    /// The chosen tile stands in the empty cell.
    #[error("the empty cell and the chosen tile are both at {pos}")]
    EmptyIsStart {
        /// The position given for both.
        pos: Pos,
    },
}

/// A valid setup, as cell numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValidSetup {
    pub empty: Cell,
    pub start: Cell,
    pub target: Cell,
}

impl Setup {
    #[inline]
    pub(crate) fn validate(self, walls: &Walls) -> Result<ValidSetup, SetupError> {
        let cells = ValidSetup {
            empty: Role::Empty.locate(self.empty, walls)?,
            start: Role::Start.locate(self.start, walls)?,
            target: Role::Target.locate(self.target, walls)?,
        };
        if cells.empty == cells.start {
            return Err(SetupError::EmptyIsStart { pos: self.empty });
        }
        Ok(cells)
    }
}

impl Role {
    #[inline]
    pub(crate) fn locate(self, pos: Pos, walls: &Walls) -> Result<Cell, SetupError> {
        match walls.shape().cell(pos) {
            None => Err(SetupError::OffBoard { role: self, pos }),
            Some(cell) if walls.is_open(cell) => Ok(cell),
            Some(_) => Err(SetupError::OnWall { role: self, pos }),
        }
    }
}
