//! Cases with several empty cells and targets.

use std::cmp::Reverse;

use super::family::Family;
use super::setups::{SetupKind, hard_setup, side_length};
use super::{Case, MultiCase, suite};
use crate::board::Board;
use crate::grid::{Flood, Pos, Shape};
use crate::multi::{Planner, Puzzle, Setup};
use crate::random::Random;
use crate::solver::Solver;

/// Levels that break tempting shortcuts.
const TRAPS: [&str; 12] = [
    // The tile is already on one of the targets.
    "_*T",
    // No one empty cell is enough, and with all of them behind the tile none is of use.
    "S_+",
    "__ST",
    // An empty cell must be sent ahead, through the cell that the tile is about to enter.
    ".__#\n.S.T",
    "T_S\n#_#\n#_.",
    // The nearer target is the harder one.
    "TS__+",
    // The answers are long, and longer than a lazy limit.
    "S__...\n.####.\n.####.\n.####.\n.....T",
    "S__.....\n.######.\n.######.\n.######.\n.######.\n.######.\n.######.\n.......T",
    // Every one of five empty cells is needed, and of nine.
    "S____+",
    "S________+",
    // Cell numbers pass 64. Wrapped round, the empty cells would be beside the tile, or the tile far from its target.
    "S.T......\n.........\n.........\n.........\n.........\n.........\n.........\n.._......\n._.......",
    ".........\n.........\n.........\n.........\n.........\n.........\n........T\n........_\n......._S",
];

/// By the number of empty cells, from 2: the longest side, and the most open cells that keep a plain search quick.
const SIZES: [(usize, usize); 3] = [(9, 49), (7, 25), (5, 16)];

/// One random case in this many need not be solvable.
const UNCHECKED_EVERY: usize = 4;

/// The cases that [`long_case`] chooses from.
const DRAWS: usize = 6;

pub(super) fn trap(level: &str) -> MultiCase {
    MultiCase::from(&level.parse::<Puzzle>().expect("the traps are valid levels"))
}

/// The traps for one empty cell and for several.
pub(super) fn traps() -> impl Iterator<Item = MultiCase> {
    suite::small_traps().map(Into::into).chain(TRAPS.into_iter().map(trap))
}

/// The traps, and then so many random `boards`.
pub(super) fn suite(seed: u64, boards: usize) -> impl Iterator<Item = MultiCase> {
    let mut random = Random::new(seed);
    let cases = (1..=boards).map(move |number| {
        let extra_empties = random.below(SIZES.len());
        let (longest, most_open) = SIZES[extra_empties];
        let mut sides = [(); 2].map(|()| side_length(3..=longest, number > boards / 3, &mut random));
        let mut board = Family::Mixed.board(suite::shape(sides[0], sides[1]), &mut random);
        while board.open_positions().count() > most_open {
            sides[usize::from(sides[1] > sides[0])] -= 1;
            board = Family::Mixed.board(suite::shape(sides[0], sides[1]), &mut random);
        }
        let mut setup = solvable_setup(&mut board, 2 + extra_empties, 3, &mut random);
        if number % UNCHECKED_EVERY == 0 {
            let anywhere = random.pick(&board.open_positions().collect::<Vec<Pos>>());
            setup = Setup::order(setup.starts().to_vec(), setup.empties().iter().copied(), [anywhere]);
        }
        Case { board, setups: vec![setup] }
    });
    traps().chain(cases)
}

/// The longest of a few solvable cases, since most are trivial on a small board.
pub(crate) fn long_case(
    family: Family,
    shape: Shape,
    max_empties: usize,
    max_targets: usize,
    random: &mut Random,
) -> MultiCase {
    let cases = [(); DRAWS].map(|()| {
        let mut board = family.board(shape, random);
        let setups = vec![solvable_setup(&mut board, max_empties, max_targets, random)];
        Case { board, setups }
    });
    let first_plan = |case: &MultiCase| {
        let plan = Planner::new(&Solver::new(&case.board)).effort(0).plan(&case.setups[0]);
        plan.ok().flatten().map(|plan| plan.move_count())
    };
    cases.into_iter().max_by_key(first_plan).expect("there are some draws")
}

/// A solvable setup that is not yet won, with at least two empty cells if that is allowed and there is room.
/// Its targets are among the farther cells that the tile can reach. Half grow from a hard setup for one empty cell.
pub(super) fn solvable_setup(
    board: &mut Board,
    max_empties: usize,
    max_targets: usize,
    random: &mut Random,
) -> Setup {
    let is_hard = random.below(2) == 0;
    let seed = if is_hard { hard_setup(board, random) } else { SetupKind::Moving.setup(board, random) };
    let mut flood = Flood::default();
    flood.fill(board.walls(), board.shape().cell_at(seed.start), &[]);
    let mut others: Vec<(Pos, u64)> =
        flood.reached().skip(1).map(|(cell, steps)| (board.shape().pos(cell), steps)).collect();

    let mut empties = vec![seed.empty];
    let mut full: Vec<Pos> = others.iter().map(|&(pos, _)| pos).filter(|&pos| pos != seed.empty).collect();
    let extra = if max_empties > 1 { 1 + random.below((max_empties - 1).min(full.len().max(1))) } else { 0 };
    for _ in 0..extra.min(full.len()) {
        empties.push(full.swap_remove(random.below(full.len())));
    }

    // Each cell gets a rank between half its distance and all of it.
    for (_, steps) in &mut others {
        *steps += random.below(*steps as usize + 1) as u64;
    }
    others.sort_by_key(|&(_, rank)| Reverse(rank));
    let planner = Planner::new(&Solver::new(board));
    let can_reach = |&target: &Pos| planner.is_solvable(&Setup::new(seed.start, empties.clone(), [target]));
    let target_count = 1 + random.below(max_targets.clamp(1, others.len()));
    let far_cells = others.iter().map(|&(pos, _)| pos).filter(can_reach);
    let targets: Vec<Pos> =
        is_hard.then_some(seed.target).into_iter().chain(far_cells).take(target_count).collect();
    Setup::new(seed.start, empties, targets)
}

/// Whether `setup` is solvable and not yet won.
pub(crate) fn is_moving(board: &Board, setup: &Setup) -> bool {
    !setup.targets().contains(&setup.starts()[0]) && Planner::new(&Solver::new(board)).is_solvable(setup)
}
