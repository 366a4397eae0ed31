//! Seeded boards and setups, shared by the tests and the benchmarks.

// The generator's own shapes, at the sizes of real maps.
#[path = "../../src/game/canvas.rs"]
mod canvas;

use std::fmt;

use canvas::Canvas;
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
        let mut rng = Rand32::new(seed);
        let draw = &mut |bound| below(&mut rng, bound);
        let carved = |carve: &mut dyn FnMut(&mut Canvas)| {
            let mut canvas = Canvas::new(size, size);
            carve(&mut canvas);
            canvas.finish()
        };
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
            Self::Random(percent) => Board::from_fn(size, size, |_| draw(100) < percent as usize),
            Self::Rooms => carved(&mut |canvas| canvas.carve_rooms(7, 7, draw)),
            Self::Maze => carved(&mut |canvas| canvas.carve_maze(0, draw)),
            Self::Braid => carved(&mut |canvas| canvas.carve_maze(5, draw)),
            Self::Ring => carved(&mut |canvas| canvas.carve_serpentine(2)),
            Self::Necklace => carved(&mut |canvas| {
                canvas.carve_serpentine(3);
                for lane in (0..size.div_ceil(3) / 2 * 6).step_by(3) {
                    for col in (4..size - 4).step_by(4) {
                        canvas.carve_outline(Pos::new(lane, col), Pos::new(lane + 1, col + 1));
                    }
                }
            }),
            Self::Corridors => carved(&mut |canvas| {
                canvas.carve_serpentine(2);
                (0..size / 5).for_each(|_| canvas.carve(Pos::new(2 * draw(size / 2) + 1, draw(size))));
            }),
        };
        board.unwrap()
    }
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
