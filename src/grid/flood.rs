//! Breadth-first search from several sources that start at different distances. A source joins when
//! the wave reaches its distance, so cells are still labelled in order, and each only once.

use super::{Cell, Distances, Walls};

#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    distances: Distances,
    /// The labelled cells, nearest first.
    order: Vec<Cell>,
}

impl Flood {
    /// Labels cells with their distance from the `sources`, which are sorted by distance, without
    /// passing `blocked`. Stops at `goal`; every nearer cell is labelled by then.
    pub fn run(
        &mut self,
        walls: &Walls,
        sources: &[(u64, Cell)],
        blocked: Option<Cell>,
        goal: Cell,
    ) -> Option<u64> {
        let Self { distances, order } = self;
        let shape = walls.shape();
        distances.reset(shape.area());
        order.clear();
        let mut sources = sources.iter().peekable();
        let (mut expanded, mut level) = (0, 0);
        loop {
            if expanded == order.len() {
                level = sources.peek()?.0;
            }
            while let Some(&(_, cell)) = sources.next_if(|source| source.0 == level) {
                if distances.improve(cell.index(), level) {
                    order.push(cell);
                }
            }
            if let Some(distance) = distances.get(goal.index()) {
                return Some(distance);
            }
            level += 1;
            let wave = expanded..order.len();
            expanded = wave.end;
            for index in wave {
                let cell = order[index];
                for side in walls.exits(cell) {
                    let next = shape.step(cell, side);
                    if Some(next) != blocked && distances.improve(next.index(), level) {
                        order.push(next);
                    }
                }
            }
        }
    }

    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u64> {
        self.distances.get(cell.index())
    }

    /// The labelled cells, nearest first.
    pub fn order(&self) -> &[Cell] {
        &self.order
    }
}
