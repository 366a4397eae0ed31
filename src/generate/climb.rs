//! The hill climb behind [`Generator`](super::Generator).
//!
//! A candidate's *shortfall* is how far it is from the request. The climb changes one thing at a time
//! and keeps the change unless the shortfall grows, so it also drifts across plateaus. When it has not
//! improved for a while, it starts afresh.
//!
//! A seed must give the same level for ever. So every choice here rests on the seed and on exact
//! answers, never on how the solver found them, and none of the constants may change.

use std::ops::RangeInclusive;

use super::dice::Dice;
use super::{Style, Symmetry};
use crate::board::Board;
use crate::grid::Shape;
use crate::solver::Solver;

/// The default effort, in cells searched: a second or two.
const DEFAULT_WORK: u64 = 1 << 26;

/// Building the graph of a cell takes as long as searching this many.
const BUILD_WORK: u64 = 8;

/// What any candidate costs besides its search.
const CANDIDATE_WORK: u64 = 64;

/// The default effort always allows this many candidates.
const LEAST_CANDIDATES: u64 = 32;

/// On a larger board one wall seldom matters, and moving it would mean rebuilding a large graph.
const MAX_AREA_TO_MOVE_WALLS: usize = 1024;

/// A larger board has setups of every kind, so a fresh start keeps it.
const MAX_AREA_TO_REDRAW: usize = 128 * 128;

/// Candidates without progress before the climb starts afresh.
const PATIENCE: u32 = 300;

/// Once a level meets the request, this many more candidates may try to make it a real puzzle.
const POLISH: u64 = 2000;

/// Where the walls come from.
pub(super) enum WallSource {
    Given(Board),
    Drawn { shape: Shape, count: usize, style: Style, symmetry: Symmetry },
}

/// A kind of level that is asked for.
pub(super) trait Wishes {
    /// It need not be valid.
    type Setup: Clone;

    fn fresh(&self, board: &Board, dice: &mut Dice) -> Self::Setup;

    /// Moves one of its cells.
    fn vary(&self, setup: &mut Self::Setup, board: &Board, dice: &mut Dice);

    /// The shortfall, and the work that is charged for it. `None` if the setup is invalid or unsolvable.
    fn judge(&self, solver: &Solver, setup: &Self::Setup) -> Option<(Shortfall, u64)>;

    /// What is wrong with a solvable setup that falls short, and was the best of so many `candidates`.
    fn miss(&self, solver: &Solver, setup: &Self::Setup, candidates: u64) -> Miss;
}

/// How the level of [`Generator::nearest`](super::Generator::nearest) misses the request. Rate the level to tell by
/// how much.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Miss {
    /// Whether its par is out of range.
    pub par: bool,
    /// Whether its regret is out of range. If neither is, it has an empty cell that it could do without.
    pub regret: bool,
    /// The number of candidates tried.
    pub candidates: u64,
}

/// How far a candidate is from what is required, and then from what is only wished for.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shortfall {
    pub required: u64,
    pub wished: u64,
}

/// The par that a request asks for.
pub(super) struct WantedPar {
    pub range: RangeInclusive<u64>,
    /// The par that makes a real puzzle, if the request leaves that open.
    pub worthy: Option<u64>,
}

impl WantedPar {
    /// For a level whose tile starts so many `cells_from_target`.
    pub fn shortfall(&self, par: u64, cells_from_target: usize) -> Shortfall {
        // A long walk of the empty cell is no puzzle: the tile must travel too.
        let wished = self.worthy.map_or(0, |worthy| {
            worthy.saturating_sub(par) + 4 * (worthy / 8).saturating_sub(cells_from_target as u64)
        });
        Shortfall { required: distance_from(&self.range, par), wished }
    }
}

pub(super) fn distance_from(range: &RangeInclusive<u64>, value: u64) -> u64 {
    value.abs_diff(value.clamp(*range.start(), *range.end()))
}

pub(super) struct Climb<R> {
    pub request: R,
    pub walls: WallSource,
    pub dice: Dice,
}

#[derive(Clone)]
pub(super) struct Candidate<S> {
    pub solver: Solver,
    pub setup: S,
}

