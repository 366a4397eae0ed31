//! The exact search for one chosen tile: A* over [states](State), with partial expansion (Yoshizumi, Miura
//! and Ishida, 2000). A state offers its actions a few at a time, since a store has thousands.
//!
//! When the tile is about to slide into a *door*, every other move can be put off until afterwards, unless it touches
//! the door. That leaves two actions. Some empty cell walks to the door and the tile slides, or one is *sent ahead*
//! through the door.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bound::LowerBound;
use super::state::State;
use super::successors::{Offer, Successors};
use super::walks::Paused;
use crate::graph::BucketQueue;
use crate::grid::Cell;
use crate::multi::search::builder::{Action, PlanBuilder};
use crate::multi::search::problem::Problem;
use crate::multi::search::sharded::ShardedMap;
use crate::multi::search::tuning::{
    FEW_EMPTIES_OFFERS, FIRST_OFFERS, OFFER_WORK, PIECE_WORK, RIVALS, STATE_WORK,
};

/// What waits its turn in the queue.
#[derive(Clone, Copy)]
struct Task {
    /// No plan through it is shorter.
    bound: u32,
    /// The number of a state that was admitted.
    parent: u32,
    /// An action to take from there, with the moves from the opening. `None` asks for more offers.
    action: Option<(Action, u32)>,
}

#[derive(Clone)]
struct Admitted {
    state: State,
    moves: u32,
    /// What led here.
    task: Task,
    /// It has offered every action whose bound is below this.
    offered: u32,
}

#[derive(Clone)]
pub(super) struct ExactSearch {
    problem: Arc<Problem>,
    successors: Successors,
    /// A state first offers only the actions that raise the bound by less than this.
    first_offers: u32,
    bound: u32,
    queue: BucketQueue<Task>,
    admitted: Vec<Admitted>,
    /// By the hash of a state: the number of its cheapest admission. If two share a hash, one is only searched again.
    cheapest: ShardedMap<u32>,
    /// By the cell of the tile: the moves and the numbers of the cheapest states admitted, in order.
    rivals: FxHashMap<Cell, Vec<(u32, u32)>>,
    offers: Vec<Offer>,
}

impl ExactSearch {
    pub fn new(problem: Arc<Problem>, estimate: Arc<LowerBound>) -> Self {
        let (mut queue, task) = (BucketQueue::default(), Task { bound: 0, parent: 0, action: None });
        queue.push(0, task);
        let state = State::opening(problem.opening.first_cell());
        Self {
            successors: Successors::new(problem.clone(), estimate),
            first_offers: FIRST_OFFERS.max(FEW_EMPTIES_OFFERS / problem.opening.empties.len() as u32),
            bound: 0,
            queue,
            admitted: vec![Admitted { state, moves: 0, task, offered: 0 }],
            cheapest: ShardedMap::new(),
            rivals: FxHashMap::default(),
            offers: Vec::new(),
            problem,
        }
    }

    pub const fn bound(&self) -> u32 {
        self.bound
    }

    /// Does the next task. That may find the shortest plan, if it has under `limit` moves.
    pub fn tick(&mut self, limit: u32, work: &mut u64) -> Option<PlanBuilder> {
        let Some(task) = self.queue.pop().filter(|task| task.bound < limit) else {
            self.bound = limit;
            return None;
        };
        self.bound = task.bound;
        let outcome = match task.action {
            None => self.offer_more(task.parent, limit),
            Some((action, _)) if self.is_last(action) => return Some(self.plan_to(task)),
            Some((action, moves)) => self.admit(task, action, moves),
        };
        if outcome.is_err() {
            self.push(task);
        }
        *work += self.successors.take_work();
        None
    }

    fn push(&mut self, task: Task) {
        self.queue.push(task.bound.into(), task);
    }

    fn is_last(&self, action: Action) -> bool {
        self.problem.opening.targets.contains(action.to)
            && action.to == self.problem.board.shape().beside(action.tile, action.side)
    }

    /// Takes `action`, and keeps the state unless a cheaper one is as good.
    fn admit(&mut self, task: Task, action: Action, moves: u32) -> Result<(), Paused> {
        let state = self.admitted[task.parent as usize].state.after(action, self.problem.board.shape());
        self.successors.charge(STATE_WORK + PIECE_WORK * state.changes.len() as u64);
        let hash = state.hash();
        let earlier = self.cheapest.get(hash).map(|&number| &self.admitted[number as usize]);
        if earlier.is_some_and(|earlier| earlier.moves <= moves && earlier.state == state)
            || self.is_dominated(&state, moves)?
        {
            return Ok(());
        }
        let number = self.admitted.len() as u32;
        self.cheapest.insert(hash, number);
        if state.aim.is_none() {
            let rivals = self.rivals.entry(state.tile).or_default();
            rivals.insert(rivals.partition_point(|&(other, _)| other <= moves), (moves, number));
            rivals.truncate(RIVALS);
        }
        self.admitted.push(Admitted { state, moves, task, offered: 0 });
        self.push(Task { bound: task.bound, parent: number, action: None });
        Ok(())
    }

    /// Whether a cheaper state can be turned into this one for the difference in moves.
    fn is_dominated(&mut self, state: &State, moves: u32) -> Result<bool, Paused> {
        let Some(rivals) = self.rivals.get(&state.tile) else { return Ok(false) };
        // A state with an `aim` lies halfway through an action: an empty cell has gone ahead, and the tile has yet to
        // slide. The best plan from a rival may pass through this very state, at just the same cost:
        //
        //     rival, 5 moves  --2 moves send an empty cell ahead-->  this state, 7 moves
        //
        // Dropping it for that rival would lose the plan, so here the rival must be strictly cheaper.
        let moves = moves - u32::from(state.aim.is_some());
        self.successors.in_state(state, |successors| {
            for &(rival_moves, number) in rivals.iter().take_while(|&&(rival_moves, _)| rival_moves < moves) {
                if successors.can_become(&self.admitted[number as usize].state, state, moves - rival_moves)? {
                    return Ok(true);
                }
            }
            Ok(false)
        })
    }

    /// Queues the next best actions of an admitted state. Each time it looks twice as far.
    fn offer_more(&mut self, parent: u32, limit: u32) -> Result<(), Paused> {
        let Admitted { ref state, moves: so_far, task, offered } = self.admitted[parent as usize];
        let ceiling = limit.min(self.bound + self.first_offers.max(self.bound - task.bound));
        self.offers.clear();
        self.successors
            .in_state(state, |successors| successors.offer(state, ceiling - so_far, &mut self.offers))?;
        self.successors.charge(STATE_WORK + OFFER_WORK * self.offers.len() as u64);

        self.admitted[parent as usize].offered = ceiling;
        if ceiling < limit {
            self.push(Task { bound: ceiling, parent, action: None });
        }
        for &Offer { action, moves, then } in &self.offers {
            let total = so_far + moves + then;
            if (offered..ceiling).contains(&total) {
                let bound = self.bound.max(total);
                self.queue.push(bound.into(), Task { bound, parent, action: Some((action, so_far + moves)) });
            }
        }
        Ok(())
    }

    fn plan_to(&self, mut task: Task) -> PlanBuilder {
        let mut actions = Vec::new();
        while let Some((action, _)) = task.action {
            actions.push(action);
            task = self.admitted[task.parent as usize].task;
        }
        let mut plan = self.problem.blank_plan();
        for action in actions.into_iter().rev() {
            plan.take(action);
        }
        plan
    }
}
