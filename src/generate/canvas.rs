//! Solid rock, and the shapes that can be carved in it.

use crate::board::Board;
use crate::grid::{Direction, Pos, Shape};

/// Draws a number below the one given.
pub(super) type Draw<'a> = &'a mut dyn FnMut(usize) -> usize;

pub(super) struct Canvas {
    shape: Shape,
    /// By cell.
    is_open: Vec<bool>,
}

impl Canvas {
    pub fn new(shape: Shape) -> Self {
        Self { shape, is_open: vec![false; shape.area()] }
    }

    pub fn finish(&self) -> Board {
        Board::with_shape(self.shape, |pos| self.is_rock(pos))
    }

    fn is_rock(&self, pos: Pos) -> bool {
        self.shape.cell(pos).is_some_and(|cell| !self.is_open[cell.index()])
    }

    /// Off the canvas, it does nothing.
    pub fn carve(&mut self, pos: Pos) {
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

    /// Opens the outline of that rectangle.
    pub fn carve_outline(&mut self, one: Pos, other: Pos) {
        for corner in [Pos::new(one.row, other.col), Pos::new(other.row, one.col)] {
            self.carve_area(one, corner);
            self.carve_area(corner, other);
        }
    }

    /// One cycle: in hairpins whose corridors are `pitch` rows apart, and back up the left edge.
    pub fn carve_serpentine(&mut self, pitch: usize) {
        let (hairpins, right) = (self.shape.rows().div_ceil(pitch) / 2, self.shape.cols() - 1);
        let mut corners = vec![Pos::new(0, 0), Pos::new(0, right)];
        for hairpin in 1..=hairpins {
            let (row, inner) = ((2 * hairpin - 1) * pitch, right.min(2));
            corners.push(Pos::new(row, right));
            if hairpin < hairpins {
                corners.extend([
                    Pos::new(row, inner),
                    Pos::new(row + pitch, inner),
                    Pos::new(row + pitch, right),
                ]);
            } else {
                corners.extend([Pos::new(row, 0), Pos::new(0, 0)]);
            }
        }
        corners.windows(2).for_each(|ends| self.carve_area(ends[0], ends[1]));
    }

    /// A depth-first maze, with this percentage of its inner walls knocked out.
    pub fn carve_maze(&mut self, percent_knocked_out: usize, draw: Draw<'_>) {
        let mut trail = vec![Pos::new(0, 0)];
        self.carve(trail[0]);
        while let Some(&pos) = trail.last() {
            let two_on = Direction::ALL.into_iter().filter_map(|side| pos.neighbor(side)?.neighbor(side));
            let unvisited: Vec<Pos> = two_on.filter(|&next| self.is_rock(next)).collect();
            if unvisited.is_empty() {
                trail.pop();
            } else {
                let next = unvisited[draw(unvisited.len())];
                self.carve_area(pos, next);
                trail.push(next);
            }
        }
        for row in 0..self.shape.rows() - 1 + self.shape.rows() % 2 {
            for col in (1 - row % 2..self.shape.cols() - 1 + self.shape.cols() % 2).step_by(2) {
                if draw(100) < percent_knocked_out {
                    self.carve(Pos::new(row, col));
                }
            }
        }
    }

    /// Rooms of one size. Four in five of the walls between them have a door.
    pub fn carve_rooms(&mut self, height: usize, width: usize, draw: Draw<'_>) {
        for top in (0..self.shape.rows()).step_by(height + 1) {
            for left in (0..self.shape.cols()).step_by(width + 1) {
                self.carve_area(Pos::new(top, left), Pos::new(top + height - 1, left + width - 1));
                let doors =
                    [Pos::new(top + height, left + draw(width)), Pos::new(top + draw(height), left + width)];
                doors.into_iter().filter(|_| draw(5) > 0).for_each(|door| self.carve(door));
            }
        }
    }
}
