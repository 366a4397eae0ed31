//! Seeded boards and setups, shared by the tests and the benchmarks.

use std::collections::BTreeSet;
use std::fmt;

use huarong::{Board, BoardError, Direction, Pos, Setup, Solver};
use oorandom::Rand32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// This percentage of walls, scattered.
    Random(u32),
    /// 7×7 rooms; four in five of the walls between them have a door.
    Rooms,
    /// A depth-first maze.
    Maze,
    /// A maze with one wall in twenty knocked out.
    Braid,
    /// One cycle that winds over the whole board.
    Ring,
    /// A ring strung with 2×2 beads.
    Necklace,
    /// A ring with a few short cuts and dead ends, like the largest judge boards.
    Corridors,
    /// Aisles one cell wide, between a hall at each end.
    Aisles,
    /// Aisles two cells wide, each pinched in the middle.
    Avenues,
    /// Rows of 3×3 rooms joined by doors, between the same halls.
    Suites,
    /// Diagonal corridors between walls this far apart: 3 makes staircases, and 4 strings of 2×2 beads.
    Diagonals(usize),
    /// Square rings, one inside the other, joined by four spokes.
    Nested,
}

pub const OPEN: Family = Family::Random(0);

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            OPEN => f.pad("open"),
            Self::Random(percent) => f.pad(&format!("random{percent}")),
            Self::Diagonals(pitch) => f.pad(if pitch == 3 { "stairs" } else { "diagonals" }),
            other => f.pad(&format!("{other:?}").to_lowercase()),
        }
    }
}

pub fn below(rng: &mut Rand32, bound: usize) -> usize {
    rng.rand_range(0..bound as u32) as usize
}

impl Family {
    pub const ALL: [Self; 17] = [
        OPEN,
        Self::Random(10),
        Self::Random(20),
        Self::Random(30),
        Self::Random(40),
        Self::Rooms,
        Self::Maze,
        Self::Braid,
        Self::Ring,
        Self::Necklace,
        Self::Corridors,
        Self::Aisles,
        Self::Avenues,
        Self::Suites,
        Self::Diagonals(3),
        Self::Diagonals(4),
        Self::Nested,
    ];

    /// A square board of at least 6×6.
    pub fn board(self, size: usize, seed: u64) -> Board {
        let mut rng = Rand32::new(seed);
        let draw = &mut |bound| below(&mut rng, bound);
        let depth = |Pos { row, col }| row.min(col).min(size - 1 - row).min(size - 1 - col);
        let between_halls = |is_wall: &dyn Fn(Pos) -> bool| {
            let hall = (size / 4).min(4);
            Board::from_fn(size, size, |pos| (hall..size - hall).contains(&pos.col) && is_wall(pos))
        };
        let board = match self {
            Self::Aisles => between_halls(&|pos| pos.row % 2 == 1),
            Self::Avenues => {
                between_halls(&|pos| pos.row % 3 == 2 || pos.row % 3 == 1 && pos.col == size / 2)
            }
            Self::Suites => between_halls(&|pos| pos.row % 4 == 3 || pos.col % 4 == 3 && pos.row % 4 != 1),
            Self::Diagonals(pitch) => {
                Board::from_fn(size, size, |pos| (pos.row + pos.col) % pitch == 0 && depth(pos) >= 2)
            }
            Self::Nested => Board::from_fn(size, size, |pos| {
                depth(pos) % 2 == 1 && pos.row != size / 2 && pos.col != size / 2
            }),
            Self::Random(percent) => Board::from_fn(size, size, |_| draw(100) < percent as usize),
            Self::Rooms => {
                let doors = doors(size, draw);
                Board::from_fn(size, size, |pos| {
                    (pos.row % 8 == 7 || pos.col % 8 == 7) && !doors.contains(&pos)
                })
            }
            Self::Maze => maze(size, 0, draw),
            Self::Braid => maze(size, 5, draw),
            Self::Ring => Board::from_fn(size, size, |pos| !is_on_ring(size, 2, pos)),
            Self::Necklace => Board::from_fn(size, size, |pos| {
                let is_strung =
                    pos.row < size.div_ceil(3) / 2 * 6 && (4..size - 4).contains(&(pos.col / 4 * 4));
                !(is_on_ring(size, 3, pos) || is_strung && pos.row % 3 < 2 && pos.col % 4 < 2)
            }),
            Self::Corridors => {
                let gaps: BTreeSet<Pos> =
                    (0..size / 5).map(|_| Pos::new(2 * draw(size / 2) + 1, draw(size))).collect();
                Board::from_fn(size, size, |pos| !is_on_ring(size, 2, pos) && !gaps.contains(&pos))
            }
        };
        board.unwrap()
    }
}

