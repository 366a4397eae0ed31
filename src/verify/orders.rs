//! Cases for planners: orders, and boards too large for a plain search.

use super::family::Family;
use super::multi::{self, solvable_setup};
use super::{Case, MultiCase, suite};
use crate::grid::{Pos, Shape};
use crate::multi::{Planner, Setup};
use crate::random::Random;
use crate::solver::Solver;

/// Orders that break tempting shortcuts.
const TRAPS: [&str; 11] = [
    // Every chosen tile begins on a target, so no move is needed, even where none can be made.
    "**_",
    "*#*#_",
    "*.T\n_**",
    // Some do. They have left, and their cells are empty.
    "*S#_",
    "S*#_",
    "*._\n*.S",
    // The second tile needs the cell that the first one leaves.
    "+SS",
    // One tile can be retrieved, and the other never.
    "S+#S",
    // The nearer tile must wait for the farther one.
    "S__+.S\n###.##",
    // The empty cell's shortest walk pushes the other chosen tile, or even takes it off the board.
    "T.S\n..S\n.._",
    "TS.S\n_...",
];

/// The kinds of random case, which take turns: the longest side, and the most chosen tiles and empty cells.
const SIZES: [(usize, usize, usize); 4] = [(4, 3, 2), (7, 1, 8), (9, 5, 6), (20, 8, 48)];

/// One order in this many gets a tile that may be stuck.
const UNCHECKED_EVERY: usize = 8;

/// The cells that are tried for each further chosen tile.
const TRIES: usize = 4;

/// The traps of every kind of puzzle, and then so many random `boards`, smallest first.
pub(super) fn suite(seed: u64, boards: usize) -> impl Iterator<Item = MultiCase> {
    let mut random = Random::new(seed);
    let cases = (0..boards).map(move |number| {
        let (longest, tiles, empties) = SIZES[number * SIZES.len() / boards];
        let [rows, cols] = [(); 2].map(|()| longest / 2 + random.below(longest / 2 + 1));
        let most = MostPieces { tiles, empties, targets: 3 };
        random_order(Family::Mixed, suite::shape(rows, cols), most, &mut random)
    });
    multi::traps().chain(TRAPS.into_iter().map(multi::trap)).chain(cases)
}

/// The most cells of each role in a setup.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MostPieces {
    pub tiles: usize,
    pub empties: usize,
    pub targets: usize,
}

/// An order that is not yet won and is usually solvable, with several chosen tiles if that is allowed and there is room.
pub(crate) fn random_order(family: Family, shape: Shape, most: MostPieces, random: &mut Random) -> MultiCase {
    let mut board = family.board(shape, random);
    let first = solvable_setup(&mut board, most.empties, most.targets, random);
    let with =
        |starts: &[Pos]| Setup::order(starts.to_vec(), first.empties().to_vec(), first.targets().to_vec());
    let is_plain = |pos: &Pos| {
        ![first.starts(), first.empties(), first.targets()].iter().any(|cells| cells.contains(pos))
    };
    let (mut plain, mut starts): (Vec<Pos>, _) =
        (board.open_positions().filter(is_plain).collect(), first.starts().to_vec());

    let count = if most.tiles > 1 { 2 + random.below((most.tiles - 1).min(shape.area())) } else { 1 };
    let planner = Planner::new(&Solver::new(&board));
    let is_checked = random.below(UNCHECKED_EVERY) > 0;
    for _ in 0..TRIES * count {
        if starts.len() == count || plain.is_empty() {
            break;
        }
        starts.push(plain.swap_remove(random.below(plain.len())));
        // The whole order is judged, so a tile that can only follow the others is kept.
        if is_checked && !planner.is_solvable(&with(&starts)) {
            starts.pop();
        }
    }
    Case { board, setups: vec![with(&starts)] }
}
