//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses its own part")]

#[path = "../../tests/common/families.rs"]
pub mod families;
pub mod flood;
pub mod peers;
pub mod scoreboard;
#[path = "../../tests/common/stores.rs"]
pub mod stores;

use std::env;
use std::fs::File;
use std::path::PathBuf;

use huarong::format::moving_ai;
use huarong::{Board, Pos, Setup, Solver};

/// The same walls, with nothing built.
pub fn unbuilt(board: &Board) -> Board {
    Board::from_fn(board.rows(), board.cols(), |pos| board.is_wall(pos)).unwrap()
}

/// Runs `work` so that the `rayon` feature, if it is on, uses `threads` threads.
pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// The Moving AI maps named in `HUARONG_MAPS`, which is a list like `PATH`.
pub fn maps() -> Vec<(String, Board)> {
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, moving_ai::read(File::open(path).unwrap()).unwrap())
    };
    env::var_os("HUARONG_MAPS").map_or_else(Vec::new, |paths| env::split_paths(&paths).map(read).collect())
}

pub fn prepared(board: &Board) -> Solver {
    let solver = Solver::new(board);
    solver.prepare();
    solver
}

/// A solver that can only search.
pub fn unindexed(board: &Board) -> Solver {
    Solver::new(board).with_memory_budget(0)
}

/// Setups with the answers that every contender must give.
pub struct Workload {
    pub setups: Vec<Setup>,
    pub answers: Vec<Option<u64>>,
}

impl Workload {
    /// Solvable setups only, since `huarong` refuses the others without any search.
    pub fn new(board: &Board, count: usize) -> Self {
        Self::of(board, families::solvable_setups(board, 1, count))
    }

    /// The same tiles and targets, with the empty cell within 5 rows and columns of the tile, where that is solvable.
    pub fn with_empty_near(&self, board: &Board) -> Self {
        let (solver, mut setups) = (Solver::new(board), Vec::new());
        for &Setup { empty, start, target } in &self.setups {
            let near = |tile: usize, far: usize| (tile + far % 11).saturating_sub(5);
            let empty = Pos::new(near(start.row, empty.row), near(start.col, empty.col));
            setups.push(Setup { empty, start, target });
        }
        setups.retain(|&setup| solver.is_solvable(setup) == Ok(true));
        Self::of(board, setups)
    }

    /// The answers come from plain searches. Where those would take minutes, the later ones come from an index with
    /// other patches than any that is timed.
    fn of(board: &Board, setups: Vec<Setup>) -> Self {
        let area = board.rows() * board.cols();
        let (first, later) = setups.split_at(setups.len().min(200_000_000 / area));
        let mut answers = unindexed(board).distances(first);
        answers.extend(Solver::new(board).with_memory_budget(40 * area).distances(later));
        Self { answers: answers.into_iter().map(Result::unwrap).collect(), setups }
    }

    pub fn first(&self, count: usize) -> Self {
        Self { setups: self.setups[..count].to_vec(), answers: self.answers[..count].to_vec() }
    }
}
