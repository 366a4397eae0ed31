//! Breadth-first search from several sources that start at different distances. A source joins when
//! the wave reaches its distance, so cells are still labelled in order, and each only once.

use super::{Cell, Direction, Distances, Walls};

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
        for (index, &(distance, source)) in sources.iter().enumerate() {
            if distances.improve(source.index(), distance) {
                order.push(source);
            }
            let next_source = sources.get(index + 1).map_or(u64::MAX, |&(distance, _)| distance);
            while let Some(&cell) = order.get(expanded) {
                let Some(distance) = distances.get(cell.index()).filter(|&distance| distance < next_source)
                else {
                    break;
                };
                if cell == goal {
                    return Some(distance);
                }
                expanded += 1;
                let exits = walls.exits(cell);
                Direction::for_each(
                    #[inline(always)]
                    |side| {
                        let next = shape.step(cell, side);
                        if exits.contains(side) && distances.improve(next.index(), distance + 1) {
                            order.push(next);
                        }
                    },
                );
            }
        }
        None
    }

    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u64> {
        self.distances.get(cell.index())
    }
}
