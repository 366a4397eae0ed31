//! The hill climb behind [`Generator`](super::Generator).
//!
//! A candidate's *shortfall* is how far it is from the request. The climb changes one thing at a time
//! and keeps the change unless the shortfall grows, so it also drifts across plateaus. When it has not
//! improved for a while, it starts afresh.
//!
//! A seed must give the same level for ever. So every choice here rests on the seed and on exact
//! answers, never on how the solver found them, and none of the constants may change.

use std::ops::RangeInclusive;

use super::rating::par_and_regret;
use super::{Style, Symmetry};
use crate::board::Board;
use crate::grid::{Direction, Pos, Setup, Shape};
use crate::random::Random;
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

pub(super) struct Climb {
    pub walls: WallSource,
    pub par: RangeInclusive<u64>,
    pub regret: RangeInclusive<u64>,
    /// The par that makes a real puzzle, if the request leaves that open.
    pub worthy_par: Option<u64>,
    pub random: Random,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub solver: Solver,
    pub setup: Setup,
}

/// How far a candidate is from what is required, and then from what is only wished for.
type Shortfall = (u64, u64);

impl Climb {
    /// The best level found, or else the number of candidates tried.
    pub fn run(mut self, effort: Option<u64>) -> Result<Candidate, u64> {
        let (mut tried, mut work, mut stalled, mut polished) = (0, 0, 0, 0);
        let mut current: Option<(Shortfall, Candidate)> = None;
        let mut acceptable: Option<(Shortfall, Candidate)> = None;
        while polished < POLISH
            && effort.map_or(work < DEFAULT_WORK || tried < LEAST_CANDIDATES, |effort| tried < effort)
        {
            let (candidate, is_new_board) = match &current {
                Some((_, current)) => self.varied(current),
                None => self.fresh(),
            };
            let area = candidate.solver.board().shape().area() as u64;
            (tried, stalled, polished) = (tried + 1, stalled + 1, polished + u64::from(acceptable.is_some()));
            // A cell takes longer once the board outgrows the cache: four times as long at a million.
            let cell_work = u64::from(area.ilog2().max(9) - 6) / 3;
            work += CANDIDATE_WORK + if is_new_board { BUILD_WORK * area } else { 0 };
            if let Some((par, regret)) = par_and_regret(&candidate.solver, candidate.setup) {
                work += cell_work * area.min(par.saturating_mul(par) / 4);
                let shortfall = self.shortfall(candidate.setup, par, regret);
                if shortfall == (0, 0) {
                    return Ok(candidate);
                }
                if shortfall.0 == 0 && acceptable.as_ref().is_none_or(|(best, _)| shortfall < *best) {
                    acceptable = Some((shortfall, candidate.clone()));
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
        acceptable.map(|(_, candidate)| candidate).ok_or(tried)
    }

    fn shortfall(&self, setup: Setup, par: u64, regret: u64) -> Shortfall {
        let off = |value: u64, range: &RangeInclusive<u64>| {
            value.abs_diff(value.clamp(*range.start(), *range.end()))
        };
        // Regret is the rarer quality, so the climb gives up some par to gain it.
        let required = off(regret, &self.regret).saturating_mul(2).saturating_add(off(par, &self.par));
        // A long walk of the empty cell is no puzzle: the tile must travel too.
        let wished = self.worthy_par.map_or(0, |worthy| {
            worthy.saturating_sub(par)
                + 4 * (worthy / 8).saturating_sub(setup.start.manhattan(setup.target) as u64)
        });
        (required, wished)
    }

    /// A new start, and whether its board is new.
    fn fresh(&mut self) -> (Candidate, bool) {
        let (board, is_new) = match self.walls {
            WallSource::Given(ref board) => (board.clone(), false),
            WallSource::Drawn { shape, count, style, symmetry } => {
                (style.board(shape, count, symmetry, &mut self.random), true)
            }
        };
        if board.shape().area() > MAX_AREA_TO_REDRAW {
            self.walls = WallSource::Given(board.clone());
        }
        let start = self.pick(&board, false);
        let (mut empty, mut target) = (self.pick_near(&board, start), self.pick_near(&board, start));
        // Where walls are dense, few setups are solvable, but one that takes a single move always is.
        if self.random.below(2) == 0 {
            empty = start.step(self.random.pick(&Direction::ALL));
            target = empty;
        }
        (Candidate::new(&board, Setup { empty, start, target }), is_new)
    }

    /// A copy with one wall, or one of the three cells, moved, and whether its board is new.
    fn varied(&mut self, candidate: &Candidate) -> (Candidate, bool) {
        let (board, mut setup) = (candidate.solver.board(), candidate.setup);
        if let Some(board) = self.with_a_wall_moved(board) {
            return (Candidate::new(&board, setup), true);
        }
        let (cell, centre) = match self.random.below(3) {
            0 => (&mut setup.empty, candidate.setup.start),
            1 => (&mut setup.start, candidate.setup.target),
            _ => (&mut setup.target, candidate.setup.start),
        };
        *cell = match self.random.below(2) {
            0 => cell.step(self.random.pick(&Direction::ALL)),
            _ => self.pick_near(board, centre),
        };
        (Candidate { setup, solver: candidate.solver.clone() }, false)
    }

    /// Half of the time, if the walls may move and that seals nothing off.
    fn with_a_wall_moved(&mut self, board: &Board) -> Option<Board> {
        let WallSource::Drawn { shape, style: Style::Scattered, symmetry, .. } = self.walls else {
            return None;
        };
        if shape.area() > MAX_AREA_TO_MOVE_WALLS || self.random.below(2) == 0 {
            return None;
        }
        let open = board.walls().open_cells().count();
        if open == shape.area() {
            return None;
        }
        let mut moved = board.clone();
        symmetry.set(&mut moved, self.pick(board, true), false);
        symmetry.set(&mut moved, self.pick(board, false), true);
        let first = moved.walls().open_cells().next()?;
        let is_whole =
            moved.walls().open_cells().count() == open && moved.blocks().connected_cells(first) == open;
        is_whole.then_some(moved)
    }

    /// A random wall or open cell. The board must have one.
    fn pick(&mut self, board: &Board, is_wall: bool) -> Pos {
        loop {
            let pos = Pos::new(self.random.below(board.rows()), self.random.below(board.cols()));
            if board.is_wall(pos) == is_wall {
                return pos;
            }
        }
    }

    /// An open cell near enough to `centre`, which is one, for the par to be in range. That keeps the
    /// searches for a short level short, however large the board.
    fn pick_near(&mut self, board: &Board, centre: Pos) -> Pos {
        let radius = usize::try_from(self.par.end() / 3 + 1).unwrap_or(usize::MAX);
        let mut draw = |middle: usize, len: usize| {
            let first = middle.saturating_sub(radius);
            first + self.random.below(len.min(middle.saturating_add(radius).saturating_add(1)) - first)
        };
        loop {
            let pos = Pos::new(draw(centre.row, board.rows()), draw(centre.col, board.cols()));
            if !board.is_wall(pos) {
                return pos;
            }
        }
    }
}

impl Candidate {
    fn new(board: &Board, setup: Setup) -> Self {
        Self { solver: Solver::new(board).with_memory_budget(0), setup }
    }
}
