//! Plans seeded levels, so that the native build and WebAssembly can be compared.

use huarong::Solver;
use huarong::multi::{Planner, Puzzle};

const EFFORT: u64 = 12_000_000;

/// Work is not public, but the slice in which a plan or a bound changes tells it to within this much.
const SLICE: u64 = 100;

fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A square level with scattered walls, and from one to four chosen tiles.
fn level(seed: u64) -> Puzzle {
    let mut state = mix(1, seed);
    let mut below = |bound: u64| {
        state = mix(state, 1);
        (state >> 33) % bound
    };
    let (side, wall_percent) = (6 + below(9), 10 * below(3));
    let mut cells: Vec<u8> =
        (0..side * side).map(|_| if below(100) < wall_percent { b'#' } else { b'.' }).collect();
    for (symbol, count) in [(b'T', 1), (b'S', 1 + seed % 2 * (1 + below(3))), (b'_', 2 + below(side))] {
        let mut placed = 0;
        while placed < count {
            let cell = &mut cells[below(side * side) as usize];
            if *cell == b'.' {
                *cell = symbol;
                placed += 1;
            }
        }
    }
    let rows: Vec<_> = cells.chunks(side as usize).map(String::from_utf8_lossy).collect();
    rows.join("\n").parse().expect("it has one of each symbol")
}

/// A hash of every plan's length and bound with the work at which it came, and of the moves of the last plan.
#[unsafe(no_mangle)]
pub extern "C" fn fingerprint(seed: u32) -> u64 {
    let level = level(seed.into());
    let planner = Planner::new(&Solver::new(level.board())).effort(EFFORT);
    let Some(mut planning) = planner.start(level.setup()).expect("the level is valid") else { return 0 };
    let mut hash = 1;
    loop {
        let goes_on = planning.advance(SLICE);
        let plan = planning.best();
        hash = mix(mix(hash, plan.move_count()), plan.lower_bound());
        if !goes_on {
            return plan.to_string().bytes().fold(hash, |hash, byte| mix(hash, byte.into()));
        }
    }
}
