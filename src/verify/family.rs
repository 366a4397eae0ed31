//! Random boards of the kinds that expose different bugs.

use crate::board::Board;
use crate::grid::{Direction, Pos, Shape};
use crate::random::Random;

/// A kind of random board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Any of the others, with outlines the most likely.
    #[default]
    Mixed,
    /// Each cell is a wall with the same chance, from none to 40%.
    Scattered,
    /// Overlapping outlines of rectangles: long detours, and real choices between routes.
    Outlines,
    /// One long cycle with a few cells added: the largest answers.
    Rings,
    /// A maze with a few walls knocked out: dead ends and cut vertices.
    Mazes,
    /// Rooms joined by doors one cell wide.
    Rooms,
}

impl Family {
    pub(crate) const PURE: [Self; 5] =
        [Self::Scattered, Self::Outlines, Self::Rings, Self::Mazes, Self::Rooms];

    pub(crate) fn board(self, shape: Shape, random: &mut Random) -> Board {
        let mut canvas = Canvas::new(shape);
        match self {
            Self::Mixed if random.below(4) == 0 => return Self::Outlines.board(shape, random),
            Self::Mixed => return random.pick(&Self::PURE).board(shape, random),
            Self::Scattered => {
                let percent = 10 * random.below(5);
                return Board::with_shape(shape, |_| random.below(100) < percent);
            }
            Self::Outlines => (0..2 + random.below(3)).for_each(|_| canvas.carve_outline(random)),
            Self::Rings if random.below(2) == 0 => canvas.carve_serpentine(),
            Self::Rings => canvas.carve_loop(Pos::new(0, 0), Pos::new(shape.rows() - 1, shape.cols() - 1)),
            Self::Mazes => canvas.carve_maze(random),
            Self::Rooms => canvas.carve_rooms(random),
        }
        for _ in 0..random.below(2 + shape.area() / 12) {
            canvas.carve(Pos::new(random.below(shape.rows()), random.below(shape.cols())));
        }
        canvas.finish()
    }
}

/// One cycle that winds over the whole board.
pub(super) fn serpentine(shape: Shape) -> Board {
    let mut canvas = Canvas::new(shape);
    canvas.carve_serpentine();
    canvas.finish()
}

/// Solid rock, to carve passages in.
struct Canvas {
    shape: Shape,
    is_open: Vec<bool>,
}

impl Canvas {
    fn new(shape: Shape) -> Self {
        Self { shape, is_open: vec![false; shape.area()] }
    }

    fn finish(self) -> Board {
        Board::with_shape(self.shape, |pos| self.is_rock(pos))
    }

    fn is_rock(&self, pos: Pos) -> bool {
        self.shape.cell(pos).is_some_and(|cell| !self.is_open[cell.index()])
    }

    fn carve(&mut self, pos: Pos) {
        if let Some(cell) = self.shape.cell(pos) {
            self.is_open[cell.index()] = true;
        }
    }

    /// Opens the rectangle between two opposite corners.
    fn carve_area(&mut self, one: Pos, other: Pos) {
        for row in one.row.min(other.row)..=one.row.max(other.row) {
            for col in one.col.min(other.col)..=one.col.max(other.col) {
                self.carve(Pos::new(row, col));
            }
        }
    }

    fn carve_loop(&mut self, one: Pos, other: Pos) {
        for corner in [Pos::new(one.row, other.col), Pos::new(other.row, one.col)] {
            self.carve_area(one, corner);
            self.carve_area(corner, other);
        }
    }

    fn carve_outline(&mut self, random: &mut Random) {
        let [one, other] =
            [(); 2].map(|()| Pos::new(random.below(self.shape.rows()), random.below(self.shape.cols())));
        self.carve_loop(one, other);
    }

    /// Down the left edge, and back up in hairpins.
    fn carve_serpentine(&mut self) {
        let (hairpins, right) = ((self.shape.rows() + 1) / 4, self.shape.cols() - 1);
        let (inner, bottom) = (right.min(2), (4 * hairpins).saturating_sub(2));
        let mut corners = vec![Pos::new(0, 0)];
        for top in (0..hairpins).map(|hairpin| 4 * hairpin) {
            corners.extend([Pos::new(top, right), Pos::new(top + 2, right), Pos::new(top + 2, inner)]);
            corners.push(if top + 2 == bottom { Pos::new(bottom, 0) } else { Pos::new(top + 4, inner) });
        }
        corners.push(if hairpins == 0 { Pos::new(0, right) } else { Pos::new(0, 0) });
        corners.windows(2).for_each(|ends| self.carve_area(ends[0], ends[1]));
    }

    fn carve_maze(&mut self, random: &mut Random) {
        let mut trail = vec![Pos::new(0, 0)];
        self.carve(trail[0]);
        while let Some(&pos) = trail.last() {
            let two_on = Direction::ALL.map(|side| pos.step(side).step(side));
            let unvisited: Vec<Pos> = two_on.into_iter().filter(|&next| self.is_rock(next)).collect();
            if unvisited.is_empty() {
                trail.pop();
            } else {
                let next = random.pick(&unvisited);
                self.carve_area(pos, next);
                trail.push(next);
            }
        }
    }

    fn carve_rooms(&mut self, random: &mut Random) {
        let [height, width] = [(); 2].map(|()| 2 + random.below(3));
        for top in (0..self.shape.rows()).step_by(height + 1) {
            for left in (0..self.shape.cols()).step_by(width + 1) {
                self.carve_area(Pos::new(top, left), Pos::new(top + height - 1, left + width - 1));
                let doors = [
                    Pos::new(top + height, left + random.below(width)),
                    Pos::new(top + random.below(height), left + width),
                ];
                doors.into_iter().filter(|_| random.below(5) > 0).for_each(|door| self.carve(door));
            }
        }
    }
}
