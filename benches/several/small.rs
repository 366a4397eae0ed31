//! First plans on small boards: how they compare with `reference`, and whether they fit in a frame.

use huarong::multi::{Plan, Planner, Puzzle, Setup};
use huarong::{Board, Pos, Solver, reference};
use oorandom::Rand32;

use crate::common::families::below;
use crate::common::scoreboard::{Target, once};
use crate::common::stores::takes_a_move_back;

const LEVELS: u32 = 400;

pub fn run() {
    for (name, most_tiles, most_empties) in [("levels", 1, 5), ("orders of 2", 2, 3), ("orders of 3", 3, 2)] {
        let (rng, mut shortest, mut worst) = (&mut Rand32::new(1), 0, 1.0_f64);
        for _ in 0..LEVELS {
            let (level, plan) = planned_level(6, most_tiles, most_empties, rng);
            let (board, setup) = (level.board(), level.setup());
            let fewest = reference::multi_distance(board, setup.starts(), setup.empties(), setup.targets());
            // Where the reference gives up, the plan's own bound stands in, which can only count against it.
            let fewest = fewest.map_or(plan.lower_bound(), Option::unwrap);
            shortest += u32::from(plan.move_count() == fewest);
            worst = worst.max(f64::from(plan.move_count() as u32) / f64::from(fewest as u32));
        }
        let percent = 100.0 * f64::from(shortest) / f64::from(LEVELS);
        println!(
            "{name} of up to 6x6: {percent}% of first plans are the shortest{}",
            Target::AtLeast(85.0).verdict(percent)
        );
        println!("    longest / shortest {worst:.2}x{}", Target::AtMost(1.5).verdict(worst));
    }
    let (rng, mut slowest) = (&mut Rand32::new(2), 0.0_f64);
    for _ in 0..LEVELS {
        let most_tiles = 1 << below(rng, 7);
        let (level, _) = planned_level(10, most_tiles, 1 << below(rng, 6), rng);
        let best_of_three = (0..3).filter_map(|_| once(|| first_plan(&level)).1.0).fold(f64::MAX, f64::min);
        slowest = slowest.max(1e3 * best_of_three);
    }
    println!(
        "up to 10x10: the slowest first plan takes {slowest:.1} ms{}",
        Target::AtMost(16.0).verdict(slowest)
    );
}

fn first_plan(level: &Puzzle) -> Option<Plan> {
    Planner::new(&Solver::new(level.board())).effort(0).plan(level.setup()).unwrap()
}

/// A random solvable level of up to `side` squared, with its first plan, which is checked.
fn planned_level(side: usize, most_tiles: usize, most_empties: usize, rng: &mut Rand32) -> (Puzzle, Plan) {
    loop {
        let [rows, cols] = [(); 2].map(|()| side / 2 + below(rng, side / 2 + 1));
        let walls = 10 * below(rng, 4);
        let board = Board::from_fn(rows, cols, |_| below(rng, 100) < walls).unwrap();
        let tiles = most_tiles.min(2 + below(rng, most_tiles));
        let (empties, targets) = (most_empties.min(2 + below(rng, most_empties)), 1 + below(rng, 2));
        let mut open: Vec<Pos> = board.open_positions().collect();
        if open.len() < tiles + empties + targets {
            continue;
        }
        let mut take =
            |count| (0..count).map(|_| open.swap_remove(below(rng, open.len()))).collect::<Vec<_>>();
        let level = Puzzle::new(board, Setup::order(take(tiles), take(empties), take(targets))).unwrap();
        let Some(plan) = first_plan(&level) else { continue };
        assert!(level.check(&plan).is_ok() && !takes_a_move_back(&plan), "{level:?}");
        return (level, plan);
    }
}
