//! Seeded boards and setups, shared by the tests and the benchmarks.

use std::fmt;

use huarong::{Board, Pos, Setup, Solver};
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
    Lanes,
    /// Rows of 3×3 rooms joined by doors, between the same halls.
    Suites,
    /// Diagonal lanes between walls this far apart: 3 makes staircases, and 4 strings of 2×2 beads.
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
        Self::Lanes,
        Self::Suites,
        Self::Diagonals(3),
        Self::Diagonals(4),
        Self::Nested,
    ];

    /// A square board of at least 6×6.
    pub fn board(self, size: usize, seed: u64) -> Board {
        let rng = &mut Rand32::new(seed);
        let depth = |Pos { row, col }| row.min(col).min(size - 1 - row).min(size - 1 - col);
        let between_halls = |is_wall: &dyn Fn(Pos) -> bool| {
            let hall = (size / 4).min(4);
            Board::from_fn(size, size, |pos| (hall..size - hall).contains(&pos.col) && is_wall(pos))
        };
        let board = match self {
            Self::Aisles => between_halls(&|pos| pos.row % 2 == 1),
            Self::Lanes => between_halls(&|pos| pos.row % 3 == 2 || pos.row % 3 == 1 && pos.col == size / 2),
            Self::Suites => between_halls(&|pos| pos.row % 4 == 3 || pos.col % 4 == 3 && pos.row % 4 != 1),
            Self::Diagonals(pitch) => {
                Board::from_fn(size, size, |pos| (pos.row + pos.col) % pitch == 0 && depth(pos) >= 2)
            }
            Self::Nested => Board::from_fn(size, size, |pos| {
                depth(pos) % 2 == 1 && pos.row != size / 2 && pos.col != size / 2
            }),
            Self::Random(percent) => Board::from_fn(size, size, |_| rng.rand_range(0..100) < percent),
            Self::Rooms => return rooms(size, rng),
            Self::Maze => return maze(size, 0, rng),
            Self::Braid => return maze(size, 5, rng),
            Self::Ring => Board::from_fn(size, size, |pos| !on_ring(pos, size, 2)),
            Self::Necklace => Board::from_fn(size, size, |pos| {
                let is_bead =
                    pos.row % 3 == 1 && pos.col % 4 < 2 && (4..size - 4).contains(&(pos.col / 4 * 4));
                !(on_ring(pos, size, 3) || is_bead && on_ring(Pos::new(pos.row - 1, pos.col), size, 3))
            }),
            Self::Corridors => {
                let gaps: Vec<Pos> =
                    (0..size / 5).map(|_| Pos::new(2 * below(rng, size / 2) + 1, below(rng, size))).collect();
                Board::from_fn(size, size, |pos| !(on_ring(pos, size, 2) || gaps.contains(&pos)))
            }
        };
        board.unwrap()
    }
}

/// Lanes run `pitch` rows apart, joined at alternate ends, and column 0 closes the cycle.
fn on_ring(Pos { row, col }: Pos, size: usize, pitch: usize) -> bool {
    let last_lane = (size.div_ceil(pitch) / 2 * 2 - 1) * pitch;
    let bend = if row / pitch % 2 == 0 { size - 1 } else { 2 };
    let on_lane = row % pitch == 0 && (col >= 2 || row == 0 || row == last_lane);
    row <= last_lane && (col == 0 || col == bend || on_lane)
}

fn rooms(size: usize, rng: &mut Rand32) -> Board {
    let mut board = Board::from_fn(size, size, |pos| pos.row % 8 == 7 || pos.col % 8 == 7).unwrap();
    for wall in (7..size - 1).step_by(8) {
        for room in (0..size).step_by(8) {
            for door_at in [Pos::new, Pos::from_xy] {
                let door = door_at(wall, room + below(rng, 7.min(size - room)));
                board.set_wall(door, below(rng, 5) == 0).unwrap();
            }
        }
    }
    board
}

fn maze(size: usize, percent_knocked_out: u32, rng: &mut Rand32) -> Board {
    let mut is_rock = vec![true; size * size];
    is_rock[0] = false;
    let mut trail = vec![0];
    while let Some(&cell) = trail.last() {
        let (row, col) = (cell / size, cell % size);
        let two_on = [
            (row >= 2).then(|| cell - 2 * size),
            (row + 2 < size).then_some(cell + 2 * size),
            (col >= 2).then(|| cell - 2),
            (col + 2 < size).then_some(cell + 2),
        ];
        let unvisited: Vec<usize> = two_on.into_iter().flatten().filter(|&next| is_rock[next]).collect();
        if unvisited.is_empty() {
            trail.pop();
        } else {
            let next = unvisited[below(rng, unvisited.len())];
            (is_rock[next], is_rock[next.midpoint(cell)]) = (false, false);
            trail.push(next);
        }
    }
    let mut is_knocked_out = |Pos { row, col }| {
        (row + col) % 2 == 1 && row.max(col) + 1 < size && rng.rand_range(0..100) < percent_knocked_out
    };
    Board::from_fn(size, size, |pos| is_rock[pos.row * size + pos.col] && !is_knocked_out(pos)).unwrap()
}

pub fn positions(board: &Board) -> impl Iterator<Item = Pos> + use<> {
    let cols = board.cols();
    (0..board.rows() * cols).map(move |cell| Pos::new(cell / cols, cell % cols))
}

pub fn open_cells(board: &Board) -> Vec<Pos> {
    positions(board).filter(|&pos| !board.is_wall(pos)).collect()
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
