//! Large stores and orders. Every plan is replayed, and every figure is a mean over a few seeds.

use huarong::Solver;
use huarong::multi::{Plan, Planner, Puzzle};

use crate::common::scoreboard::{Target, once};
use crate::common::stores::{Floor, Job, fetch_one, is_solvable, store};

/// The size, the walls, the percentage of empty cells, the job, and the number of seeds.
type Set = (usize, Floor, usize, Job, u32);

const STORES: [Set; 7] = [
    (50, Floor::Scattered(0), 10, Job::Straight, 5),
    (80, Floor::Scattered(0), 30, Job::Corner, 5),
    (100, Floor::Scattered(0), 8, Job::Straight, 5),
    (100, Floor::Scattered(10), 5, Job::Corner, 5),
    (100, Floor::Scattered(20), 20, Job::Straight, 5),
    (200, Floor::Scattered(0), 30, Job::Corner, 5),
    (1000, Floor::Scattered(10), 10, Job::Corner, 1),
];

const ORDERS: [Set; 6] = [
    (10, Floor::Scattered(0), 5, Job::Order(4), 10),
    (10, Floor::Scattered(0), 10, Job::Order(10), 5),
    (20, Floor::Scattered(0), 10, Job::Order(10), 5),
    (20, Floor::Scattered(10), 5, Job::Order(5), 5),
    (50, Floor::Scattered(0), 10, Job::Order(20), 3),
    (80, Floor::Scattered(10), 3, Job::Order(30), 3),
];

const CORRIDORS: [Set; 12] = [
    (61, Floor::Aisles, 10, Job::Corner, 5),
    (61, Floor::Aisles, 25, Job::Corner, 5),
    (50, Floor::Lanes, 8, Job::Corner, 5),
    (61, Floor::Loops, 10, Job::Corner, 5),
    (61, Floor::Loops, 30, Job::Corner, 5),
    (201, Floor::Loops, 30, Job::Corner, 3),
    (63, Floor::Rooms, 10, Job::Corner, 5),
    (61, Floor::Aisles, 20, Job::Order(40), 3),
    (26, Floor::Lanes, 10, Job::Order(10), 5),
    (41, Floor::Loops, 30, Job::Order(10), 5),
    (63, Floor::Rooms, 10, Job::Order(40), 3),
    (100, Floor::Scattered(20), 20, Job::Order(100), 3),
];

#[derive(Default)]
struct Means {
    moves: f64,
    bound: f64,
    milliseconds: f64,
    mebibytes: f64,
}

pub fn retrievals() {
    for set in STORES {
        // The bound is weakest for a tile that goes straight, with few empty cells.
        report(set, if set.2 == 8 { Target::None } else { Target::AtMost(1.35) });
    }
}

pub fn corridors() {
    for set in CORRIDORS {
        report(set, Target::None);
    }
}

fn report(set: Set, wanted_gap: Target) {
    let (first, default) = (measure(set, Some(0)), measure(set, None));
    println!("{set:?}: first plan {:.1} in {:.0} ms; {default}", first.moves, first.milliseconds);
    let (gap, memory) = (default.moves / default.bound, default.mebibytes - first.mebibytes);
    println!("    plan / bound {gap:.2}{}", wanted_gap.verdict(gap));
    println!("    {memory:.0} MiB beyond the first plan{}", Target::AtMost(256.0).verdict(memory));
}

pub fn orders() {
    for set @ (.., seeds) in ORDERS {
        let apart: u64 = levels(set).map(|order| one_by_one(&order)).sum();
        println!(
            "{set:?}: one by one {:.1}; first plan {:.1}; {}",
            f64::from(apart as u32) / f64::from(seeds),
            measure(set, Some(0)).moves,
            measure(set, None)
        );
    }
    let one = measure((200, Floor::Scattered(0), 10, Job::Corner, 3), Some(0));
    for count in [200_u32, 400] {
        let order = measure((200, Floor::Scattered(0), 10, Job::Order(count as usize), 1), Some(0));
        let ratio = order.milliseconds / one.milliseconds;
        println!("an order of {count} on 200x200: {order}");
        println!("    order / one first plan {ratio:.0}x{}", Target::AtMost(f64::from(count)).verdict(ratio));
    }
    // A first plan should take about as long for each of its moves, however long the order is. If it grew with
    // the chosen tiles as well, this ratio would be 4.
    let [short, long] = [249, 999].map(|count| {
        let row: Puzzle = format!("+{}", "S".repeat(count)).parse().unwrap();
        let (plan, time) = once(|| plan(&row, Some(0)));
        assert_eq!(row.check(&plan), Ok((count * (count + 1) / 2) as u64));
        println!(
            "a row of {count} chosen tiles: {} moves in {:.0} ms",
            plan.move_count(),
            1e3 * time.0.unwrap()
        );
        time.0.unwrap() / f64::from(plan.move_count() as u32)
    });
    println!(
        "    time a move, long / short {:.2}x{}",
        long / short,
        Target::AtMost(2.0).verdict(long / short)
    );
}

fn levels((size, walls, empty, job, seeds): Set) -> impl Iterator<Item = Puzzle> {
    (0..).map(move |seed| store(size, walls, empty, job, seed)).filter(is_solvable).take(seeds as usize)
}

fn plan(level: &Puzzle, effort: Option<u64>) -> Plan {
    let planner = Planner::new(&Solver::new(level.board()));
    effort.into_iter().fold(planner, Planner::effort).plan(level.setup()).unwrap().unwrap()
}

fn measure(set @ (.., seeds): Set, effort: Option<u64>) -> Means {
    let (mut means, seeds) = (Means::default(), f64::from(seeds));
    for level in levels(set) {
        let level = Puzzle::new(crate::common::unbuilt(level.board()), level.setup().clone()).unwrap();
        let mut outcome = None;
        let memory = allocation_counter::measure(|| outcome = Some(once(|| plan(&level, effort))));
        let (plan, time) = outcome.unwrap();
        assert_eq!(level.check(plan.moves()), Ok(plan.move_count()));
        means.moves += f64::from(plan.move_count() as u32) / seeds;
        means.bound += f64::from(plan.lower_bound() as u32) / seeds;
        means.milliseconds += 1e3 * time.0.unwrap() / seeds;
        means.mebibytes = means.mebibytes.max(f64::from((memory.bytes_max >> 20) as u32));
    }
    means
}

/// The moves that fetch the nearest tile alone, then the nearest of the rest, and so on, for the same effort in all.
fn one_by_one(order: &Puzzle) -> u64 {
    let (target, effort) = (order.setup().targets()[0], 160_000_000 / order.setup().starts().len() as u64);
    let (mut rest, mut total) = (Some(order.clone()), 0);
    while let Some(order) = rest {
        let starts = order.setup().starts().iter().copied();
        let nearest =
            starts.min_by_key(|start| start.row.abs_diff(target.row) + start.col.abs_diff(target.col));
        let moves;
        (moves, rest) = fetch_one(&order, nearest.unwrap(), effort).unwrap();
        total += moves;
    }
    total
}

impl std::fmt::Display for Means {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { moves, bound, milliseconds, mebibytes } = self;
        write!(f, "plan {moves:.1} (at least {bound:.1}) in {milliseconds:.0} ms and {mebibytes} MiB")
    }
}
