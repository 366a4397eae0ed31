use crate::board::Board;
use crate::grid::Setup;
use crate::play::Puzzle;

/// A board with setups that are valid on it: one input to a solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub board: Board,
    pub setups: Vec<Setup>,
}

impl Case {
    pub fn puzzle(&self, index: usize) -> Puzzle {
        Puzzle::new(self.board.clone(), self.setups[index]).expect("a case holds valid setups")
    }
}

impl From<&Puzzle> for Case {
    fn from(puzzle: &Puzzle) -> Self {
        Self { board: puzzle.board().clone(), setups: vec![puzzle.setup()] }
    }
}
