//! Shrinking a case while it keeps some property.
//!
//! Every edit lowers the number of setups, or else the area, or else the number of walls, or else
//! the cell numbers in the setup. So shrinking ends, and it ends only when no edit at all applies.

use super::Case;
use crate::board::Board;
use crate::grid::{Direction, Pos, Role, Setup, Shape};
use crate::play::Puzzle;

/// Boards up to this area also try each crop together with a step of one cell, which gets past most
/// local minima.
const THOROUGH_AREA: usize = 64;

const ROLES: [Role; 3] = [Role::Empty, Role::Start, Role::Target];

/// Shrinks `puzzle` for as long as `predicate` stays true of it.
///
/// It deletes rows and columns, removes walls and moves the three cells. The predicate sees only
/// valid puzzles, and is taken to be true of `puzzle` itself.
///
/// ```
/// use huarong::{Puzzle, Rating, verify::minimize};
///
/// let large: Puzzle = "_....\n.#.S.\n..#..\nT....".parse()?;
/// let small = minimize(&large, |puzzle| Rating::of(puzzle).is_some_and(|rating| rating.par() > 2));
/// assert_eq!((small.board().rows() * small.board().cols()), 4);
/// # Ok::<(), huarong::format::ParseError>(())
/// ```
pub fn minimize(puzzle: &Puzzle, mut predicate: impl FnMut(&Puzzle) -> bool) -> Puzzle {
    let mut shrinker = Shrinker::new(puzzle.into());
    while let Some(candidate) = shrinker.propose() {
        if predicate(&candidate.puzzle(0)) {
            shrinker.accept(candidate);
        }
    }
    shrinker.best.puzzle(0)
}

/// A run of rows, columns or setups.
#[derive(Clone, Copy, Debug, Default)]
struct Stretch {
    start: usize,
    len: usize,
}

impl Stretch {
    /// Runs that leave something of `total`: halves first, down to single items.
    fn all(total: usize) -> impl Iterator<Item = Self> + Clone {
        let lens = std::iter::successors(Some(total / 2), |len| Some(len / 2)).take_while(|&len| len > 0);
        lens.flat_map(move |len| {
            (0..total / len).map(move |index| Self { start: total - (index + 1) * len, len })
        })
    }

    /// Where index `old` is once the run is deleted. One inside the run goes to what precedes it.
    fn forward(self, old: usize) -> usize {
        if old >= self.start + self.len { old - self.len } else { old.min(self.start.saturating_sub(1)) }
    }

    fn backward(self, new: usize) -> usize {
        if new >= self.start { new + self.len } else { new }
    }
}

#[derive(Clone, Copy, Debug)]
enum Edit {
    DropSetups(Stretch),
    Crop { rows: Stretch, cols: Stretch, nudge: Option<(Role, Direction)> },
    RemoveWall(Pos),
    Move(Role, Pos),
}

#[derive(Clone, Debug)]
pub(crate) struct Shrinker {
    best: Case,
    edits: Vec<Edit>,
    /// Carries over to the next case, so that edits that just failed are tried again last.
    cursor: usize,
    untried: usize,
}

impl Shrinker {
    pub fn new(best: Case) -> Self {
        let edits = edits(&best);
        Self { best, cursor: 0, untried: edits.len(), edits }
    }

    pub const fn best(&self) -> &Case {
        &self.best
    }

    /// The next smaller case to try.
    pub fn propose(&mut self) -> Option<Case> {
        while self.untried > 0 {
            self.untried -= 1;
            self.cursor = self.cursor % self.edits.len() + 1;
            if let Some(candidate) = apply(self.edits[self.cursor - 1], &self.best) {
                return Some(candidate);
            }
        }
        None
    }

    /// Continues from the case last proposed.
    pub fn accept(&mut self, case: Case) {
        // After a big gain, more big ones are likely.
        let is_small_gain = matches!(self.edits[self.cursor - 1], Edit::RemoveWall(_) | Edit::Move(..));
        *self = Self { cursor: if is_small_gain { self.cursor - 1 } else { 0 }, ..Self::new(case) };
    }
}

fn edits(case: &Case) -> Vec<Edit> {
    let (board, shape) = (&case.board, case.board.shape());
    let only_rows = Stretch::all(shape.rows()).map(|rows| (rows, Stretch::default()));
    let only_cols = Stretch::all(shape.cols()).map(|cols| (Stretch::default(), cols));
    let crops = only_rows.chain(only_cols);
    let mut edits: Vec<Edit> = Stretch::all(case.setups.len()).map(Edit::DropSetups).collect();
    edits.extend(crops.clone().map(|(rows, cols)| Edit::Crop { rows, cols, nudge: None }));
    edits.extend(shape.positions().filter(|&pos| board.is_wall(pos)).map(Edit::RemoveWall));
    if let [mut setup] = case.setups[..] {
        for role in ROLES {
            let pos = *cell_of(&mut setup, role);
            let earlier: Vec<Pos> = board.open_positions().take_while(|&open| open < pos).collect();
            let gaps =
                std::iter::successors(Some(earlier.len()), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
            edits.extend(gaps.map(|gap| Edit::Move(role, earlier[earlier.len() - gap])));
            edits.extend([Direction::Up, Direction::Left].map(|side| Edit::Move(role, pos.step(side))));
            for side in Direction::ALL.into_iter().filter(|_| shape.area() <= THOROUGH_AREA) {
                edits.extend(crops.clone().map(|(rows, cols)| Edit::Crop {
                    rows,
                    cols,
                    nudge: Some((role, side)),
                }));
            }
        }
    }
    edits
}

/// `None` if the edit would leave a setup invalid.
fn apply(edit: Edit, case: &Case) -> Option<Case> {
    let Case { mut board, mut setups } = case.clone();
    match edit {
        Edit::DropSetups(Stretch { start, len }) => drop(setups.drain(start..start + len)),
        Edit::RemoveWall(pos) => board.set_wall(pos, false).ok()?,
        Edit::Move(role, pos) => *cell_of(&mut setups[0], role) = pos,
        Edit::Crop { rows, cols, nudge } => {
            let shape = Shape::new(board.rows() - rows.len, board.cols() - cols.len).ok()?;
            board = Board::with_shape(shape, |pos| {
                board.is_wall(Pos::new(rows.backward(pos.row), cols.backward(pos.col)))
            });
            for setup in &mut setups {
                for role in ROLES {
                    let pos = cell_of(setup, role);
                    *pos = Pos::new(rows.forward(pos.row), cols.forward(pos.col));
                    if let Some((_, side)) = nudge.filter(|&(nudged, _)| nudged == role) {
                        *pos = pos.step(side);
                    }
                    board.set_wall(*pos, false).ok()?;
                }
            }
        }
    }
    setups.iter().all(|setup| setup.validate(board.walls()).is_ok()).then_some(Case { board, setups })
}

const fn cell_of(setup: &mut Setup, role: Role) -> &mut Pos {
    match role {
        Role::Empty => &mut setup.empty,
        Role::Start => &mut setup.start,
        Role::Target => &mut setup.target,
    }
}
