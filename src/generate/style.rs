//! The boards of generated levels. A seed must give the same board for ever, so nothing here may change
//! what it draws, or in what order.

use super::canvas::Canvas;
use crate::board::Board;
use crate::grid::{Cell, Direction, Flood, Marks, Pos, Shape};
use crate::random::Random;

/// How the walls of a generated level are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Walls here and there, as many as the [wall share](crate::Generator::wall_share) asks for.
    #[default]
    Scattered,
    /// Rooms joined by doors one cell wide.
    Rooms,
    /// Overlapping outlines of rectangles: long detours, and real choices between routes.
    Outlines,
    /// One long cycle, or several one inside another, with a few short cuts: the longest levels.
    Rings,
    /// A maze with enough walls knocked out for the tile to get about.
    Mazes,
}

/// A symmetry of the walls of a generated level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// None is asked for.
    #[default]
    None,
    /// The right half mirrors the left.
    Mirror,
    /// The board looks the same after a half turn.
    Rotation,
    /// The board is mirrored both from left to right and from top to bottom.
    Both,
}

impl Symmetry {
    /// The cells that must be like `pos`, itself included. Some may repeat.
    pub(super) fn orbit(self, shape: &Shape, pos: Pos) -> [Pos; 4] {
        let turned = Pos::new(shape.rows() - 1 - pos.row, shape.cols() - 1 - pos.col);
        let (mirrored, flipped) = (Pos::new(pos.row, turned.col), Pos::new(turned.row, pos.col));
        match self {
            Self::None => [pos; 4],
            Self::Mirror => [pos, pos, mirrored, mirrored],
            Self::Rotation => [pos, pos, turned, turned],
            Self::Both => [pos, mirrored, flipped, turned],
        }
    }

    /// Makes `pos` and its like walls or open.
    pub(super) fn set(self, board: &mut Board, pos: Pos, is_wall: bool) {
        for pos in self.orbit(board.shape(), pos) {
            board.set_wall(pos, is_wall).expect("the images of a cell are on the board");
        }
    }
}

impl Style {
    /// A board in this style, perhaps with sealed pockets. Only a scattered one has just `walls` walls.
    pub(crate) fn sketch(self, shape: Shape, mut walls: usize, random: &mut Random) -> Board {
        let (rows, cols) = (shape.rows(), shape.cols());
        let (mut canvas, draw) = (Canvas::new(shape), &mut |bound| random.below(bound));
        match self {
            Self::Scattered => {
                let mut cells = shape.area();
                return Board::with_shape(shape, |_| {
                    let is_wall = draw(cells) < walls;
                    (cells, walls) = (cells - 1, walls - usize::from(is_wall));
                    is_wall
                });
            }
            Self::Rooms => canvas.carve_rooms(2 + draw(3), 2 + draw(3), draw),
            Self::Mazes => canvas.carve_maze(30, draw),
            Self::Outlines => {
                for _ in 0..2 + draw(3) + rows.min(cols) / 6 {
                    let [one, other] = [(); 2].map(|()| Pos::new(draw(rows), draw(cols)));
                    canvas.carve_outline(one, other);
                }
            }
            Self::Rings => {
                let pitch = 2 + draw(2);
                if draw(2) == 0 {
                    canvas.carve_serpentine(pitch);
                } else {
                    for depth in (0..rows.min(cols).div_ceil(2)).step_by(2) {
                        let far_corner = Pos::new(rows - 1 - depth, cols - 1 - depth);
                        canvas.carve_outline(Pos::new(depth, depth), far_corner);
                    }
                }
                for _ in 0..=draw(2 + rows.min(cols)) {
                    canvas.carve(Pos::new(draw(rows), draw(cols)));
                }
            }
        }
        canvas.finish()
    }

    /// A board of at least two open cells, all connected. With a symmetry, `walls` is only nearly met.
    pub(super) fn board(self, shape: Shape, walls: usize, symmetry: Symmetry, random: &mut Random) -> Board {
        let sketch = self.sketch(shape, walls, random);
        let mut board = Board::with_shape(shape, |pos| {
            sketch.is_wall(symmetry.orbit(&shape, pos).into_iter().fold(pos, Pos::min))
        });
        let middle = Pos::new((shape.rows() - 1) / 2, (shape.cols() - 1) / 2);
        let mut component = largest_component(&board);
        let is_whole = |&first: &Cell| {
            let images = symmetry.orbit(&shape, shape.pos(first));
            images.iter().all(|&image| component.contains(&shape.cell_at(image)))
        };
        if !component.first().is_some_and(is_whole) {
            // Its images are apart, and all meet in the middle.
            let nearest =
                component.iter().map(|&cell| shape.pos(cell)).min_by_key(|pos| pos.manhattan(middle));
            let Pos { row, col } = nearest.unwrap_or(middle);
            let down = (row.min(middle.row)..=row.max(middle.row)).map(|row| Pos::new(row, col));
            let across =
                (col.min(middle.col)..=col.max(shape.cols() / 2)).map(|col| Pos::new(middle.row, col));
            down.chain(across).for_each(|pos| symmetry.set(&mut board, pos, false));
            component = largest_component(&board);
        }
        let mut is_kept = vec![false; shape.area()];
        for cell in &component {
            is_kept[cell.index()] = true;
        }
        let mut board = Board::with_shape(shape, |pos| !is_kept[shape.cell_at(pos).index()]);

        // As many walls as filled the pockets are taken from the edge of what is left.
        let wanted = if self == Self::Scattered { shape.area() - walls } else { 2 };
        let mut open: Vec<Pos> = component.into_iter().map(|cell| shape.pos(cell)).collect();
        let mut missing = wanted.saturating_sub(open.len());
        while missing > 0 {
            let index = random.below(open.len());
            let around = Direction::ALL.map(|side| open[index].beside(side));
            let walls: Vec<Pos> =
                around.into_iter().filter(|&pos| shape.cell(pos).is_some() && board.is_wall(pos)).collect();
            if walls.is_empty() {
                open.swap_remove(index);
                continue;
            }
            for pos in symmetry.orbit(&shape, random.pick(&walls)) {
                if board.is_wall(pos) {
                    Symmetry::None.set(&mut board, pos, false);
                    open.push(pos);
                    missing = missing.saturating_sub(1);
                }
            }
        }
        board
    }
}

/// The cells of the first of the largest connected components, in reading order.
fn largest_component(board: &Board) -> Vec<Cell> {
    let (mut flood, mut seen, mut largest) = (Flood::default(), Marks::default(), Vec::new());
    seen.reset(board.shape().area());
    for first in board.walls().open_cells() {
        if !seen.is_visited(first.index()) {
            flood.fill(board.walls(), first, &[]);
            let component: Vec<Cell> =
                flood.reached().map(|(cell, _)| cell).filter(|cell| seen.visit(cell.index())).collect();
            largest = if component.len() > largest.len() { component } else { largest };
        }
    }
    largest.sort_unstable();
    largest
}
