//! Beam search, which soon finds a good plan for a group of chosen tiles, and proves nothing.
//!
//! A layer holds the states after so many slides of those tiles, and only its best few are expanded. So
//! the work is the length of the route times the width.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::expansion::Ground;
use crate::grid::Cell;
use crate::multi::builder::Action;
use crate::multi::tuning::{MAX_GROUP, PATIENCE, SPARE_CHILDREN};

/// A position, by what differs from the one that the beam began with.
///
/// Cells far behind the tiles are forgotten, and count as full. The empty cells that a state believes in
/// are then some of the true ones, so its plan stays legal while its size stays small.
#[derive(Clone)]
pub(super) struct BeamState {
    /// Those of the group that have not yet reached a target.
    pub tiles: SmallVec<[Cell; MAX_GROUP]>,
    /// The cells that are empty now or were at first, but not both.
    pub changes: SmallVec<[Cell; 24]>,
    /// The highest ring that is remembered.
    pub horizon: u32,
    pub moves: u64,
    /// Its last action in the trail. The first state has none.
    pub last_action: Option<u32>,
}

/// A state that has not yet been worked out.
#[derive(Clone)]
pub(super) struct Child {
    /// Its moves, plus the guess at the rest.
    pub rank: u64,
    pub moves: u64,
    pub actions: SmallVec<[Action; 1]>,
    pub parent: Arc<BeamState>,
}

#[derive(Clone)]
pub(super) struct Layer {
    /// Each after a number of its own that breaks ties.
    children: Vec<(u64, Child)>,
    /// No child of a higher rank can be among the best.
    pub cutoff: u64,
}

#[derive(Clone)]
pub(super) struct Beam {
    width: usize,
    /// The one being expanded, best last, and then those after it.
    layers: VecDeque<Layer>,
    /// The states that the first layer may still expand.
    room: usize,
    /// The action of every state expanded, with the number of the one before it.
    trail: Vec<(Action, Option<u32>)>,
    /// By what lies ahead of a state: the fewest moves that reached one like it.
    least_moves: FxHashMap<u64, u64>,
    /// The fewest slides that any state had left, and the layers since that fell.
    least_rings: u64,
    stalled_layers: u32,
    children_made: u64,
    best: Option<BeamState>,
}

impl Beam {
    pub fn new(group: &[Cell], width: usize) -> Self {
        let parent = Arc::new(BeamState {
            tiles: group.into(),
            changes: SmallVec::new(),
            horizon: u32::MAX,
            moves: 0,
            last_action: None,
        });
        let first = Child { rank: 0, moves: 0, actions: SmallVec::new(), parent };
        Self {
            width,
            layers: VecDeque::from([Layer { children: vec![(0, first)], cutoff: u64::MAX }]),
            room: 1,
            trail: Vec::new(),
            least_moves: FxHashMap::default(),
            least_rings: u64::MAX,
            stalled_layers: 0,
            children_made: 0,
            best: None,
        }
    }

    /// Expands one state or begins a layer, and tells whether there is more to do.
    pub fn step(&mut self, ground: &mut Ground<'_>) -> bool {
        match self.layers[0].children.pop() {
            Some((_, child)) if self.room > 0 => self.visit(&child, ground),
            _ => {
                self.layers.pop_front();
                let Some(layer) = self.layers.front_mut() else { return false };
                layer.children.sort_unstable_by_key(|(tie, child)| std::cmp::Reverse((child.rank, *tie)));
                (self.room, self.stalled_layers) = (self.width, self.stalled_layers + 1);
            }
        }
        self.stalled_layers <= PATIENCE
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

    /// The layer that is so many `slides` after the one being expanded.
    pub fn layer(&mut self, slides: usize) -> &mut Layer {
        while self.layers.len() <= slides {
            self.layers.push_back(Layer { children: Vec::new(), cutoff: u64::MAX });
        }
        &mut self.layers[slides]
    }

    pub fn offer(&mut self, slides: usize, child: Child) {
        self.children_made += 1;
        let (tie, most) = (scrambled(self.children_made), self.width.saturating_mul(SPARE_CHILDREN));
        let layer = self.layer(slides);
        layer.children.push((tie, child));
        if layer.children.len() / 2 > most {
            let (_, (_, worst), _) =
                layer.children.select_nth_unstable_by_key(most, |(tie, child)| (child.rank, *tie));
            layer.cutoff = worst.rank;
            layer.children.truncate(most);
        }
    }

    fn visit(&mut self, child: &Child, ground: &mut Ground<'_>) {
        let mut state = ground.state_after(child);
        let rings = ground.rings.sum(&state.tiles);
        if self.best.as_ref().is_some_and(|best| state.moves + rings >= best.moves) {
            return;
        }
        let least = self.least_moves.entry(ground.key(&state)).or_insert(u64::MAX);
        if *least <= state.moves {
            return;
        }
        *least = state.moves;
        for &action in &child.actions {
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
            ground.expand(&Arc::new(state), self);
        }
    }
}

/// A different number for each, with no pattern. It is the finaliser of `SplitMix64`.
#[inline]
pub(super) const fn scrambled(number: u64) -> u64 {
    let mixed = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}
