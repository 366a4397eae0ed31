//! What the page asks of the crate. JavaScript sees a level as its text, a cell as one number,
//! `row * cols + col`, and moves as the list `[origin, destination, origin, destination, …]`.

mod design;
mod game;
mod levels;

use huarong::{Board, Move, Pos};

fn cell(board: &Board, pos: Pos) -> usize {
    pos.row * board.cols() + pos.col
}

fn pos(board: &Board, cell: usize) -> Pos {
    Pos::new(cell / board.cols(), cell % board.cols())
}

fn cells(board: &Board, moves: impl IntoIterator<Item = Move>) -> Vec<usize> {
    let ends = moves.into_iter().flat_map(|slide| [slide.origin(), slide.destination()]);
    ends.map(|pos| cell(board, pos)).collect()
}
