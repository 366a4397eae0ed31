//! Levels with several empty cells or targets.
//!
//! The planner is given all the effort that it wants, so its answers are exact and a seed cannot depend on
//! how it works. That is why the sizes and par are limited.

use super::climb::{Miss, Shortfall, WantedPar, Wishes};
use super::dice::Dice;
use crate::board::Board;
use crate::grid::Pos;
use crate::multi::{Planner, Setup};
use crate::solver::Solver;

/// The largest levels whose par is proven quickly.
pub(super) struct ProofLimits {
    pub cells: usize,
    pub par: u64,
}

impl ProofLimits {
    pub const fn with(empties: usize) -> Self {
        let (cells, par) = match empties {
            0 | 1 => (Board::MAX_CELLS, u64::MAX),
            2 => (400, 200),
            3 => (144, 120),
            4 => (100, 80),
            5 => (64, 60),
            6 => (49, 50),
            7 | 8 => (36, 40),
            _ => (25, 40),
        };
        Self { cells, par }
    }
}

/// A plan is charged this plus its moves, for each cell of the board, times the empty cells squared.
const PLAN_WORK: u64 = 8;

pub(super) struct MultiRequest {
    pub par: WantedPar,
    pub empties: usize,
    pub targets: usize,
    pub allows_idle_empties: bool,
}

impl Wishes for MultiRequest {
    type Setup = Setup;

    fn fresh(&self, board: &Board, dice: &mut Dice) -> Setup {
        let start = dice.pick(board, false);
        let others: Vec<Pos> = board.open_positions().filter(|&pos| pos != start).collect();
        let mut distinct = |count: usize| {
            let (mut left, mut picked) = (others.clone(), Vec::new());
            while picked.len() < count && !left.is_empty() {
                picked.push(left.swap_remove(dice.random.below(left.len())));
            }
            picked
        };
        Setup::new(start, distinct(self.empties), distinct(self.targets))
    }

    fn vary(&self, setup: &mut Setup, board: &Board, dice: &mut Dice) {
        let (mut start, mut empties, mut targets) =
            (setup.starts()[0], setup.empties().to_vec(), setup.targets().to_vec());
        let index = dice.random.below(empties.len() + targets.len() + 1);
        match empties.iter_mut().chain(&mut targets).nth(index) {
            Some(cell) => *cell = dice.vary(board, *cell, start),
            None => start = dice.vary(board, start, setup.targets()[0]),
        }
        *setup = Setup::new(start, empties, targets);
    }

    fn judge(&self, solver: &Solver, setup: &Setup) -> Option<(Shortfall, u64)> {
        if (setup.empties().len(), setup.targets().len()) != (self.empties, self.targets) {
            return None;
        }
        let planner = Planner::new(solver).effort(u64::MAX);
        let most = ProofLimits::with(self.empties).par;
        let Some(par) = planner.start(setup).ok()??.prove_up_to(most) else {
            return Some((Shortfall { required: u64::MAX, wished: 0 }, self.plan_work(solver, most)));
        };
        let cells_from_target =
            setup.targets().iter().map(|&target| setup.starts()[0].manhattan(target)).min()?;
        let mut shortfall = self.par.shortfall(par, cells_from_target);
        let mut plans = 1;
        if self.empties > 1 && !self.allows_idle_empties {
            // It takes a plan for each empty cell to tell, so until par is right they all count as idle.
            let mut idle = self.empties as u64;
            if shortfall.required == 0 {
                idle -=
                    setup.empties().iter().filter(|&&empty| planner.needs_empty(setup, empty, par)).count()
                        as u64;
                plans += 1;
            }
            shortfall.required = shortfall.required.saturating_add(idle);
        }
        Some((shortfall, plans * self.plan_work(solver, par)))
    }

    fn miss(&self, solver: &Solver, setup: &Setup, candidates: u64) -> Miss {
        let planning = Planner::new(solver).effort(u64::MAX).start(setup).ok().flatten();
        let par = planning.expect("it was judged").prove_up_to(ProofLimits::with(self.empties).par);
        Miss { par: par.is_none_or(|par| !self.par.range.contains(&par)), regret: false, candidates }
    }
}

impl MultiRequest {
    fn plan_work(&self, solver: &Solver, par: u64) -> u64 {
        (PLAN_WORK + par) * (solver.board().shape().area() * self.empties.pow(2)) as u64
    }
}
