//! Seeded warehouses, shared by the tests and the benchmarks.

use huarong::{Board, Pos, Solver, multi};
use oorandom::Rand32;

use super::families::{below, maze};

/// The walls of a [`store`].
#[derive(Clone, Copy, Debug)]
pub enum Floor {
    /// This percentage of walls.
    Scattered(usize),
    /// Aisles one cell wide and three apart, with a cross aisle every 12 rows.
    Aisles,
    /// Lanes two cells wide, open only at the top and the bottom.
    Lanes,
    /// A maze with a tenth of its inner walls knocked out.
    Loops,
    /// 7×7 rooms, with a door in the middle of each wall.
    Rooms,
}

/// What a [`store`] is asked for.
#[derive(Clone, Copy, Debug)]
pub enum Job {
    /// From the bottom right to the top left.
    Corner,
    /// Up the middle.
    Straight,
    /// This many chosen tiles from anywhere, to the middle of the top row.
    Order(usize),
}

/// A square store, with this percentage of empty cells. No wall is near the target or the start.
pub fn store(size: usize, floor: Floor, empty: usize, job: Job, seed: u64) -> multi::Puzzle {
    let rng = &mut Rand32::new(seed);
    let (start, target) = match job {
        Job::Corner => (Pos::new(size - 1, size - 1), Pos::new(0, 0)),
        Job::Straight | Job::Order(_) => (Pos::new(size - 1, size / 2), Pos::new(0, size / 2)),
    };
    let walls = match floor {
        Floor::Scattered(percent) => Board::from_fn(size, size, |_| below(rng, 100) < percent),
        Floor::Aisles => Board::from_fn(size, size, |pos| pos.row % 12 != 0 && pos.col % 3 != 0),
        Floor::Lanes => Board::from_fn(size, size, |pos| pos.col % 3 == 2 && pos.row % (size - 1) != 0),
        Floor::Loops => maze(size, 10, &mut |bound| below(rng, bound)),
        Floor::Rooms => Board::from_fn(size, size, |Pos { row, col }| {
            (row % 8 == 7 || col % 8 == 7) && row % 8 != 3 && col % 8 != 3
        }),
    };
    let is_near = |one: Pos, other: Pos| one.row.abs_diff(other.row).max(one.col.abs_diff(other.col)) <= 2;
    let walls = walls.unwrap();
    let is_wall = |pos| walls.is_wall(pos) && !is_near(pos, start) && !is_near(pos, target);
    let board = Board::from_fn(size, size, is_wall).unwrap();
    let reach = Solver::new(&board).reach(Pos::new(1, target.col), target).unwrap();
    let mut cells: Vec<Pos> =
        reach.iter().map(|(pos, _)| pos).filter(|pos| ![start, target].contains(pos)).collect();
    let empty_count = (cells.len() * empty / 100).max(1);
    let mut take = |count| (0..count).map(|_| cells.swap_remove(below(rng, cells.len()))).collect::<Vec<_>>();
    let starts = if let Job::Order(count) = job { take(count) } else { vec![start] };
    multi::Puzzle::new(board, multi::Setup::order(starts, take(empty_count), [target])).unwrap()
}

/// A [`store`] with few empty cells or long corridors may have no plan.
pub fn is_solvable(level: &multi::Puzzle) -> bool {
    multi::Planner::new(&Solver::new(level.board())).stuck(level.setup()).unwrap().is_empty()
}

/// Whether some move of `plan` is taken back by the next.
pub fn takes_a_move_back(plan: &multi::Plan) -> bool {
    let mut pairs = plan.moves().zip(plan.moves().skip(1));
    pairs.any(|(one, next)| (next.origin(), next.destination()) == (one.destination(), one.origin()))
}

/// Fetches one `tile` of an `order` as if the others were plain. Returns the moves, and the rest of the order if there is any.
pub fn fetch_one(order: &multi::Puzzle, tile: Pos, effort: u64) -> Option<(u64, Option<multi::Puzzle>)> {
    let (board, setup) = (order.board(), order.setup());
    let alone = multi::Setup::new(tile, setup.empties().to_vec(), setup.targets().to_vec());
    let plan = multi::Planner::new(&Solver::new(board)).effort(effort).plan(&alone).unwrap()?;
    // The other chosen tiles are shifted on the way, and some may even leave.
    let (mut game, mut moves) = (multi::Game::new(order.clone()).unwrap(), 0);
    for slide in plan.moves() {
        moves += u64::from(!game.is_won() && game.slide(slide.origin(), slide.direction()).is_ok());
    }
    Some((moves, (!game.is_won()).then(|| multi::Puzzle::new(board.clone(), game.setup()).unwrap())))
}

/// The moves of a user who fetches one tile at a time, and tries every order of fetching.
pub fn best_loop_over_the_tiles(order: &multi::Puzzle) -> u64 {
    let mut fewest = u64::MAX;
    for &tile in order.setup().starts() {
        if let Some((moves, rest)) = fetch_one(order, tile, 160_000_000) {
            fewest = fewest.min(moves + rest.as_ref().map_or(0, best_loop_over_the_tiles));
        }
    }
    fewest
}

/// Small orders among many walls, on which the order of fetching matters most.
pub fn cramped_orders() -> [multi::Puzzle; 3] {
    let levels = [
        "##....#/#.#T.#S/_###.../...##.#/....#.S/#.#_SS./_#S._._",
        "...T.../S#.#.#_/.#.#.#./.#.#.#S/T#.#.#./.#.#.#_/S.._...",
        "_...../#_S#../##..#S/.T..S.",
    ];
    levels.map(|rows| rows.replace('/', "\n").parse().unwrap())
}
