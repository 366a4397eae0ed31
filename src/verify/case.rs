use crate::board::Board;
use crate::grid::Setup;
use crate::multi;
use crate::play::Puzzle;

/// A board with setups that are valid on it: one input to a solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case<S = Setup> {
    pub board: Board,
    pub setups: Vec<S>,
}

/// Cases of either kind are shrunk and judged as this.
pub(crate) type MultiCase = Case<multi::Setup>;

impl MultiCase {
    pub fn multi_puzzle(&self, index: usize) -> multi::Puzzle {
        multi::Puzzle::new(self.board.clone(), self.setups[index].clone()).expect("a case holds valid setups")
    }

    /// The setups of a case that began with one cell of each role.
    pub fn singles(&self) -> Vec<Setup> {
        self.setups.iter().map(|setup| setup.single().expect("shrinking adds no cells")).collect()
    }

    pub fn puzzle(&self, index: usize) -> Puzzle {
        Puzzle::new(self.board.clone(), self.singles()[index]).expect("a case holds valid setups")
    }
}

impl From<&Puzzle> for Case {
    fn from(puzzle: &Puzzle) -> Self {
        Self { board: puzzle.board().clone(), setups: vec![puzzle.setup()] }
    }
}

impl From<&multi::Puzzle> for MultiCase {
    fn from(puzzle: &multi::Puzzle) -> Self {
        Self { board: puzzle.board().clone(), setups: vec![puzzle.setup().clone()] }
    }
}

impl From<Case> for MultiCase {
    fn from(Case { board, setups }: Case) -> Self {
        Self { board, setups: setups.into_iter().map(Into::into).collect() }
    }
}
