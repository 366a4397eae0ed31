//! What the page asks of the crate. JavaScript sees a level as its text, and a cell as one number,
//! `row * cols + col`.

mod design;
mod game;
mod levels;

use huarong::{Board, Pos};

fn cell(board: &Board, pos: Pos) -> usize {
    pos.row * board.cols() + pos.col
}

fn pos(board: &Board, cell: usize) -> Pos {
    Pos::new(cell / board.cols(), cell % board.cols())
}
