//! Questions about a level: its obstacle, its heat map and its hardest setup.

use huarong::multi::{self, Planner, Puzzle};
use huarong::{Obstacle, Pos, Setup, Solver};
use wasm_bindgen::prelude::*;

use crate::cell;

#[wasm_bindgen(getter_with_clone)]
pub struct Fault {
    pub sentence: String,
    pub cells: Vec<usize>,
}

/// Why `level` has no solution, if it has none.
#[wasm_bindgen]
pub fn fault(level: &str) -> Result<Option<Fault>, JsError> {
    let level: Puzzle = level.parse()?;
    let (solver, setup) = (Solver::new(level.board()), level.setup());
    let stuck = Planner::new(&solver).stuck(setup)?;
    let (sentence, at_fault) = match (&stuck[..], setup.starts()) {
        ([], _) => return Ok(None),
        (_, &[start]) => obstacle(&solver, start, setup),
        ([_], _) => ("The marked red tile can reach no target.".to_owned(), stuck),
        _ => ("The marked red tiles can reach no target.".to_owned(), stuck),
    };
    Ok(Some(Fault { sentence, cells: at_fault.into_iter().map(|pos| cell(level.board(), pos)).collect() }))
}

/// What stops the one chosen tile, and the cells at fault.
fn obstacle(solver: &Solver, start: Pos, setup: &multi::Setup) -> (String, Vec<Pos>) {
    let between = |empty, target| solver.obstacle(Setup { empty, start, target }).ok().flatten();
    let (empties, targets) = (setup.empties(), setup.targets());
    let Some(&target) =
        targets.iter().find(|&&target| between(empties[0], target) != Some(Obstacle::TargetCutOff))
    else {
        return (Obstacle::TargetCutOff.to_string(), targets.to_vec());
    };
    let within_reach = empties.iter().filter_map(|&empty| between(empty, target));
    match within_reach.filter(|&found| found != Obstacle::EmptyCutOff).collect::<Vec<_>>()[..] {
        [] if empties.len() > 1 => {
            ("Walls cut all the empty cells off from the red tile.".to_owned(), empties.to_vec())
        }
        [] => (Obstacle::EmptyCutOff.to_string(), empties.to_vec()),
        [found @ Obstacle::Bottleneck { cell }] => (found.to_string(), vec![cell]),
        _ => ("Too few empty cells can get ahead of the red tile.".to_owned(), vec![start]),
    }
}

/// The moves that bring the chosen tile to each cell with one empty cell: `NaN` where it takes more of them, and
/// `Infinity` where nothing will do.
#[wasm_bindgen]
pub fn heat(level: &str) -> Result<Vec<f64>, JsError> {
    let level: Puzzle = level.parse()?;
    let (board, setup) = (level.board(), level.setup());
    let mut costs = vec![f64::INFINITY; board.rows() * board.cols()];
    for (pos, moves) in Planner::new(&Solver::new(board)).reach(setup.starts()[0], setup.empties())? {
        costs[cell(board, pos)] = moves.map_or(f64::NAN, |moves| moves as f64);
    }
    Ok(costs)
}

/// The level that takes the most moves on `walls`.
#[wasm_bindgen]
pub fn hardest(walls: &str) -> Result<String, JsError> {
    let board = walls.parse()?;
    let (setup, _) = Solver::new(&board).hardest()?.ok_or(JsError::new("a level needs two open cells"))?;
    Ok(Puzzle::new(board, setup.into())?.to_string())
}
