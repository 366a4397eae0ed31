use smallvec::SmallVec;

use crate::grid::{Cell, Direction, Shape};
use crate::multi::search::builder::Action;
use crate::multi::search::sharded::{hash_of, scrambled};

/// A position as the exact search keeps it: by what differs from the opening, since most empty cells of a large
/// board never move.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct State {
    pub tile: Cell,
    /// The side that the tile must leave by next, since an empty cell was sent ahead through it.
    pub aim: Option<Direction>,
    /// In order: the cells that are empty now or were at the opening, but not both.
    pub changes: SmallVec<[Cell; 8]>,
}

impl State {
    pub fn opening(tile: Cell) -> Self {
        Self { tile, aim: None, changes: SmallVec::new() }
    }

    pub fn hash(&self) -> u64 {
        let aim = self.aim.map_or(4, Direction::index);
        hash_of(scrambled((5 * self.tile.index() + aim) as u64), &self.changes)
    }

    pub fn after(&self, action: Action, shape: &Shape) -> Self {
        let mut next =
            Self { tile: self.tile, aim: Some(action.side), changes: SmallVec::from_slice(&self.changes) };
        next.flip(action.from);
        if action.to == shape.beside(self.tile, action.side) {
            next.flip(self.tile);
            (next.tile, next.aim) = (action.to, None);
        } else {
            next.flip(action.to);
        }
        next
    }

    /// The cells that are empty in just one of the two states.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        let (mut ours, mut theirs) = (&self.changes[..], &other.changes[..]);
        std::iter::from_fn(move || {
            while !ours.is_empty() && ours.first() == theirs.first() {
                (ours, theirs) = (&ours[1..], &theirs[1..]);
            }
            let is_ours = theirs.first().is_none_or(|their| ours.first().is_some_and(|our| our < their));
            let earlier = if is_ours { &mut ours } else { &mut theirs };
            let (&cell, rest) = earlier.split_first()?;
            *earlier = rest;
            Some(cell)
        })
    }

    fn flip(&mut self, cell: Cell) {
        match self.changes.binary_search(&cell) {
            Ok(index) => drop(self.changes.remove(index)),
            Err(index) => self.changes.insert(index, cell),
        }
    }
}
