//! Random boards of the kinds that expose different bugs.

use crate::board::Board;
use crate::generate::Style;
use crate::grid::{Pos, Shape};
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

    /// As [`Self::board`], but one in four is nearly open if the family allows that. There a tile has many routes of almost
    /// the same cost, which tells an exact search from a greedy one.
    pub(crate) fn varied_board(self, shape: Shape, random: &mut Random) -> Board {
        if matches!(self, Self::Mixed | Self::Scattered) && random.below(4) == 0 {
            return Style::Scattered.sketch(shape, shape.area() * random.below(9) / 100, random);
        }
        self.board(shape, random)
    }

    /// Unlike a generated level it keeps its sealed pockets, and has a few stray cells opened.
    pub(crate) fn board(self, shape: Shape, random: &mut Random) -> Board {
        let style = match self {
            Self::Mixed if random.below(4) == 0 => Style::Outlines,
            Self::Mixed => return random.pick(&Self::PURE).board(shape, random),
            Self::Scattered => {
                return Style::Scattered.sketch(shape, shape.area() * random.below(5) / 10, random);
            }
            Self::Outlines => Style::Outlines,
            Self::Rings => Style::Rings,
            Self::Mazes => Style::Mazes,
            Self::Rooms => Style::Rooms,
        };
        let mut board = style.sketch(shape, 0, random);
        for _ in 0..random.below(2 + shape.area() / 24) {
            let stray = Pos::new(random.below(shape.rows()), random.below(shape.cols()));
            board.set_wall(stray, false).expect("it is on the board");
        }
        board
    }
}
