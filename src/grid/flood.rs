//! Breadth-first search from several sources that start at different distances. A source joins when
//! the wave reaches its distance, so cells are still marked in order, and each only once.

use smallvec::SmallVec;

use super::{Cell, Direction, Distances, Pos, Walls};

#[derive(Clone, Debug, Default)]
pub(crate) struct Flood {
    distances: Distances,
    /// The marked cells, nearest first.
    order: Vec<Cell>,
    blocked: SmallVec<[Cell; 4]>,
}

impl Flood {
    /// Marks cells with their distance from the `sources`, which are sorted by distance, without
    /// passing `blocked`. Stops at `goal`, and returns its distance; every nearer cell is marked by then.
    pub fn run(
        &mut self,
        walls: &Walls,
        sources: &[(u64, Cell)],
        blocked: &[Cell],
        goal: Cell,
    ) -> Option<u64> {
        self.spread(walls, sources, blocked, |cell, _| cell == goal).and_then(|goal| self.distance(goal))
    }

    /// Marks all that `source` reaches.
    pub fn fill(&mut self, walls: &Walls, source: Cell, blocked: &[Cell]) {
        self.find(walls, source, blocked, |_| false);
    }

    /// Marks all that any of `sources` reaches, with its distance from the nearest.
    pub fn fill_from_all(&mut self, walls: &Walls, sources: impl Iterator<Item = Cell>) {
        let sources: Vec<(u64, Cell)> = sources.map(|cell| (0, cell)).collect();
        self.spread(walls, &sources, &[], |_, _| false);
    }

    /// The cell nearest to `source` that `is_wanted`.
    pub fn find(
        &mut self,
        walls: &Walls,
        source: Cell,
        blocked: &[Cell],
        mut is_wanted: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        self.spread(walls, &[(0, source)], blocked, |cell, _| is_wanted(cell))
    }

    /// The slides that take an empty cell from `cell` back to a source at distance 0, each as a tile and its
    /// direction. That is the first of Up, Down, Left and Right that does.
    pub fn way_back(&self, walls: &Walls, mut cell: Cell) -> Vec<(Pos, Direction)> {
        let (shape, origins, mut slides) =
            (walls.shape(), Direction::ALL.map(Direction::opposite), Vec::new());
        for nearer in (0..self.distance(cell).unwrap_or(0)).rev() {
            let leads_back = |side: &Direction| {
                let next = shape.beside(cell, *side);
                walls.exits(cell).contains(*side)
                    && !self.blocked.contains(&next)
                    && self.distance(next) == Some(nearer)
            };
            let side = origins.into_iter().find(leads_back).expect("the flood came here");
            cell = shape.beside(cell, side);
            slides.push((shape.pos(cell), side.opposite()));
        }
        slides
    }

    /// The number of marked cells.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// The marked cells with their distances, nearest first.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.order.iter().filter_map(|&cell| Some((cell, self.distance(cell)?)))
    }

    /// As [`Self::run`], up to the first cell that `is_goal`, which gets each cell with its distance. The
    /// distances of `blocked` are meaningless.
    #[inline]
    pub fn spread(
        &mut self,
        walls: &Walls,
        sources: &[(u64, Cell)],
        blocked: &[Cell],
        mut is_goal: impl FnMut(Cell, u64) -> bool,
    ) -> Option<Cell> {
        self.blocked.clear();
        self.blocked.extend_from_slice(blocked);
        let Self { distances, order, .. } = self;
        let shape = *walls.shape();
        distances.reset(shape.area());
        order.clear();

        for cell in blocked {
            distances.improve(cell.index(), 0);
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
                if is_goal(cell, distance) {
                    return Some(cell);
                }
                expanded += 1;
                let exits = walls.exits(cell);
                Direction::for_each(
                    #[inline(always)]
                    |side| {
                        let next = shape.beside(cell, side);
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

    pub fn heap_bytes(&self) -> usize {
        self.distances.heap_bytes() + self.order.capacity() * size_of::<Cell>()
    }
}
