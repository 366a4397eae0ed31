//! Plans the retrieval of one load from a puzzle-based warehouse, where loads fill nearly every bay.

use huarong::multi::{Planner, Puzzle};
use huarong::{Pos, Solver};

/// Pillars are `#`, free bays `_`, the wanted load `S`, and the two docks `T`.
const FLOOR: &str = "
    ..._......
    ..#...#.S.
    ........._
    ..#._.#...
    ..........
    T._......T
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let floor: Puzzle = FLOOR.parse()?;
    let planner = Planner::new(&Solver::new(floor.board()));
    let plan = planner.plan(floor.setup())?.ok_or("the load cannot reach a dock")?;
    for slide in plan.moves() {
        let (Pos { row, col }, load) =
            (slide.origin(), if slide.is_chosen() { "wanted load" } else { "load" });
        println!("move the {load} in bay {row},{col} {:?}", slide.direction());
    }
    println!("{} moves, and no plan has fewer than {}", floor.check(plan.moves())?, plan.lower_bound());
    Ok(())
}
