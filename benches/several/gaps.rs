//! Which is nearer the truth where a plan and its bound differ. Small levels that the default effort leaves unproven
//! are planned again with much more.

use huarong::Solver;
use huarong::multi::{Plan, Planner, Puzzle, Setup};

use crate::common::scoreboard::Target;
use crate::common::stores::{Floor, Job, is_solvable, store};

const DEFAULT_EFFORT: u64 = 160_000_000;
const MORE: u64 = 15;

/// The size, the walls, the percentage of empty cells, and the job.
const SETS: [(usize, Floor, usize, Job); 6] = [
    (13, Floor::Aisles, 20, Job::Corner),
    (14, Floor::Lanes, 8, Job::Corner),
    (15, Floor::Loops, 25, Job::Corner),
    (7, Floor::Scattered(10), 8, Job::Order(3)),
    (10, Floor::Scattered(0), 5, Job::Order(4)),
    (13, Floor::Loops, 20, Job::Order(3)),
];

fn plan(level: &Puzzle, effort: u64) -> Plan {
    let plan = Planner::new(&Solver::new(level.board())).effort(effort).plan(level.setup()).unwrap().unwrap();
    assert_eq!(level.check(&plan), Ok(plan.move_count()));
    plan
}

fn levels(size: usize, floor: Floor, empty: usize, job: Job) -> impl Iterator<Item = Puzzle> {
    (0..).map(move |seed| store(size, floor, empty, job, seed)).filter(is_solvable)
}

#[derive(Debug, Default)]
struct Tally {
    unproven: u32,
    /// Of those, with more effort.
    shortened: u32,
    raised: u32,
    proven: u32,
    /// In moves: the gaps at the default effort, and the parts of them that the plans and the bounds then closed.
    gap: u64,
    closed_by_plans: u64,
    closed_by_bounds: u64,
}

pub fn run() {
    let mut tally = Tally::default();
    for set @ (size, floor, empty, job) in SETS {
        for level in levels(size, floor, empty, job).take(6) {
            let usual = plan(&level, DEFAULT_EFFORT);
            if usual.is_optimal() {
                continue;
            }
            let more = plan(&level, MORE * DEFAULT_EFFORT);
            println!("{set:?}: {usual:?}, then {more:?}");
            tally.unproven += 1;
            tally.shortened += u32::from(more.move_count() < usual.move_count());
            tally.raised += u32::from(more.lower_bound() > usual.lower_bound());
            tally.proven += u32::from(more.is_optimal());
            tally.gap += usual.move_count() - usual.lower_bound();
            tally.closed_by_plans += usual.move_count() - more.move_count();
            tally.closed_by_bounds += more.lower_bound() - usual.lower_bound();
        }
    }
    // A planner that had stalled would close nothing.
    let closed =
        f64::from((tally.closed_by_plans + tally.closed_by_bounds) as u32) / f64::from(tally.gap as u32);
    println!("{tally:#?}\nmore effort closed {closed:.3} of the gap{}", Target::AtLeast(0.1).verdict(closed));
}

/// How many solvable orders of the sizes that games use are proven, each with three empty cells.
pub fn small_orders() {
    for (size, tiles) in [(6, 2), (6, 3), (7, 2), (7, 3)] {
        let orders = levels(size, Floor::Scattered(10), 10, Job::Order(tiles)).map(|level| {
            let (setup, board) = (level.setup(), level.board().clone());
            let empties = setup.empties().iter().copied().take(3);
            Puzzle::new(board, Setup::order(setup.starts().to_vec(), empties, setup.targets().to_vec()))
                .unwrap()
        });
        let proven = orders
            .filter(is_solvable)
            .take(20)
            .filter(|order| plan(order, DEFAULT_EFFORT).is_optimal())
            .count();
        println!("{size}x{size}, {tiles} chosen tiles: {proven} of 20 proven");
    }
}
