//! Fetches two orders from a puzzle-based warehouse, where loads fill nearly every bay.

use std::error::Error;

use huarong::multi::{Plan, Planner, Puzzle, Setup};
use huarong::{Pos, Solver};

/// Pillars are `#`, free bays `_`, the loads of the first order `S`, and the two docks `T`.
const FLOOR: &str = "
    ..._......
    ..#...#.S.
    ....S...._
    ..#._.#...
    .S........
    T._......T
";

/// The bays whose loads are wanted once the first order is out.
const SECOND_ORDER: [Pos; 2] = [Pos::new(0, 0), Pos::new(0, 6)];

fn main() -> Result<(), Box<dyn Error>> {
    let floor: Puzzle = FLOOR.parse()?;
    let planner = Planner::new(&Solver::new(floor.board()));
    let end = fetch(&planner, floor.setup())?.final_setup();

    // The last load of an order stays on its dock until it is taken away.
    let free_bays = end.empties().iter().chain(end.starts()).copied();
    fetch(&planner, &Setup::order(SECOND_ORDER, free_bays, end.targets().iter().copied()))?;
    Ok(())
}

fn fetch(planner: &Planner, order: &Setup) -> Result<Plan, Box<dyn Error>> {
    let Some(plan) = planner.plan(order)? else {
        return Err(format!("these loads can reach no dock: {:?}", planner.stuck(order)?).into());
    };
    println!("An order of {} loads:", order.starts().len());
    for slide in plan.moves() {
        let Pos { row, col } = slide.origin();
        let load = if slide.is_chosen() { "wanted load" } else { "load" };
        println!("  move the {load} in bay {row},{col} {:?}", slide.direction());
    }
    println!("{} moves, and no plan has fewer than {}", plan.move_count(), plan.lower_bound());
    Ok(plan)
}
