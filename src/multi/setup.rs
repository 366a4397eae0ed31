use crate::grid::{self, Cell, Pos, Role, Walls};

/// One chosen tile, any number of empty cells, and targets of which any one will do.
///
/// It is valid on a board if it has an empty cell and a target, all its cells are open, and the start
/// is not empty.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Setup {
    start: Pos,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "deserialize_set"))]
    empties: Vec<Pos>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "deserialize_set"))]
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
}

/// A valid setup, as cell numbers in order.
pub(super) struct ValidSetup {
    pub start: Cell,
    pub empties: Vec<Cell>,
    pub targets: Vec<Cell>,
}

impl Setup {
    /// Order and repeats do not matter.
    pub fn new(
        start: Pos,
        empties: impl IntoIterator<Item = Pos>,
        targets: impl IntoIterator<Item = Pos>,
    ) -> Self {
        Self { start, empties: set(empties), targets: set(targets) }
    }

    /// Where the chosen tile is.
    #[must_use]
    pub const fn start(&self) -> Pos {
        self.start
    }

    /// The open cells that hold no tile, in reading order.
    #[must_use]
    pub fn empties(&self) -> &[Pos] {
        &self.empties
    }

    /// The cells to which the chosen tile may go, in reading order.
    #[must_use]
    pub fn targets(&self) -> &[Pos] {
        &self.targets
    }

    /// The same as a plain [`Setup`](crate::Setup), if it has one empty cell and one target.
    #[must_use]
    pub fn single(&self) -> Option<grid::Setup> {
        let (&[empty], &[target]) = (self.empties(), self.targets()) else { return None };
        Some(grid::Setup { empty, start: self.start, target })
    }

    pub(crate) fn has(&self, pos: Pos, role: Role) -> bool {
        match role {
            Role::Empty => self.empties.binary_search(&pos).is_ok(),
            Role::Start => self.start == pos,
            Role::Target => self.targets.binary_search(&pos).is_ok(),
        }
    }

    pub(crate) fn check(&self, walls: &Walls) -> Result<(), SetupError> {
        self.validate(walls).map(drop)
    }

    pub(super) fn validate(&self, walls: &Walls) -> Result<ValidSetup, SetupError> {
        let locate = |role: Role, all: &[Pos]| {
            all.iter().map(|&pos| role.locate(pos, walls)).collect::<Result<_, _>>()
        };
        let cells = ValidSetup {
            empties: locate(Role::Empty, &self.empties)?,
            start: Role::Start.locate(self.start, walls)?,
            targets: locate(Role::Target, &self.targets)?,
        };
        if self.empties.is_empty() {
            Err(SetupError::NoEmptyCell)
        } else if self.targets.is_empty() {
            Err(SetupError::NoTarget)
        } else if self.has(self.start, Role::Empty) {
            Err(grid::SetupError::EmptyIsStart { pos: self.start }.into())
        } else {
            Ok(cells)
        }
    }
}

impl ValidSetup {
    pub fn is_target(&self, cell: Cell) -> bool {
        self.targets.binary_search(&cell).is_ok()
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

#[cfg(feature = "serde")]
fn deserialize_set<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Pos>, D::Error> {
    <Vec<Pos> as serde::Deserialize>::deserialize(deserializer).map(set)
}
