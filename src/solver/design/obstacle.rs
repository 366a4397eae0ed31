use std::fmt;

use crate::grid::{Pos, Setup, SetupError};
use crate::solver::Solver;

/// Why a setup has no solution: the first of these that applies.
///
/// It displays as a sentence for a player, which counts rows and columns from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// Walls part the chosen tile from the target.
    TargetCutOff,
    /// Walls part the empty cell from the chosen tile.
    EmptyCutOff,
    /// The tile can get this far and no farther, because the empty cell has no way round it.
    Bottleneck {
        /// The last cell that the tile can reach on its way. It may be the start.
        cell: Pos,
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TargetCutOff => f.write_str("Walls cut the chosen tile off from the target."),
            Self::EmptyCutOff => f.write_str("Walls cut the empty cell off from the chosen tile."),
            Self::Bottleneck { cell } => write!(
                f,
                "The chosen tile gets stuck in row {}, column {} (counting from 1), where the empty cell has no way round it.",
                cell.row.saturating_add(1),
                cell.col.saturating_add(1),
            ),
        }
    }
}

impl Solver {
    /// Why `setup` has no solution, or `None` if it [has one](Self::is_solvable). Like that call, it
    /// searches nothing and builds neither graph nor index.
    ///
    /// ```
    /// use huarong::{Obstacle, Pos, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "S..T\n_.##".parse()?;
    /// let obstacle = Solver::new(puzzle.board()).obstacle(puzzle.setup())?;
    /// assert_eq!(obstacle, Some(Obstacle::Bottleneck { cell: Pos::new(0, 1) }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the setup is invalid.
    pub fn obstacle(&self, setup: Setup) -> Result<Option<Obstacle>, SetupError> {
        if self.is_solvable(setup)? {
            return Ok(None);
        }
        let (walls, blocks) = (self.board.walls(), self.board.blocks());
        let setup = setup.validate(walls)?;
        if blocks.component(setup.start) != blocks.component(setup.target) {
            return Ok(Some(Obstacle::TargetCutOff));
        }
        Ok(Some(match blocks.facing(walls, setup.start, setup.empty) {
            None => Obstacle::EmptyCutOff,
            Some(block) => {
                Obstacle::Bottleneck { cell: walls.shape().pos(blocks.way_out(walls, block, setup.target)) }
            }
        }))
    }
}
