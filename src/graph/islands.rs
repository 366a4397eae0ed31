//! Wall islands: walls joined by a side or a corner. All that touch the border form one island.

use crate::grid::{Direction, Pos, Shape, Walls};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Island(u32);

impl Island {
    const BORDER: Self = Self(0);
    const NONE: Self = Self(u32::MAX);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct Islands {
    shape: Shape,
    of_cell: Vec<Island>,
    count: u32,
}

impl Islands {
    pub fn new(walls: &Walls) -> Self {
        let shape = *walls.shape();
        let mut islands = Self { shape, of_cell: vec![Island::NONE; shape.area()], count: 1 };
        let mut stack = Vec::new();
        let on_border = |pos: &Pos| {
            pos.row == 0 || pos.col == 0 || pos.row + 1 == shape.rows() || pos.col + 1 == shape.cols()
        };
        shape.positions().filter(on_border).for_each(|pos| {
            islands.fill(walls, pos, Island::BORDER, &mut stack);
        });
        shape.positions().for_each(|pos| {
            islands.count += u32::from(islands.fill(walls, pos, Island(islands.count), &mut stack));
        });
        islands
    }

    /// If `seed` is a wall with no island yet, labels its island and returns true.
    #[inline]
    fn fill(&mut self, walls: &Walls, seed: Pos, island: Island, stack: &mut Vec<Pos>) -> bool {
        let mut claim = |pos| {
            let cell = self.shape.cell(pos);
            let unlabelled =
                cell.filter(|&cell| !walls.is_open(cell) && self.of_cell[cell.index()] == Island::NONE);
            unlabelled.map(|cell| self.of_cell[cell.index()] = island).is_some()
        };
        if !claim(seed) {
            return false;
        }
        stack.push(seed);
        while let Some(pos) = stack.pop() {
            stack.extend(surroundings(pos).filter(|&next| claim(next)));
        }
        true
    }

    pub const fn count(&self) -> usize {
        self.count as usize
    }

    /// The island that borders the clockwise flank of the edge on `side` of `pos`.
    pub fn flanking(&self, pos: Pos, side: Direction) -> Option<Island> {
        let beside = pos.step(side.clockwise());
        self.at(beside).or_else(|| self.at(beside.step(side)))
    }

    pub fn touches(&self, pos: Pos, island: Island) -> bool {
        surroundings(pos).any(|next| self.at(next) == Some(island))
    }

    fn at(&self, pos: Pos) -> Option<Island> {
        let island = self.shape.cell(pos).map_or(Island::BORDER, |cell| self.of_cell[cell.index()]);
        (island != Island::NONE).then_some(island)
    }
}

/// The eight neighbours of `pos`.
#[inline]
fn surroundings(pos: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().flat_map(move |side| [pos.step(side), pos.step(side).step(side.clockwise())])
}
