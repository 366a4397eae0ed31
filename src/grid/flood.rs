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
    /// passing `blocked`, whose own label is meaningless. Stops at `goal`; every nearer cell is labelled
    /// by then.
    pub fn run(
        &mut self,
        walls: &Walls,
        sources: &[(u64, Cell)],
        blocked: Option<Cell>,
        goal: Cell,
    ) -> Option<u64> {
        let Self { distances, order } = self;
        let shape = *walls.shape();
        distances.reset(shape.area());
        order.clear();

        if let Some(blocked) = blocked {
            distances.improve(blocked.index(), 0);
        }
        let mut expanded = 0;
        for (index, &(mut level, source)) in sources.iter().enumerate() {
            if distances.improve(source.index(), level) {
                order.push(source);
            }
            let next_source = sources.get(index + 1).map_or(u64::MAX, |&(level, _)| level);
            while level < next_source && expanded < order.len() {
                level += 1;
                for index in std::mem::replace(&mut expanded, order.len())..order.len() {
                    let cell = order[index];
                    if cell == goal {
                        return Some(level - 1);
                    }
                    for side in walls.exits(cell) {
                        let next = shape.step(cell, side);
                        if distances.improve(next.index(), level) {
                            order.push(next);
                        }
                    }
                }
            }
        }
        None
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
