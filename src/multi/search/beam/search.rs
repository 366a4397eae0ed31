//! Beam search, which soon finds a good plan for a group of chosen tiles, and proves nothing.
//!
//! A layer holds the states after so many slides of those tiles, and only its best few are expanded. So
//! the work is the length of the route times the width.

use std::sync::Arc;

use smallvec::SmallVec;

use super::expansion::Ground;
use super::layers::{BeamState, Child, NextLayer};
use crate::grid::Cell;
use crate::multi::search::builder::Action;
use crate::multi::search::sharded::ShardedMap;
use crate::multi::search::tuning::PATIENCE;

#[derive(Clone)]
pub(super) struct Beam {
    width: usize,
    /// The opening, until it has been expanded.
    root: Option<BeamState>,
    /// The layer being expanded, best last, and how many more of its states may be.
    layer: Vec<(u64, Child)>,
    room: usize,
    next: NextLayer,
    /// The action of every state expanded, with the number of the one before it.
    trail: Vec<(Action, Option<u32>)>,
    /// By what lies ahead of a state: the fewest moves that reached one like it.
    least_moves: ShardedMap<u64>,
    /// The fewest slides that any state had left, and the layers since that fell.
    least_rings: u64,
    stalled_layers: u32,
    best: Option<BeamState>,
}

impl Beam {
    pub fn new(group: &[Cell], width: usize) -> Self {
        let root = BeamState {
            tiles: group.into(),
            changes: SmallVec::new(),
            horizon: u32::MAX,
            moves: 0,
            last_action: None,
        };
        Self {
            width,
            root: Some(root),
            layer: Vec::new(),
            room: 1,
            next: NextLayer::new(width),
            trail: Vec::new(),
            least_moves: ShardedMap::new(),
            least_rings: u64::MAX,
            stalled_layers: 0,
            best: None,
        }
    }

    /// Expands one state or begins a layer, and tells whether there is more to do.
    pub fn tick(&mut self, ground: &mut Ground<'_>) -> bool {
        if let Some(root) = self.root.take() {
            self.visit(root, None, ground);
            return true;
        }
        match self.layer.pop() {
            Some((_, child)) if self.room > 0 => {
                self.visit(ground.state_after(&child), Some(child.action), ground);
            }
            _ => {
                self.layer = self.next.take();
                // A wide layer outgrows the caches, so each of its children costs more.
                *ground.work += self.layer.len() as u64 * u64::from(self.width.ilog2()).pow(2) / 4;
                (self.room, self.stalled_layers) = (self.width, self.stalled_layers + 1);
                return !self.layer.is_empty() && self.stalled_layers <= PATIENCE;
            }
        }
        true
    }

    /// The actions of the shortest plan found.
    pub fn plan(&self) -> Option<Vec<Action>> {
        let (mut actions, mut number) = (Vec::new(), self.best.as_ref()?.last_action);
        while let Some((action, earlier)) = number.map(|number| self.trail[number as usize]) {
            actions.push(action);
            number = earlier;
        }
        actions.reverse();
        Some(actions)
    }

    /// Expands the `state` that `action` led to, unless it is no use.
    fn visit(&mut self, mut state: BeamState, action: Option<Action>, ground: &mut Ground<'_>) {
        let (rings, key) = (ground.rings.sum(&state.tiles), ground.key(&state));
        let is_too_long = self.best.as_ref().is_some_and(|best| state.moves + rings >= best.moves);
        if is_too_long || self.least_moves.get(key).is_some_and(|&least| least <= state.moves) {
            return;
        }
        self.least_moves.insert(key, state.moves);
        if let Some(action) = action {
            self.trail.push((action, state.last_action));
            state.last_action = Some(self.trail.len() as u32 - 1);
        }
        if rings < self.least_rings {
            (self.least_rings, self.stalled_layers) = (rings, 0);
        }
        if state.tiles.is_empty() {
            self.best = Some(state);
        } else {
            self.room -= 1;
            ground.expand(&Arc::new(state), &mut self.next);
        }
    }
}
