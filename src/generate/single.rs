//! Levels with one empty cell and one target.

use std::ops::RangeInclusive;

use super::climb::{Miss, Shortfall, WantedPar, Wishes, distance_from};
use super::dice::Dice;
use super::rating::par_and_regret;
use crate::board::Board;
use crate::grid::Setup;
use crate::solver::Solver;

pub(super) struct Single {
    pub par: WantedPar,
    pub regret: RangeInclusive<u64>,
}

impl Wishes for Single {
    type Setup = Setup;

    fn fresh(&self, board: &Board, dice: &mut Dice) -> Setup {
        let start = dice.pick(board, false);
        let (mut empty, mut target) = (dice.pick_near(board, start), dice.pick_near(board, start));
        // Where walls are dense, few setups are solvable, but one that takes a single move always is.
        if dice.random.below(2) == 0 {
            empty = dice.neighbour(start);
            target = empty;
        }
        Setup { empty, start, target }
    }

    fn vary(&self, setup: &mut Setup, board: &Board, dice: &mut Dice) {
        match dice.random.below(3) {
            0 => setup.empty = dice.vary(board, setup.empty, setup.start),
            1 => setup.start = dice.vary(board, setup.start, setup.target),
            _ => setup.target = dice.vary(board, setup.target, setup.start),
        }
    }

    fn judge(&self, solver: &Solver, &setup: &Setup) -> Option<(Shortfall, u64)> {
        let (par, regret) = par_and_regret(solver, setup)?;
        let mut shortfall = self.par.shortfall(par, setup.start.manhattan(setup.target));
        // Regret is the rarer quality, so the climb gives up some par to gain it.
        shortfall.required =
            distance_from(&self.regret, regret).saturating_mul(2).saturating_add(shortfall.required);

        // A cell takes longer once the board outgrows the cache: four times as long at a million.
        let area = solver.board().shape().area() as u64;
        let cell_work = u64::from(area.ilog2().max(9) - 6) / 3;
        Some((shortfall, cell_work * area.min(par.saturating_mul(par) / 4)))
    }

    fn miss(&self, solver: &Solver, &setup: &Setup, candidates: u64) -> Miss {
        let (par, regret) = par_and_regret(solver, setup).expect("it was judged");
        Miss { par: !self.par.range.contains(&par), regret: !self.regret.contains(&regret), candidates }
    }
}
