//! The README's example: `cargo run --example quickstart`

use huarong::{Board, Pos, Setup, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Board = "....\n..#.\n....".parse()?;
    let solver = Solver::new(&board);
    let (empty, start, target) = (Pos::new(0, 3), Pos::new(1, 3), Pos::new(2, 0));
    assert_eq!(solver.query(empty, start, target), Some(28));

    let solution = solver.solve(Setup { empty, start, target })?.ok_or("no solution")?;
    println!("{} moves: {solution}", solution.move_count());
    Ok(())
}
