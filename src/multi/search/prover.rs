//! Raising the lower bound, until it meets a plan.

use std::sync::Arc;

use super::exact::ExactSearch;
use super::order::{self, OrderSearch};
use crate::board::Board;
use crate::multi::Position;
use crate::multi::bound::Sweep;
use crate::multi::builder::PlanBuilder;
use crate::multi::rings::Rings;
use crate::multi::tuning::MAX_ORDER_PIECES;

/// The searches count in 32 bits. No effort could prove a longer plan.
const LONGEST_PROOF: u64 = 1 << 30;

#[derive(Clone)]
pub(crate) struct Prover {
    board: Board,
    opening: Position,
    stage: Stage,
    bound: u64,
    work: u64,
}

#[derive(Clone)]
enum Stage {
    Unstarted(Arc<Rings>),
    /// One chosen tile: first its bound, and then A* with that bound.
    Sweep(Box<Sweep>),
    Exact(Box<ExactSearch>),
    /// Several chosen tiles.
    Order(Box<OrderSearch>),
    Done,
}

impl Prover {
    pub fn new(board: &Board, opening: &Position, rings: Arc<Rings>) -> Self {
        let (tiles, empties) = (opening.tile_cells(), opening.empties.iter().collect::<Vec<_>>());
        let bound = order::lower_bound(board, &rings, tiles, &empties, &mut Vec::new());
        let is_too_large = tiles.len() > 1 && tiles.len() + empties.len() > MAX_ORDER_PIECES;
        let stage = if is_too_large { Stage::Done } else { Stage::Unstarted(rings) };
        Self { board: board.clone(), opening: opening.clone(), stage, bound, work: 0 }
    }

    /// No plan is shorter than both this and the limit of the last step.
    pub const fn bound(&self) -> u64 {
        self.bound
    }

    pub const fn work(&self) -> u64 {
        self.work
    }

    /// Whether all that is left is A*, which raises the bound a move at a time.
    pub const fn is_searching(&self) -> bool {
        matches!(self.stage, Stage::Exact(_) | Stage::Order(_))
    }

    pub const fn can_go_on(&self) -> bool {
        !matches!(self.stage, Stage::Done) && self.bound < LONGEST_PROOF
    }

    /// Takes one step. That may find the shortest plan, if it has under `limit` moves.
    pub fn step(&mut self, limit: u64) -> Option<PlanBuilder> {
        let (board, opening, limit) = (&self.board, &self.opening, limit.min(LONGEST_PROOF) as u32);
        let (bound, plan) = match &mut self.stage {
            Stage::Sweep(sweep) if !sweep.is_done() => {
                self.work += sweep.step();
                (sweep.bound_so_far(), None)
            }
            Stage::Exact(search) => {
                let plan = search.step(limit, &mut self.work);
                (search.bound(), plan)
            }
            Stage::Order(search) => {
                let plan = search.step(limit, &mut self.work);
                (search.bound(), plan)
            }
            stage => {
                *stage = match (std::mem::replace(stage, Stage::Done), opening.tile_cells()) {
                    (Stage::Unstarted(rings), &[tile]) => {
                        Stage::Sweep(Sweep::new(board, &opening.empties, tile, rings).into())
                    }
                    (Stage::Unstarted(rings), _) => {
                        Stage::Order(OrderSearch::new(board, opening, rings).into())
                    }
                    (Stage::Sweep(sweep), _) => {
                        Stage::Exact(ExactSearch::new(board, opening, sweep.finish()).into())
                    }
                    _ => Stage::Done,
                };
                (0, None)
            }
        };
        self.bound = self.bound.max(bound.into());
        plan
    }
}
