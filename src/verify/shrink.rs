//! Shrinking a case while it keeps some property.
//!
//! Every edit lowers the number of setups, or else the area, or else the cells of the setup, or else the number of walls, or else
//! the cell numbers in the setup. So shrinking ends, and it ends only when no edit at all applies.

use super::{Case, MultiCase};
use crate::board::Board;
use crate::grid::{Direction, Pos, Role, Shape};
use crate::multi;
use crate::play::Puzzle;

/// Boards up to this area also try each crop together with a step of one cell, which gets past most
/// local minima.
const THOROUGH_AREA: usize = 64;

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
    smallest(Case::from(puzzle).into(), |case| predicate(&case.puzzle(0))).puzzle(0)
}

/// As [`minimize`], and it also takes away empty cells, targets and chosen tiles.
///
/// ```
/// use huarong::{multi::Puzzle, verify::minimize_multi};
///
/// let large: Puzzle = "_.._.\n.#.S.\n_.#..\nT...T".parse()?;
/// let small = minimize_multi(&large, |puzzle| puzzle.setup().empties().len() > 1);
/// assert_eq!((small.setup().empties().len(), small.setup().targets().len()), (2, 1));
/// # Ok::<(), huarong::format::ParseError>(())
/// ```
pub fn minimize_multi(
    puzzle: &multi::Puzzle,
    mut predicate: impl FnMut(&multi::Puzzle) -> bool,
) -> multi::Puzzle {
    smallest(puzzle.into(), |case| predicate(&case.multi_puzzle(0))).multi_puzzle(0)
}

fn smallest(case: MultiCase, mut predicate: impl FnMut(&MultiCase) -> bool) -> MultiCase {
    let mut shrinker = Shrinker::new(case);
    while let Some(candidate) = shrinker.propose() {
        if predicate(&candidate) {
            shrinker.accept(candidate);
        }
    }
    shrinker.best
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

/// One cell of a setup.
type Piece = (Role, Pos);

#[derive(Clone, Copy, Debug)]
enum Shrink {
    DropSetups(Stretch),
    Crop { rows: Stretch, cols: Stretch, nudge: Option<(Piece, Direction)> },
    Remove(Piece),
    RemoveWall(Pos),
    Move(Piece, Pos),
}

#[derive(Clone, Debug)]
pub(crate) struct Shrinker {
    best: MultiCase,
    edits: Vec<Shrink>,
    /// Carries over to the next case, so that edits that just failed are tried again last.
    cursor: usize,
    untried: usize,
}

impl Shrinker {
    pub fn new(best: MultiCase) -> Self {
        let edits = edits(&best);
        Self { best, cursor: 0, untried: edits.len(), edits }
    }

    pub const fn best(&self) -> &MultiCase {
        &self.best
    }

    /// The next smaller case to try.
    pub fn propose(&mut self) -> Option<MultiCase> {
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
    pub fn accept(&mut self, case: MultiCase) {
        // After a big gain, more big ones are likely.
        let is_small_gain = !matches!(self.edits[self.cursor - 1], Shrink::Crop { .. } | Shrink::Remove(_));
        *self = Self { cursor: if is_small_gain { self.cursor - 1 } else { 0 }, ..Self::new(case) };
    }
}

fn edits(case: &MultiCase) -> Vec<Shrink> {
    let (board, shape) = (&case.board, case.board.shape());
    let only_rows = Stretch::all(shape.rows()).map(|rows| (rows, Stretch::default()));
    let only_cols = Stretch::all(shape.cols()).map(|cols| (Stretch::default(), cols));
    let crops = only_rows.chain(only_cols);
    let mut edits: Vec<Shrink> = Stretch::all(case.setups.len()).map(Shrink::DropSetups).collect();
    edits.extend(crops.clone().map(|(rows, cols)| Shrink::Crop { rows, cols, nudge: None }));
    let pieces = if let [setup] = &case.setups[..] { setup.pieces().collect() } else { Vec::new() };
    edits.extend(pieces.iter().copied().map(Shrink::Remove));
    edits.extend(shape.positions().filter(|&pos| board.is_wall(pos)).map(Shrink::RemoveWall));
    for piece @ (_, pos) in pieces {
        let earlier: Vec<Pos> = board.open_positions().take_while(|&open| open < pos).collect();
        let gaps = std::iter::successors(Some(earlier.len()), |gap| Some(gap / 2)).take_while(|&gap| gap > 0);
        edits.extend(gaps.map(|gap| Shrink::Move(piece, earlier[earlier.len() - gap])));
        edits.extend([Direction::Up, Direction::Left].map(|side| Shrink::Move(piece, pos.beside(side))));
        for side in Direction::ALL.into_iter().filter(|_| shape.area() <= THOROUGH_AREA) {
            let nudge = Some((piece, side));
            edits.extend(crops.clone().map(|(rows, cols)| Shrink::Crop { rows, cols, nudge }));
        }
    }
    edits
}

/// `None` if the edit would leave a setup invalid.
fn apply(edit: Shrink, case: &MultiCase) -> Option<MultiCase> {
    let Case { mut board, mut setups } = case.clone();
    match edit {
        Shrink::DropSetups(Stretch { start, len }) => drop(setups.drain(start..start + len)),
        Shrink::RemoveWall(pos) => board.set_wall(pos, false).ok()?,
        Shrink::Remove(gone) => {
            setups[0] = moved(&setups[0], |piece| (piece != gone).then_some(piece.1));
        }
        Shrink::Move(mover, to) => {
            setups[0] = moved(&setups[0], |piece| Some(if piece == mover { to } else { piece.1 }));
        }
        Shrink::Crop { rows, cols, nudge } => {
            let shape = Shape::new(board.rows() - rows.len, board.cols() - cols.len).ok()?;
            board = Board::with_shape(shape, |pos| {
                board.is_wall(Pos::new(rows.backward(pos.row), cols.backward(pos.col)))
            });
            for setup in &mut setups {
                *setup = moved(setup, |piece @ (_, old)| {
                    let pos = Pos::new(rows.forward(old.row), cols.forward(old.col));
                    match nudge {
                        Some((nudged, side)) if nudged == piece => Some(pos.beside(side)),
                        _ => Some(pos),
                    }
                });
                for (_, pos) in setup.pieces() {
                    board.set_wall(pos, false).ok()?;
                }
            }
        }
    }
    setups.iter().all(|setup| setup.validate(board.walls()).is_ok()).then_some(Case { board, setups })
}

/// `setup` with each piece where `place` puts it, or without it.
fn moved(setup: &multi::Setup, place: impl Fn(Piece) -> Option<Pos>) -> multi::Setup {
    let cells = |role| setup.cells(role).iter().filter_map(|&pos| place((role, pos))).collect::<Vec<Pos>>();
    multi::Setup::order(cells(Role::Start), cells(Role::Empty), cells(Role::Target))
}
