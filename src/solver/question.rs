use crate::graph::Onward;
use crate::grid::{Cell, Direction, Sides, Walls};

/// A position that is solvable and not yet won.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub empty: Cell,
    pub tile: Cell,
    pub target: Cell,
    /// The sides of the tile that the empty cell can reach.
    pub departures: Sides,
}

impl Question {
    /// The directions that lower the position's `distance`. `distance_from` gives the distance with the
    /// empty cell elsewhere, at least where that is less.
    #[inline]
    pub fn descents(
        self,
        walls: &Walls,
        onward: &Onward,
        distance: u64,
        distance_from: impl Fn(Cell) -> Option<u64>,
    ) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |direction| {
            if !walls.exits(self.empty).contains(direction.opposite()) {
                return false;
            }
            let origin = walls.shape().beside(self.empty, direction.opposite());
            if origin == self.tile {
                onward[direction.index()] == distance
            } else {
                distance_from(origin) == Some(distance - 1)
            }
        })
    }
}
