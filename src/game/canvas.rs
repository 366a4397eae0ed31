//! Solid rock, and the shapes that can be carved in it. The tests build their boards with this too, so
//! it uses nothing but the public API.

use super::{Board, BoardError, Direction, Pos};

/// Draws a number below the one given.
pub type Draw<'a> = &'a mut dyn FnMut(usize) -> usize;

pub struct Canvas {
    rows: usize,
    cols: usize,
    is_open: Vec<bool>,
}

impl Canvas {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, is_open: vec![false; rows * cols] }
    }

    pub fn finish(&self) -> Result<Board, BoardError> {
        Board::from_fn(self.rows, self.cols, |pos| self.is_rock(pos))
    }

    fn index(&self, pos: Pos) -> Option<usize> {
        (pos.row < self.rows && pos.col < self.cols).then(|| pos.row * self.cols + pos.col)
    }

    fn is_rock(&self, pos: Pos) -> bool {
        self.index(pos).is_some_and(|index| !self.is_open[index])
    }

    /// Off the canvas, it does nothing.
    pub fn carve(&mut self, pos: Pos) {
        if let Some(index) = self.index(pos) {
            self.is_open[index] = true;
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

    /// One cycle: in hairpins whose lanes are `pitch` rows apart, and back up the left edge.
    pub fn carve_serpentine(&mut self, pitch: usize) {
        let (hairpins, right) = (self.rows.div_ceil(pitch) / 2, self.cols - 1);
        let mut corners = vec![Pos::new(0, 0), Pos::new(0, right)];
        for hairpin in 1..=hairpins {
            let (lane, inner) = ((2 * hairpin - 1) * pitch, right.min(2));
            corners.push(Pos::new(lane, right));
            if hairpin < hairpins {
                corners.extend([
                    Pos::new(lane, inner),
                    Pos::new(lane + pitch, inner),
                    Pos::new(lane + pitch, right),
                ]);
            } else {
                corners.extend([Pos::new(lane, 0), Pos::new(0, 0)]);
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
        for row in 0..self.rows - 1 + self.rows % 2 {
            for col in (1 - row % 2..self.cols - 1 + self.cols % 2).step_by(2) {
                if draw(100) < percent_knocked_out {
                    self.carve(Pos::new(row, col));
                }
            }
        }
    }

    /// Rooms of one size. Four in five of the walls between them have a door.
    pub fn carve_rooms(&mut self, height: usize, width: usize, draw: Draw<'_>) {
        for top in (0..self.rows).step_by(height + 1) {
            for left in (0..self.cols).step_by(width + 1) {
                self.carve_area(Pos::new(top, left), Pos::new(top + height - 1, left + width - 1));
                let doors =
                    [Pos::new(top + height, left + draw(width)), Pos::new(top + draw(height), left + width)];
                doors.into_iter().filter(|_| draw(5) > 0).for_each(|door| self.carve(door));
            }
        }
    }
}
