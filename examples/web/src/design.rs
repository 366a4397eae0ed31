//! Questions about a level: its plan, its obstacle, its heat map and its hardest setup.

use huarong::multi::{Planner, Puzzle};
use huarong::{Obstacle, Setup, Solver};
use wasm_bindgen::prelude::*;

use crate::{cell, cells};

/// With several empty cells, the heat is the least that one of this many nearest achieves alone.
const EMPTIES_TRIED: usize = 8;

#[wasm_bindgen(getter_with_clone)]
pub struct Plan {
    pub slides: Vec<usize>,
    #[wasm_bindgen(js_name = atLeast)]
    pub at_least: f64,
}

/// A quick plan is exact if there is one empty cell. A full one can take a second or two.
#[wasm_bindgen]
pub fn plan(level: &str, is_quick: bool) -> Result<Option<Plan>, JsError> {
    let level: Puzzle = level.parse()?;
    let planner = Planner::new(&Solver::new(level.board()));
    let plan = if is_quick { planner.effort(0) } else { planner }.plan(level.setup())?;
    Ok(plan
        .map(|plan| Plan { slides: cells(level.board(), plan.moves()), at_least: plan.lower_bound() as f64 }))
}

#[wasm_bindgen(getter_with_clone)]
pub struct Fault {
    pub sentence: String,
    pub cells: Vec<usize>,
}

/// Why `level`, which has no plan, has none.
#[wasm_bindgen]
pub fn fault(level: &str) -> Result<Fault, JsError> {
    let level: Puzzle = level.parse()?;
    let (solver, setup) = (Solver::new(level.board()), level.setup());
    let (empty, start) = (setup.empties()[0], setup.start());
    let to = |&target| solver.obstacle(Setup { empty, start, target }).ok().flatten();
    // A target that walls cut off says least about the others.
    let obstacle = setup.targets().iter().filter_map(to).min_by_key(|&found| found == Obstacle::TargetCutOff);
    let (sentence, at_fault) = match (obstacle, setup.empties()) {
        (Some(found @ Obstacle::TargetCutOff), _) => (found.to_string(), setup.targets().to_vec()),
        (Some(found @ Obstacle::EmptyCutOff), [_]) => (found.to_string(), vec![empty]),
        (Some(found @ Obstacle::Bottleneck { cell }), [_]) => (found.to_string(), vec![cell]),
        _ => ("Too few empty cells can get ahead of the chosen tile.".to_owned(), vec![start]),
    };
    Ok(Fault { sentence, cells: at_fault.into_iter().map(|pos| cell(level.board(), pos)).collect() })
}

/// The moves that bring the chosen tile to each cell: `Infinity` where none do.
#[wasm_bindgen]
pub fn heat(level: &str) -> Result<Vec<f64>, JsError> {
    let level: Puzzle = level.parse()?;
    let (board, start, mut empties) =
        (level.board(), level.setup().start(), level.setup().empties().to_vec());
    empties.sort_by_key(|empty| empty.row.abs_diff(start.row) + empty.col.abs_diff(start.col));
    let (solver, mut costs) = (Solver::new(board), vec![f64::INFINITY; board.rows() * board.cols()]);
    for &empty in empties.iter().take(EMPTIES_TRIED) {
        for (pos, moves) in solver.reach(empty, start)?.iter() {
            let least = &mut costs[cell(board, pos)];
            *least = least.min(moves as f64);
        }
    }
    Ok(costs)
}

/// The level that takes the most moves on `walls`.
#[wasm_bindgen]
pub fn hardest(walls: &str) -> Result<String, JsError> {
    let board = walls.parse()?;
    let (setup, _) = Solver::new(&board).hardest()?.ok_or(JsError::new("A level needs two open cells."))?;
    Ok(Puzzle::new(board, setup.into())?.to_string())
}
