//! Shapes on which a planner can fall off a cliff: long and thin floors, and cramped orders.

use huarong::Solver;
use huarong::multi::{Plan, Planner, Puzzle};

use crate::common::scoreboard::{Target, once};
use crate::common::stores::{best_loop_over_the_tiles, cramped_orders};

/// A level of about this length.
type Shape = fn(usize) -> String;

const THIN: [(&str, Shape); 4] = [
    ("two lanes", |len| format!("T{}\n{}__S", tiles(len - 1), tiles(len - 3))),
    ("a ring", |len| format!("T{}\n.{}.\n{}__S", tiles(len - 1), "#".repeat(len - 2), tiles(len - 3))),
    ("rings in a row", |len| {
        let middle: String =
            (0..len).map(|col| if col % 250 == 0 || col + 1 == len { '.' } else { '#' }).collect();
        format!("T{}\n{middle}\n{}__S", tiles(len - 1), tiles(len - 3))
    }),
    ("a corridor", |len| format!("S{0}{1}T{1}{0}_", "_".repeat(len / 4), tiles(len / 4))),
];

fn tiles(count: usize) -> String {
    ".".repeat(count)
}

pub fn run() {
    for (name, shape) in THIN {
        let [short, long] =
            [2_500, 10_000].map(|len| first_plan(&format!("{name}, {len} long"), &shape(len)));
        // If the time grew with the square of the length, this would be 16.
        println!("    long / short {:.1}x{}", long / short, Target::AtMost(8.0).verdict(long / short));
    }
    let mut cells = vec!['.'; 200 * 200];
    for tile in 0..200 {
        cells[200 + tile * 7_919 % 39_800] = 'S';
    }
    (cells[100], cells[0]) = ('T', '_');
    let rows: Vec<String> = cells.chunks(200).map(String::from_iter).collect();
    first_plan("an order of 200 on 200x200, with one empty cell", &rows.join("\n"));

    for level in cramped_orders() {
        let [first, later] = [0, 160_000_000].map(|effort| level.check(plan(&level, effort)).unwrap() as u32);
        let by_loop = Target::AtMost((best_loop_over_the_tiles(&level) as u32).into());
        println!("{level}first plan {first}, then {later}{}", by_loop.verdict(later.into()));
    }
}

fn plan(level: &Puzzle, effort: u64) -> Plan {
    Planner::new(&Solver::new(level.board())).effort(effort).plan(level.setup()).unwrap().unwrap()
}

/// Reports the first plan of a level, and returns its seconds.
fn first_plan(name: &str, text: &str) -> f64 {
    let (level, mut outcome): (Puzzle, _) = (text.parse().unwrap(), None);
    let memory = allocation_counter::measure(|| outcome = Some(once(|| plan(&level, 0))));
    let (plan, time) = outcome.unwrap();
    // Replaying the longest plans would take minutes.
    if plan.move_count() < 30_000_000 {
        assert_eq!(level.check(&plan), Ok(plan.move_count()));
    }
    let (seconds, mebibytes) = (time.0.unwrap(), f64::from((memory.bytes_max >> 20) as u32));
    let verdict = Target::AtMost(64.0).verdict(mebibytes);
    println!("{name}: {} moves in {:.0} ms and {mebibytes} MiB{verdict}", plan.move_count(), 1e3 * seconds);
    seconds
}