pub(super) struct Finding<S> {
    /// The solvable candidate with the least shortfall.
    pub best: Option<(Shortfall, Candidate<S>)>,
    pub tried: u64,
}

impl<R: Wishes> Climb<R> {
    pub fn run(&mut self, effort: Option<u64>) -> Finding<R::Setup> {
        let mut tried = 0;
        let mut work = 0;
        let mut stalled = 0;
        let mut polished = 0;
        let mut current: Option<(Shortfall, Candidate<R::Setup>)> = None;
        let mut best: Option<(Shortfall, Candidate<R::Setup>)> = None;
        while polished < POLISH
            && best.as_ref().is_none_or(|(least, _)| *least != Shortfall::default())
            && effort.map_or(work < DEFAULT_WORK || tried < LEAST_CANDIDATES, |effort| tried < effort)
        {
            let (candidate, is_new_board) = match &current {
                Some((_, current)) => self.varied(current),
                None => self.fresh(),
            };
            (tried, stalled) = (tried + 1, stalled + 1);
            polished += u64::from(best.as_ref().is_some_and(|(least, _)| least.required == 0));
            let area = candidate.solver.board().shape().area() as u64;
            work += CANDIDATE_WORK + if is_new_board { BUILD_WORK * area } else { 0 };
            if let Some((shortfall, search_work)) = self.request.judge(&candidate.solver, &candidate.setup) {
                work += search_work;
                if best.as_ref().is_none_or(|(least, _)| shortfall < *least) {
                    best = Some((shortfall, candidate.clone()));
                }
                match current {
                    Some((least, _)) if shortfall > least => {}
                    Some((least, _)) if shortfall == least => current = Some((shortfall, candidate)),
                    _ => (current, stalled) = (Some((shortfall, candidate)), 0),
                }
            }
            if stalled > PATIENCE {
                current = None;
            }
        }
        Finding { best, tried }
    }

    /// A new start, and whether its board is new.
    fn fresh(&mut self) -> (Candidate<R::Setup>, bool) {
        let (board, is_new) = match self.walls {
            WallSource::Given(ref board) => (board.clone(), false),
            WallSource::Drawn { shape, count, style, symmetry } => {
                (style.board(shape, count, symmetry, &mut self.dice.random), true)
            }
        };
        if board.shape().area() > MAX_AREA_TO_REDRAW {
            self.walls = WallSource::Given(board.clone());
        }
        (Candidate::new(&board, self.request.fresh(&board, &mut self.dice)), is_new)
    }

    /// A copy with one wall, or one cell of the setup, moved, and whether its board is new.
    fn varied(&mut self, candidate: &Candidate<R::Setup>) -> (Candidate<R::Setup>, bool) {
        let (board, mut setup) = (candidate.solver.board(), candidate.setup.clone());
        if let Some(board) = self.with_a_wall_moved(board) {
            return (Candidate::new(&board, setup), true);
        }
        self.request.vary(&mut setup, board, &mut self.dice);
        (Candidate { setup, solver: candidate.solver.clone() }, false)
    }

    /// Half of the time, if the walls may move and that seals nothing off.
    fn with_a_wall_moved(&mut self, board: &Board) -> Option<Board> {
        let WallSource::Drawn { shape, style: Style::Scattered, symmetry, .. } = self.walls else {
            return None;
        };
        if shape.area() > MAX_AREA_TO_MOVE_WALLS || self.dice.random.below(2) == 0 {
            return None;
        }
        let open = board.walls().open_cells().count();
        if open == shape.area() {
            return None;
        }
        let mut moved = board.clone();
        symmetry.set(&mut moved, self.dice.pick(board, true), false);
        symmetry.set(&mut moved, self.dice.pick(board, false), true);
        let first = moved.walls().open_cells().next()?;
        let is_whole =
            moved.walls().open_cells().count() == open && moved.blocks().component_range(first).len() == open;
        is_whole.then_some(moved)
    }
}

impl<S> Candidate<S> {
    fn new(board: &Board, setup: S) -> Self {
        Self { solver: Solver::new(board).with_memory_budget(0), setup }
    }
}
