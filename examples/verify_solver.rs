//! Catching a plausible bug: `cargo run --example verify_solver --features proptest`

use std::collections::{HashSet, VecDeque};

use huarong::verify::check_solver;
use huarong::{Pos, Puzzle, Setup};

/// A breadth-first search with a tempting shortcut: the tile never moves away from the target.
fn solve(puzzle: &Puzzle) -> Option<u64> {
    let Setup { empty, start, target } = puzzle.setup();
    let gap = |pos: Pos| pos.row.abs_diff(target.row) + pos.col.abs_diff(target.col);
    let (mut queue, mut seen) = (VecDeque::from([(empty, start, 0)]), HashSet::new());
    while let Some((empty @ Pos { row, col }, tile, moves)) = queue.pop_front() {
        if tile == target {
            return Some(moves);
        }
        for (row, col) in
            [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
        {
            let next = Pos::new(row, col);
            let moved = if next == tile { empty } else { tile };
            if !puzzle.board().is_wall(next) && gap(moved) <= gap(tile) && seen.insert((next, moved)) {
                queue.push_back((next, moved, moves + 1));
            }
        }
    }
    None
}

fn main() {
    println!("{}", check_solver(solve).expect_err("the shortcut is wrong"));
}
