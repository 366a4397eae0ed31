//! The inputs that a solver is checked on.

use super::Case;
use super::family::Family;
use super::setups::{SetupKind, TRICK, hard_setup, side_length};
use crate::board::Board;
use crate::grid::{Pos, Setup, Shape};
use crate::play::Puzzle;
use crate::random::Random;

/// The contest's limits, which programs written for it may rely on.
pub(super) const CONTEST_SIDE: usize = 30;
pub(super) const CONTEST_QUERIES: usize = 500;

const TINY_SIDE: usize = 3;
const RANDOM_SIDE: usize = 12;
const SETUPS_PER_RANDOM_BOARD: usize = 4;

/// Levels that break published solutions or tempting shortcuts.
const TRAPS: [&str; 11] = [
    // Coordinates count from 1 in the contest format, and the board is wider than it is tall.
    "+S",
    // The tile is already there, even if the empty cell is sealed off.
    "_.*",
    "_#*",
    // The empty cell cannot pass through the tile.
    "_ST",
    "_ST\n...",
    // At a cut vertex, the side that the empty cell is on decides.
    "_.#\n.S.\n#.T",
    "..#\n.S.\n#_T",
    // Zigzagging is cheaper than five moves a step.
    "S_.\n...\n..T",
    // A detour can be long, and an answer longer than four times the area.
    "_S.\nT#.\n...",
    "S_....\n.####.\n.####.\n.####.\n.####.\n.....T",
    // The tile must leave its own shortest routes.
    TRICK,
];

pub(super) fn shape(rows: usize, cols: usize) -> Shape {
    Shape::new(rows, cols).expect("the suite's boards are small")
}

pub(super) fn small_traps() -> impl Iterator<Item = Case> {
    TRAPS.iter().map(|level| Case::from(&level.parse::<Puzzle>().expect("the traps are valid levels")))
}

/// More arcs than a hastily sized array holds.
pub(super) fn most_arcs() -> Case {
    let last = Pos::new(CONTEST_SIDE - 1, CONTEST_SIDE - 1);
    let board = Board::with_shape(shape(CONTEST_SIDE, CONTEST_SIDE), |_| false);
    Case { board, setups: vec![Setup { empty: Pos::new(0, 1), start: Pos::new(0, 0), target: last }] }
}

/// The longest answer that we know at contest size: over 16 bits, and over a lazy choice of infinity.
pub(super) fn longest() -> Case {
    Case::from(&include_str!("longest.txt").parse::<Puzzle>().expect("it is a level"))
}

/// Every setup on every board up to 3×3, smallest first.
pub(super) fn tiny() -> impl Iterator<Item = Case> {
    let mut shapes: Vec<Shape> =
        shape(TINY_SIDE, TINY_SIDE).positions().map(|last| shape(last.row + 1, last.col + 1)).collect();
    shapes.sort_by_key(Shape::area);
    let boards = shapes.into_iter().flat_map(|shape| {
        (0_u32..1 << shape.area()).map(move |walls| {
            Board::with_shape(shape, |pos| walls >> (pos.row * shape.cols() + pos.col) & 1 == 1)
        })
    });
    boards.flat_map(|board| {
        let open: Vec<Pos> = board.open_positions().collect();
        let mut setups = Vec::new();
        for &empty in &open {
            for &start in open.iter().filter(|&&start| start != empty) {
                setups.extend(open.iter().map(|&target| Setup { empty, start, target }));
            }
        }
        setups
            .chunks(CONTEST_QUERIES)
            .map(|setups| Case { board: board.clone(), setups: setups.to_vec() })
            .collect::<Vec<_>>()
    })
}

/// Boards from 4×4 to 12×12. The first fifth are of any size, and the rest are near the largest.
pub(super) fn random(seed: u64, boards: usize) -> impl Iterator<Item = Case> {
    let mut random = Random::new(seed);
    (0..boards).map(move |number| {
        let is_large = number >= boards / 5;
        let [rows, cols] = [(); 2].map(|()| side_length(TINY_SIDE + 1..=RANDOM_SIDE, is_large, &mut random));
        let board = Family::Mixed.varied_board(shape(rows, cols), &mut random);
        with_setups(board, SETUPS_PER_RANDOM_BOARD, &mut random)
    })
}

/// Inputs at the contest's limits, where fixed arrays overflow and state goes stale.
pub(super) fn full_size(seed: u64) -> impl Iterator<Item = Case> {
    let mut random = Random::new(seed);
    let full = shape(CONTEST_SIDE, CONTEST_SIDE);
    let mut boards = vec![Board::with_shape(full, |_| false), longest().board];
    boards.extend(Family::PURE.map(|family| family.board(full, &mut random)));
    boards.extend(
        [shape(2, CONTEST_SIDE), shape(CONTEST_SIDE, 2)].map(|thin| Board::with_shape(thin, |_| false)),
    );
    boards.into_iter().map(move |board| with_setups(board, CONTEST_QUERIES, &mut random))
}

/// The last setup is hard. Of the others, two in three are solvable by construction. Drawing one only ever opens
/// cells, so those drawn before stay valid.
fn with_setups(mut board: Board, count: usize, random: &mut Random) -> Case {
    let kinds = [SetupKind::Solvable, SetupKind::Valid, SetupKind::Moving].into_iter().cycle();
    let mut setups: Vec<Setup> = kinds.take(count - 1).map(|kind| kind.setup(&mut board, random)).collect();
    setups.push(hard_setup(&mut board, random));
    Case { board, setups }
}