/// The gaps in the walls between 7×7 rooms.
fn doors(size: usize, draw: &mut impl FnMut(usize) -> usize) -> BTreeSet<Pos> {
    let mut doors = BTreeSet::new();
    for top in (0..size).step_by(8) {
        for left in (0..size).step_by(8) {
            let both = [Pos::new(top + 7, left + draw(7)), Pos::new(top + draw(7), left + 7)];
            doors.extend(both.into_iter().filter(|_| draw(5) > 0));
        }
    }
    doors
}

/// A depth-first maze, in which this percentage of the inner walls are `gaps`.
pub fn maze(size: usize, gaps: usize, draw: &mut impl FnMut(usize) -> usize) -> Result<Board, BoardError> {
    let mut is_open = vec![vec![false; size]; size];
    let mut path = vec![Pos::new(0, 0)];
    is_open[0][0] = true;
    while let Some(&here) = path.last() {
        let mut ways: Vec<Pos> =
            Direction::ALL.iter().filter_map(|&way| here.neighbor(way)?.neighbor(way)).collect();
        ways.retain(|next| next.row < size && next.col < size && !is_open[next.row][next.col]);
        if ways.is_empty() {
            path.pop();
            continue;
        }
        let next = ways[draw(ways.len())];
        is_open[next.row][next.col] = true;
        is_open[here.row.midpoint(next.row)][here.col.midpoint(next.col)] = true;
        path.push(next);
    }
    let inner = size - 1 + size % 2;
    Board::from_fn(size, size, |Pos { row, col }| {
        let is_gap = row < inner && col < inner && (row + col) % 2 == 1 && draw(100) < gaps;
        !is_gap && !is_open[row][col]
    })
}

/// Whether `pos` is on a cycle of hairpins, `pitch` rows apart, that returns up the left edge.
fn is_on_ring(size: usize, pitch: usize, Pos { row, col }: Pos) -> bool {
    let last = (size.div_ceil(pitch) / 2 * 2 - 1) * pitch;
    let is_across = row % pitch == 0 && (col >= 2 || row == 0 || row == last);
    let bend = if row / pitch % 2 == 0 { size - 1 } else { 2 };
    row <= last && (col == 0 || is_across || col == bend)
}

pub fn positions(board: &Board) -> impl Iterator<Item = Pos> + use<> {
    let cols = board.cols();
    (0..board.rows() * cols).map(move |cell| Pos::new(cell / cols, cell % cols))
}

pub fn open_cells(board: &Board) -> Vec<Pos> {
    board.open_positions().collect()
}

/// Valid setups, drawn uniformly, without end. The board needs two open cells.
pub fn random_setups(board: &Board, seed: u64) -> impl Iterator<Item = Setup> + use<> {
    let (board, mut rng) = (board.clone(), Rand32::new(seed));
    let mut open_cell = move || loop {
        let pos = Pos::new(below(&mut rng, board.rows()), below(&mut rng, board.cols()));
        if !board.is_wall(pos) {
            break pos;
        }
    };
    std::iter::repeat_with(move || Setup { empty: open_cell(), start: open_cell(), target: open_cell() })
        .filter(|setup| setup.empty != setup.start)
}

/// The first `count` random setups that take at least one move.
pub fn solvable_setups(board: &Board, seed: u64, count: usize) -> Vec<Setup> {
    let solver = Solver::new(board);
    let takes_moves = |setup: &Setup| setup.start != setup.target && solver.is_solvable(*setup).unwrap();
    let setups: Vec<Setup> =
        random_setups(board, seed).take(1000 * count).filter(takes_moves).take(count).collect();
    assert_eq!(setups.len(), count, "too few setups are solvable on {board:?}");
    setups
}
